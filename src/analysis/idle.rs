//! Finds the ghosts, doors and creaky boards that a level could do without.

use super::Note;
use crate::level::{Cell, Kind, Level};
use crate::rules::{Haunting, Idea, Ideas, Referee};
use crate::solver::{Cancel, Cancelled, Search, Survey};

/// Each piece may cost a search, so only as many are tried as fit in this many cells.
const EFFORT: usize = 20_000_000;

/// Up to this many pieces are tried one by one.
const FEW: usize = 4;

/// `survey` is the level's own.
pub(super) fn notes(level: &Level, survey: &Survey, cancel: &Cancel) -> Result<Vec<Note>, Cancelled> {
    let area = level.size().area();
    let pairs = area * area.div_ceil(64) * 16_usize.pow(level.board.sleepers().len() as u32);
    let cost = if level.board.ties_people() { pairs } else { area + level.board.ghosts().len() * 8 };
    let mut pieces = level.specials().filter(|&(_, kind)| should_matter(kind));
    let tried: Vec<_> = pieces.by_ref().take((EFFORT / cost).max(2)).collect();

    let mut trial = Trial { level, survey, cancel, own_ideas: None, trodden: None };
    let mut are_spare = Vec::new();
    trial.find_spare(&tried, &mut are_spare)?;
    let mut notes = Vec::new();
    for (&(cell, kind), is_spare) in tried.iter().zip(are_spare) {
        if is_spare && (kind != Kind::Creak || trial.has_same_ideas_without(cell)?) {
            notes.push(Note::ChangesNothing(cell, kind));
        } else if matches!(kind, Kind::Door(_)) && trial.has_same_par_with_wall(cell)? {
            notes.push(Note::DoorUnneeded(cell, kind));
        }
    }
    let untried = pieces.count();
    if untried > 0 {
        notes.push(Note::Untried(untried));
    }
    Ok(notes)
}

/// Whether a piece of this kind gets a note if the level is the same without it.
fn should_matter(kind: Kind) -> bool {
    match kind {
        Kind::Ghost | Kind::Door(_) | Kind::Creak => true,
        // Taking a sleeper away would give its boards to another.
        Kind::Sleeper => false,
        Kind::Floor | Kind::Wall | Kind::Start(..) | Kind::Plate(_) => false,
    }
}

struct Trial<'a> {
    level: &'a Level,
    survey: &'a Survey,
    cancel: &'a Cancel,
    /// These two are found when they are first wanted.
    own_ideas: Option<Option<Ideas>>,
    /// The cells that one best game uses.
    trodden: Option<Vec<Cell>>,
}

impl Trial<'_> {
    /// Appends, for each piece, whether the survey is the same without it.
    ///
    /// Taking a piece away only ever helps the two. So if a whole group makes no difference, none of it does.
    fn find_spare(&self, pieces: &[(Cell, Kind)], are_spare: &mut Vec<bool>) -> Result<(), Cancelled> {
        if pieces.len() <= FEW {
            for &piece in pieces {
                are_spare.push(self.is_same_without(&[piece])?);
            }
        } else if self.is_same_without(pieces)? {
            are_spare.extend(pieces.iter().map(|_| true));
        } else {
            let (first, second) = pieces.split_at(pieces.len() / 2);
            self.find_spare(first, are_spare)?;
            self.find_spare(second, are_spare)?;
        }
        Ok(())
    }

    fn is_same_without(&self, pieces: &[(Cell, Kind)]) -> Result<bool, Cancelled> {
        let cells: foldhash::HashSet<_> = pieces.iter().map(|&(cell, _)| cell).collect();
        let without = self.level.without(|cell, _| cells.contains(&cell));
        let (search, own) = (Search::new(&without, self.cancel), self.survey);
        let at_par = search.until(own.par).meeting_cells()?;
        if !at_par.is_some_and(|(par, cells)| par == own.par && cells == own.meeting_cells) {
            return Ok(false);
        }
        // The deadline lies between the level's own and that with only ghosts left, which is far quicker to find.
        if without.board.ties_people() {
            let bare = without.without(|_, kind| kind != Kind::Ghost);
            if Search::new(&bare, self.cancel).deadline(own.par)? == own.deadline {
                return Ok(true);
            }
        }
        Ok(search.deadline(own.par)? == own.deadline)
    }

    fn has_same_ideas_without(&mut self, piece: Cell) -> Result<bool, Cancelled> {
        if self.own_ideas.is_none() {
            self.own_ideas = Some(ideas_but_waking(self.level, self.cancel)?);
        }
        let without = self.level.without(|cell, _| cell == piece);
        Ok(self.own_ideas == Some(ideas_but_waking(&without, self.cancel)?))
    }

    fn has_same_par_with_wall(&mut self, door: Cell) -> Result<bool, Cancelled> {
        let (level, par) = (self.level, self.survey.par);
        if self.trodden.is_none() {
            let moves = Search::new(level, self.cancel).until(par).solve()?.map_or_default(|best| best.moves);
            let referee = Referee { level, haunting: &Haunting::of(level) };
            self.trodden = Some(referee.positions(&moves).flat_map(|position| position.cells).collect());
        }
        if self.trodden.as_ref().is_some_and(|trodden| !trodden.contains(&door)) {
            return Ok(true);
        }
        let walled = level.with_walls_for(|cell, _| cell == door);
        Ok(Search::new(&walled, self.cancel).until(par).par()? == Some(par))
    }
}

fn ideas_but_waking(level: &Level, cancel: &Cancel) -> Result<Option<Ideas>, Cancelled> {
    Ok(Search::new(level, cancel).ideas()?.map(|ideas| ideas.iter().filter(|&idea| idea != Idea::Wake).collect()))
}
