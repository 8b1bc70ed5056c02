//! Every search: par, routes, reachable cells and meeting cells. `docs/solver.md` says why they are exact.

mod blocks;
mod flood;
mod layer;
mod obstacle;
mod pair_route;
mod pairs;
mod reach;
mod region;
mod route;
mod schedule;
mod survey;
#[cfg(test)]
pub mod tests;
mod trace;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use obstacle::Obstacle;
pub use reach::{reachable, walk};
pub use survey::{Deadline, Survey};
pub use trace::{Ending, Phase, Trace};

use crate::level::{Cell, Level};
use crate::rules::{Haunting, Moves, Outcome, Position, Referee};
use flood::{Flood, Observer, Touch};
use pairs::Pairs;
use region::Region;
use route::Crumbs;

/// An optimal way to meet.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    cancel: &'a Cancel,
}

impl<'a> Search<'a> {
    /// A search from the level's start.
    pub fn new(level: &'a Level, cancel: &'a Cancel) -> Self {
        Self { level, haunting: Haunting::of(level), from: Position::start(level), cancel }
    }

    /// The same search from another position, which may be in mid-turn.
    pub fn starting_at(self, from: Position) -> Self {
        Self { from, ..self }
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
            Outcome::Playing if self.level.board.has_doors() => {
                Pairs::new(self).meet(|_, _| {})?.map(|meeting| meeting.turn)
            }
            Outcome::Playing => self.shortest(|| ())?.map(|(touch, ())| self.turn_of_step(touch.steps())),
        })
    }

    pub fn solve(&self) -> Result<Option<Solution>, Cancelled> {
        Ok(match self.referee().outcome(self.from) {
            Outcome::Caught(_) => None,
            Outcome::Met => {
                Some(Solution { par: self.from.turn, moves: Moves::default(), meeting: self.from.cells[0] })
            }
            Outcome::Playing if self.level.board.has_doors() => self.solve_with_doors()?,
            Outcome::Playing => {
                self.shortest(|| Crumbs::new(self.level))?.map(|(touch, crumbs)| crumbs.solution(self, touch))
            }
        })
    }

    /// The meeting with the fewest steps on a board without doors, with the observer that saw it found.
    ///
    /// A scout tries a narrow band first. What it finds is either as short as a route can be, or
    /// says how far from the two a shorter route could stray.
    fn shortest<O: Observer>(&self, observer: impl Fn() -> O) -> Result<Option<(Touch, O)>, Cancelled> {
        let search = |region| {
            let mut observer = observer();
            Ok(Flood::new(self, region).meet(&mut observer)?.map(|touch| (touch, observer)))
        };
        let scouted = if Region::is_worth_scouting(self.level.size()) { search(Region::Band)? } else { None };
        let Some((touch, _)) = &scouted else { return search(Region::Everywhere) };
        // Every route between two cells has the same parity, and a detour of n cells costs 2n steps.
        let detour = (touch.steps() - self.from.cells[0].distance(self.from.cells[1])) / 2;
        match detour.checked_sub(1) {
            None => Ok(scouted),
            Some(margin) => {
                let shorter = search(Region::Around { margin })?.filter(|(other, _)| other.steps() < touch.steps());
                Ok(shorter.or(scouted))
            }
        }
    }
}
