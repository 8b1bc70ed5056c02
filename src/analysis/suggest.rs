//! Single changes to a map that would deepen its level, or make it winnable.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::level::{Cell, Draft, Kind, Level, Lock};
use crate::rules::Ideas;
use crate::solver::{Cancel, Cancelled, Search};

/// How a level that can be won stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub par: u32,
    pub ideas: Ideas,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestion {
    pub cell: Cell,
    /// What the cell is to be.
    pub kind: Kind,
    before: Option<Standing>,
    pub after: Standing,
}

/// Every change that is worth trying. Walls and floor come first, since they do most.
pub fn changes(level: &Level) -> Vec<(Cell, Kind)> {
    let has = |kind: Kind| level.piece_kinds().any(|own| own == kind);
    let mut pieces = vec![Kind::Ghost];
    for lock in Lock::ALL.into_iter().filter(|&lock| has(Kind::Plate(lock))) {
        pieces.extend([Kind::Door(lock), Kind::Plate(lock)]);
    }
    pieces.extend(has(Kind::Sleeper).then_some(Kind::Creak));
    let cells = || level.size().cells().filter(|cell| !level.starts.contains(cell));
    let plain = cells().map(|cell| (cell, if level.kind_at(cell) == Kind::Floor { Kind::Wall } else { Kind::Floor }));
    let goes_on = |kind: Kind, cell: Cell| match level.kind_at(cell) {
        Kind::Floor => true,
        Kind::Wall => matches!(kind, Kind::Door(_)),
        _ => false,
    };
    let placed = pieces
        .into_iter()
        .flat_map(|kind| cells().filter(move |&cell| goes_on(kind, cell)).map(move |cell| (cell, kind)));
    plain.chain(placed).collect()
}

fn standing(level: &Level, cancel: &Cancel) -> Result<Option<Standing>, Cancelled> {
    let search = Search::new(level, cancel);
    let Some(best) = search.solve()? else { return Ok(None) };
    Ok(Some(Standing { par: best.par, ideas: search.ideas_given(&best)?.unwrap_or_default() }))
}

/// Tries a stretch of the level's [`changes`], and gives those that gain.
pub fn try_changes(level: &Level, stretch: Range<usize>, cancel: &Cancel) -> Result<Vec<Suggestion>, Cancelled> {
    let (draft, before) = (Draft::from(level), standing(level, cancel)?);
    let mut found = Vec::new();
    for (cell, kind) in changes(level).into_iter().take(stretch.end).skip(stretch.start) {
        let mut changed = draft.clone();
        changed.set(cell, kind);
        let Ok(changed) = changed.to_level() else { continue };
        if let Some(after) = standing(&changed, cancel)?
            && before.is_none_or(|before| before.worth() < after.worth())
        {
            found.push(Suggestion { cell, kind, before, after });
        }
    }
    Ok(found)
}

/// Keeps the best few, no two of which are on one cell or do the same.
pub fn keep_best(found: &mut Vec<Suggestion>, most: usize) {
    found.sort_by_key(|suggestion| Reverse(suggestion.after.worth()));
    let mut kept: Vec<Suggestion> = Vec::new();
    for suggestion in found.drain(..) {
        if kept.len() < most
            && kept.iter().all(|other| other.cell != suggestion.cell && other.after != suggestion.after)
        {
            kept.push(suggestion);
        }
    }
    *found = kept;
}

impl Standing {
    /// Depth counts first, and then par.
    fn worth(self) -> (u32, u32) {
        (self.ideas.depth(), self.par)
    }
}

/// What it does, such as `par 7, and now she waits`.
impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (old, new) = (self.before.map_or_default(|before| before.ideas), self.after.ideas);
        let only_in =
            |one: Ideas, other: Ideas| one.iter().filter(|&idea| !other.contains(idea)).collect::<Ideas>().in_words();
        write!(f, "{}par {}", if self.before.is_none() { "it can be won, at " } else { "" }, self.after.par)?;
        if let Some(gained) = only_in(new, old) {
            write!(f, ", and now {gained}")?;
        }
        only_in(old, new).map_or(Ok(()), |lost| write!(f, " (but no longer: {lost})"))
    }
}
