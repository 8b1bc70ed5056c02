//! Bounds on a route's length among spreading ghosts, which hold whatever the walls are.

use super::Search;
use crate::level::blocks::BLOCK;
use crate::level::{Cell, Person};

/// About how many cells along the longer side stand in for all of them.
const SAMPLES: usize = 40;

impl Search<'_> {
    /// No meeting takes more steps than this. It is the time that the two would have with no walls in their way.
    pub(super) fn most_steps(&self) -> u32 {
        if !self.haunting.spreads() {
            return u32::MAX;
        }
        let size = self.level.size();
        // Every cell is within this distance of a sample.
        let spacing = (size.longest_side() / SAMPLES).next_multiple_of(BLOCK).max(2 * BLOCK);
        let lines = |side: usize| (0..side).step_by(spacing).chain([(side - 1) / BLOCK * BLOCK]);
        // Of the samples that both can come to in time, the farthest from the ghosts is haunted last.
        let mut farthest = 0;
        for row in lines(size.height) {
            for sample in lines(size.width).map(|col| Cell::new(row, col)) {
                let clearance = self.haunting.distances.of_corner(sample) + spacing as u32;
                if clearance <= farthest {
                    continue;
                }
                let turns = self.turns_clear_of(clearance);
                let can_come = |person: Person| {
                    self.from.cells[person].distance(sample)
                        <= u32::from(self.level.rules.steps[person]) * turns + spacing as u32
                };
                if Person::BOTH.into_iter().all(can_come) {
                    farthest = clearance;
                }
            }
        }
        self.turns_clear_of(farthest) * self.level.rules.steps_a_turn()
    }

    /// Any route of up to this many steps ends before one of these ghosts has reached a cell of it.
    pub(super) fn safe_steps(&self, ghosts: &[Cell]) -> u32 {
        let [m, g] = self.from.cells;
        let nearest_between = |ghost: Cell| Cell {
            row: ghost.row.clamp(m.row.min(g.row), m.row.max(g.row)),
            col: ghost.col.clamp(m.col.min(g.col), m.col.max(g.col)),
        };
        let clearance = ghosts.iter().map(|&ghost| ghost.distance(nearest_between(ghost))).min().unwrap_or(0);
        // A route strays from the rectangle between the two by no more than its number of detours.
        let steps_with = |detours: u32| m.distance(g) + 2 * detours;
        let is_safe =
            |&detours: &u32| self.haunting.spread.radius(self.turn_of_step(steps_with(detours))) + detours < clearance;
        (0..).step_by(BLOCK).take_while(is_safe).last().map_or(0, steps_with)
    }

    /// How many turns, this one among them, come before the haunting reaches this far.
    fn turns_clear_of(&self, distance: u32) -> u32 {
        let haunted = self.haunting.spread.turn_at(distance).expect("the ghosts spread");
        haunted.saturating_sub(self.from.turn)
    }
}
