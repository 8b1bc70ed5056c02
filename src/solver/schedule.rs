//! The order in which a search spends the people's steps: each turn all of M's, and then all of G's.

use super::Search;
use crate::level::Person;
use crate::rules::Haunting;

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

    /// A number of steps in all, after which the ghosts have certainly caught one of the two.
    pub(super) fn most_steps(&self) -> u32 {
        let (rules, size) = (self.level.rules, self.level.size());
        let Haunting { distances, spread, .. } = &self.haunting;
        let Some(ghost) = distances.ghosts().first() else { return u32::MAX };
        let to_far_side = |at: u16, side: usize| u32::from(at).max(side as u32 - 1 - u32::from(at));
        let farthest = to_far_side(ghost.row, size.height) + to_far_side(ghost.col, size.width);
        let Some(turns_to_fill) = farthest.checked_div(spread.cells_a_turn.into()) else { return u32::MAX };
        // The ghosts fill the board, and before that they may gain on someone who is slower.
        let turns_to_overtake = Person::BOTH.into_iter().filter_map(|person| {
            let gain = spread.cells_a_turn.saturating_sub(rules.steps[person]);
            // Ghosts that begin to spread only now give them this turn's steps as a start.
            let start = if spread.since < self.from.turn { 0 } else { self.from.steps_left[person] };
            (distances.distance(self.from.cells[person]) + u32::from(start)).checked_div(gain.into())
        });
        let last_turn = spread.since + turns_to_overtake.fold(turns_to_fill, u32::min);
        (last_turn + 1).saturating_sub(self.from.turn) * rules.steps_a_turn()
    }
}
