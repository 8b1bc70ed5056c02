//! Why two people cannot meet.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::flood::{End, Flood};
use super::general::{Gait, General};
use super::method::Method;
use super::pairs::Pairs;

use super::{Cancelled, Search};
use crate::level::{Kind, Person};
use crate::rules::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    /// No route joins them, even with no ghosts and no doors.
    Walls,
    /// The doors alone keep them apart.
    Doors,
    /// Someone is on a haunted cell already.
    Caught { who: Kind, turn: u32 },
    /// The ghosts leave this person no new cell to reach.
    CutOff { who: Kind, turn: u32 },
    /// With doors: the ghosts leave the two no new position to reach.
    TooLate { turn: u32 },
    /// With sleepers, for which the turn depends on when they are woken.
    Sleepers,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Walls => f.write_str("they are walled apart"),
            Self::Doors => f.write_str("the doors keep them apart"),
            Self::Caught { who, turn } => write!(f, "{who} is caught by the spread of turn {turn}"),
            Self::CutOff { who, turn } => write!(f, "{who} is cut off by the ghosts on turn {turn}"),
            Self::Sleepers => f.write_str("whatever they wake, the ghosts close every way"),
            Self::TooLate { turn } => write!(f, "the ghosts close every way through the doors by turn {turn}"),
        }
    }
}

impl Search<'_> {
    /// Why they cannot meet, for a position from which they cannot.
    pub fn obstacle(&self) -> Result<Obstacle, Cancelled> {
        let fails_without = |remove: fn(Kind) -> bool| {
            let level = self.level.without(|_, kind| remove(kind));
            Ok(Search::new(&level, self.cancel).starting_at(self.from).par()?.is_none())
        };
        if fails_without(|kind| kind.is_ghostly() || matches!(kind, Kind::Door(_)))? {
            return Ok(Obstacle::Walls);
        }
        if let Outcome::Caught(caught) = self.referee().outcome(self.from) {
            return Ok(Obstacle::Caught { who: self.level.letter(Person::first_of(caught)), turn: self.from.turn });
        }
        let turn = match self.method {
            Method::Flood => {
                return Ok(match Flood::new(self).run(u32::MAX, &mut ())? {
                    End::CutOff(person, turn) => Obstacle::CutOff { who: self.level.letter(person), turn },
                    End::Touch(_) | End::OutOfTurns => Obstacle::Walls,
                });
            }
            _ if fails_without(Kind::is_ghostly)? => return Ok(Obstacle::Doors),
            _ if !self.level.board.sleepers().is_empty() => return Ok(Obstacle::Sleepers),
            Method::Pairs => {
                let mut pairs = Pairs::new(self, Gait::Free);
                pairs.meet()?;
                pairs.allowance.turn
            }
            Method::General => {
                let mut general = General::new(self, Gait::Free);
                general.next_meeting(u32::MAX)?;
                general.turn + 1
            }
        };
        Ok(Obstacle::TooLate { turn })
    }
}
