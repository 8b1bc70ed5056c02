//! What makes a level good: one analysis for `check`, the editor and the generator.

mod idle;
pub mod suggest;
mod symmetry;
#[cfg(test)]
mod tests;

use std::fmt;

pub use symmetry::{Shape, shape};

use serde::{Deserialize, Serialize};

use crate::level::{Cell, Kind, Level};
use crate::rules::Ideas;
use crate::solver::{Cancel, Cancelled, Obstacle, Search, Survey};
use crate::words::counted;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis {
    pub survey: Result<Survey, Obstacle>,
    pub par_without_ghosts: Option<u32>,
    pub walking_straight_wins: bool,
    /// There is no answer for a level that cannot be won, or is too large.
    pub ideas: Option<Ideas>,
    pub notes: Vec<Note>,
}

/// Something that the author may not have meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Note {
    /// Without this ghost, door or creaky board, par, the meeting cells and the last turn to meet are the same.
    /// For a creaky board, so are the ideas, waking apart.
    ChangesNothing(Cell, Kind),
    /// With this door as a wall, par is the same.
    DoorUnneeded(Cell, Kind),
    /// A sleeper that is no creaky board's.
    NeverWoken(Cell),
    /// A plate whose doors are not on the map.
    LonePlate(Cell, Kind),
    /// This many pieces were not tried.
    Untried(usize),
    /// The level is the named one again, perhaps turned or mirrored.
    Repeats(String),
}

impl Note {
    /// What JSON calls it. These never change.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::ChangesNothing(..) => "changes-nothing",
            Self::DoorUnneeded(..) => "door-unneeded",
            Self::NeverWoken(_) => "never-woken",
            Self::LonePlate(..) => "lone-plate",
            Self::Untried(_) => "untried",
            Self::Repeats(_) => "repeats",
        }
    }

    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::ChangesNothing(cell, _)
            | Self::DoorUnneeded(cell, _)
            | Self::NeverWoken(cell)
            | Self::LonePlate(cell, _) => Some(cell),
            Self::Untried(_) | Self::Repeats(_) => None,
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ChangesNothing(cell, Kind::Ghost) => write!(f, "the ghost at {cell} changes nothing"),
            Self::ChangesNothing(cell, Kind::Creak) => write!(f, "the creaky board at {cell} changes nothing"),
            Self::DoorUnneeded(cell, door) => write!(f, "the best game never needs door {door} at {cell}"),
            Self::NeverWoken(cell) => write!(f, "nothing wakes the sleeper at {cell}"),
            Self::ChangesNothing(cell, door) => write!(f, "door {door} at {cell} changes nothing"),
            Self::LonePlate(cell, plate) => write!(f, "plate {plate} at {cell} has no door"),
            Self::Untried(count) => write!(f, "on a board this large, {count} more pieces were not tried"),
            Self::Repeats(name) => write!(f, "this repeats {name}, perhaps turned or mirrored"),
        }
    }
}

impl Analysis {
    pub fn of(level: &Level, cancel: &Cancel) -> Result<Self, Cancelled> {
        let search = Search::new(level, cancel);
        let survey = search.survey()?;
        let at_par = survey.as_ref().map(|survey| search.until(survey.par));
        Ok(Self {
            notes: notes(level, survey.as_ref(), cancel)?,
            ideas: if survey.is_some() { search.ideas()? } else { None },
            par_without_ghosts: at_par.as_ref().unwrap_or(&search).par_without_ghosts()?,
            walking_straight_wins: survey.is_some() && search.walking_straight_wins()?,
            survey: match survey {
                Some(survey) => Ok(survey),
                None => Err(search.obstacle()?),
            },
        })
    }

    /// The ideas in a player's words, unless it needs none.
    pub fn needs(&self) -> Option<String> {
        self.ideas?.in_words()
    }

    /// Everything but the ideas and the notes, as phrases: par or why there is none, and then the rest.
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

/// `survey` is the level's own.
pub fn notes(level: &Level, survey: Option<&Survey>, cancel: &Cancel) -> Result<Vec<Note>, Cancelled> {
    let mut notes = lone_plates(level);
    notes.extend(unwoken_sleepers(level));
    if let Some(survey) = survey {
        notes.extend(idle::notes(level, survey, cancel)?);
    }
    Ok(notes)
}

fn unwoken_sleepers(level: &Level) -> impl Iterator<Item = Note> {
    let board = &level.board;
    let is_woken =
        |number| board.fixtures().iter().flat_map(|&(cell, _)| board.sleepers_of(cell)).any(|woken| woken == number);
    board
        .sleepers()
        .iter()
        .enumerate()
        .filter(move |&(number, _)| !is_woken(number))
        .map(|(_, &cell)| Note::NeverWoken(cell))
}

fn lone_plates(level: &Level) -> Vec<Note> {
    let fixtures = level.board.fixtures();
    let first = |wanted| fixtures.iter().find(|&&(_, kind)| kind == wanted);
    let lone = crate::level::Lock::ALL.into_iter().filter(|&lock| first(Kind::Door(lock)).is_none());
    lone.filter_map(|lock| first(Kind::Plate(lock))).map(|&(cell, plate)| Note::LonePlate(cell, plate)).collect()
}
