//! Every search: par, routes, reachable cells and meeting cells. `docs/solver.md` says why they are exact.

mod alone;
mod arrival;
mod bounds;
mod extent;
mod flood;
mod general;
mod ideas;
mod method;
mod obstacle;
mod pairs;
mod reach;
mod route;
mod schedule;
mod slips;
mod survey;
mod sweep;
#[cfg(test)]
pub mod tests;
mod tide;
mod trace;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use arrival::{Arrival, arrival, cornered};
pub use extent::Extent;
pub use ideas::{LONGEST_SIDE as IDEAS_SIDE, MOST_WORK as MOST_IDEAS_WORK, ideas};
pub use obstacle::Obstacle;
pub use reach::{reach_marks, reachable, walk};
pub use slips::{Slips, slips};
pub use survey::{Deadline, Survey};
pub use trace::{Ending, Phase, Trace};

use serde::{Deserialize, Serialize};

use crate::level::blocks::Patch;
use crate::level::{Cell, Level, Person};
use crate::rules::{Haunting, Moves, Outcome, Position, Referee};
use general::{Gait, General};
use method::Method;
use pairs::Pairs;

/// An optimal way to meet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    /// The earliest turn on which the two can meet.
    pub par: u32,
    /// Moves that meet on that turn.
    pub moves: Moves,
    /// Where those moves end.
    pub meeting: Cell,
}

/// The earliest turn on which the two can meet, or `None` if they cannot.
pub fn par(level: &Level) -> Option<u32> {
    Search::run(level, |search| search.par())
}

/// Par with moves that reach it, or `None` if the two cannot meet.
pub fn solve(level: &Level) -> Option<Solution> {
    Search::run(level, |search| search.solve())
}

/// A flag that another thread sets to abandon a search.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

/// The search was abandoned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// Runs work that nothing can cancel.
    pub fn never<T>(work: impl FnOnce(&Self) -> Result<T, Cancelled>) -> T {
        work(&Self::default()).expect("nothing else holds the flag")
    }
}

/// A question to the solver: a level, and the position to start from.
pub struct Search<'a> {
    level: &'a Level,
    haunting: Haunting,
    from: Position,
    method: Method,
    /// Meetings after this turn need not be found.
    horizon: Option<u32>,
    cancel: &'a Cancel,
}

impl<'a> Search<'a> {
    /// A search from the level's start.
    pub fn new(level: &'a Level, cancel: &'a Cancel) -> Self {
        Self::among(level, Haunting::of(level), cancel)
    }

    /// The same among these ghosts, in place of the map's.
    pub fn among(level: &'a Level, haunting: Haunting, cancel: &'a Cancel) -> Self {
        Self { level, haunting, from: Position::start(level), method: Method::for_level(level), horizon: None, cancel }
    }

    /// The same search from another position, which may be in mid-turn.
    pub fn starting_at(self, from: Position) -> Self {
        Self { from, ..self }
    }

    /// The same search, except that it may miss any meeting after this turn. With doors that can be far quicker.
    pub fn until(&self, turn: u32) -> Self {
        Self { haunting: self.haunting.clone(), horizon: Some(turn), ..*self }
    }

    /// Asks a question about the level's start, with no way to cancel it.
    pub fn run<T>(level: &Level, question: impl FnOnce(&Search) -> Result<T, Cancelled>) -> T {
        Cancel::never(|cancel| question(&Search::new(level, cancel)))
    }

    fn referee(&self) -> Referee<'_> {
        Referee { level: self.level, haunting: &self.haunting }
    }

    pub fn par(&self) -> Result<Option<u32>, Cancelled> {
        Ok(match self.referee().outcome(self.from) {
            Outcome::Caught(_) => None,
            Outcome::Met => Some(self.from.turn),
            Outcome::Playing => match self.method {
                Method::Flood => self.par_alone()?,
                Method::Pairs => Pairs::new(self, Gait::Free).meet()?.map(|meeting| meeting.turn),
                Method::General => General::new(self, Gait::Free).next_meeting(u32::MAX)?.map(|met| met.position.turn),
            },
        })
    }

    pub fn solve(&self) -> Result<Option<Solution>, Cancelled> {
        Ok(match self.referee().outcome(self.from) {
            Outcome::Caught(_) => None,
            Outcome::Met => {
                Some(Solution { par: self.from.turn, moves: Moves::default(), meeting: self.from.cells[Person::M] })
            }
            Outcome::Playing => match self.method {
                Method::Flood => self.shortest_route()?.map(|route| self.deal(route)),
                Method::Pairs => self.solve_by_pairs()?,
                Method::General => {
                    let mut general = General::new(self, Gait::Free);
                    general.next_meeting(u32::MAX)?.map(|meeting| general.solution(meeting))
                }
            },
        })
    }

    /// The ghosts if they do not spread. Then they block the way as walls do.
    fn still_ghosts(&self) -> impl Iterator<Item = Patch> {
        let board = &self.level.board;
        let ghosts = (!self.haunting.spreads()).then(|| self.haunting.distances.ghosts().clusters());
        ghosts.into_iter().flatten().map(|cluster| Patch { bits: cluster.bits, ..board.grid().patch(cluster.corner) })
    }
}
