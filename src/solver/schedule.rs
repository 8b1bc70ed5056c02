//! The order in which a search spends the people's steps: each turn all of M's, and then all of G's.

use super::Search;
use crate::level::Person;

/// One turn's allowance.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub turn: u32,
    pub steps: [u8; 2],
}

impl Search<'_> {
    /// What is left of this turn, and then every later turn.
    pub(super) fn turns(&self) -> impl Iterator<Item = Allowance> {
        (self.from.turn..).map(|turn| self.allowance(turn))
    }

    pub(super) fn allowance(&self, turn: u32) -> Allowance {
        Allowance { turn, steps: if turn == self.from.turn { self.from.steps_left } else { self.level.rules.steps } }
    }

    /// The turn on which the two, at full speed, take their nth step in all.
    pub(super) fn turn_of_step(&self, nth: u32) -> u32 {
        let left: u32 = self.from.steps_left.into_iter().map(u32::from).sum();
        self.from.turn + nth.saturating_sub(left).div_ceil(self.level.rules.steps_a_turn())
    }

    /// The turn on which one person, at full speed, takes their nth step. With no steps it never comes.
    pub(super) fn turn_of_own_step(&self, person: Person, nth: u32) -> u32 {
        let later = nth.saturating_sub(self.from.steps_left[person].into());
        match self.level.rules.steps[person] {
            0 => u32::MAX,
            steps => self.from.turn + later.div_ceil(steps.into()),
        }
    }
}
