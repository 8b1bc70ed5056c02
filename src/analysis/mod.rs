//! What makes a level good: one analysis for `check`, the editor and the generator.

mod symmetry;
#[cfg(test)]
mod tests;

use std::fmt;

pub use symmetry::{Shape, shape};

use crate::level::{Cell, Kind, Level};
use crate::solver::{Cancel, Cancelled, Obstacle, Search, Survey};
use crate::words::counted;

/// Each ghost and door costs a search, so only as many are tried as fit in this many cells.
const EFFORT: usize = 20_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub survey: Result<Survey, Obstacle>,
    pub par_without_ghosts: Option<u32>,
    pub walking_straight_wins: bool,
    pub notes: Vec<Note>,
}

/// Something that the author may not have meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// Without this ghost or door, par, the meeting cells and the last turn to meet are the same.
    ChangesNothing(Cell, Kind),
    /// A plate whose doors are not on the map.
    LonePlate(Cell, Kind),
    /// This many ghosts and doors were not tried.
    Untried(usize),
    /// The level is the named one again, perhaps turned or mirrored.
    Repeats(String),
}

impl Note {
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::ChangesNothing(cell, _) | Self::LonePlate(cell, _) => Some(cell),
            Self::Untried(_) | Self::Repeats(_) => None,
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ChangesNothing(cell, Kind::Ghost) => write!(f, "the ghost at {cell} changes nothing"),
            Self::ChangesNothing(cell, door) => write!(f, "door {door} at {cell} changes nothing"),
            Self::LonePlate(cell, plate) => write!(f, "plate {plate} at {cell} has no door"),
            Self::Untried(count) => write!(f, "on a board this large, {count} more ghosts and doors were not tried"),
            Self::Repeats(name) => write!(f, "this repeats {name}, perhaps turned or mirrored"),
        }
    }
}

impl Analysis {
    pub fn of(level: &Level, cancel: &Cancel) -> Result<Self, Cancelled> {
        let search = Search::new(level, cancel);
        let survey = search.survey()?;
        let mut notes = lone_plates(level);
        if let Some(survey) = &survey {
            notes.extend(idle_pieces(level, survey, cancel)?);
        }
        Ok(Self {
            par_without_ghosts: par_without_ghosts(level, cancel)?,
            walking_straight_wins: survey.is_some() && search.walking_straight_wins()?,
            survey: match survey {
                Some(survey) => Ok(survey),
                None => Err(search.obstacle()?),
            },
            notes,
        })
    }

    /// Everything but the notes, as phrases: par or why there is none, and then the rest.
    pub fn phrases(&self) -> Vec<String> {
        let unhaunted = self.par_without_ghosts.map(|par| format!("par {par} without ghosts"));
        match &self.survey {
            Err(obstacle) => [format!("unsolvable: {obstacle}")].into_iter().chain(unhaunted).collect(),
            Ok(survey) => {
                let cells = counted(survey.meeting_cells.len(), "meeting cell");
                let straight =
                    format!("walking straight {}", if self.walking_straight_wins { "wins" } else { "loses" });
                [format!("par {}", survey.par)].into_iter().chain(unhaunted).chain([cells, straight]).collect()
            }
        }
    }
}

pub fn par_without_ghosts(level: &Level, cancel: &Cancel) -> Result<Option<u32>, Cancelled> {
    Search::new(&level.without(|_, kind| kind == Kind::Ghost), cancel).par()
}

fn lone_plates(level: &Level) -> Vec<Note> {
    let fixtures = level.board.fixtures();
    let first = |wanted| fixtures.iter().find(|&&(_, kind)| kind == wanted);
    let lone = crate::level::Lock::ALL.into_iter().filter(|&lock| first(Kind::Door(lock)).is_none());
    lone.filter_map(|lock| first(Kind::Plate(lock))).map(|&(cell, plate)| Note::LonePlate(cell, plate)).collect()
}

/// Whether a piece of this kind gets a note if the level is the same without it.
fn should_matter(kind: Kind) -> bool {
    match kind {
        Kind::Ghost | Kind::Door(_) => true,
        Kind::Floor | Kind::Wall | Kind::Start(..) | Kind::Plate(_) => false,
    }
}

fn idle_pieces(level: &Level, survey: &Survey, cancel: &Cancel) -> Result<Vec<Note>, Cancelled> {
    let area = level.size().area();
    let cost = if level.board.has_doors() { area * area.div_ceil(64) } else { area + level.board.ghosts().len() * 8 };
    let mut pieces = level.specials().filter(|&(_, kind)| should_matter(kind));
    let mut notes = Vec::new();
    for (cell, kind) in pieces.by_ref().take((EFFORT / cost).max(2)) {
        let without = level.without(|other, _| other == cell);
        let search = Search::new(&without, cancel);
        if search.par()? == Some(survey.par) && search.survey()?.as_ref() == Some(survey) {
            notes.push(Note::ChangesNothing(cell, kind));
        }
    }
    let untried = pieces.count();
    if untried > 0 {
        notes.push(Note::Untried(untried));
    }
    Ok(notes)
}
