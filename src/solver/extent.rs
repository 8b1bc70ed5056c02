//! How far each of the two can get, for a level in which they cannot meet.

use serde::{Deserialize, Serialize};

use super::{Cancelled, Phase, Search};
use crate::level::{Cell, Person};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extent {
    /// Every cell that they can reach alive.
    pub cells: Vec<Cell>,
    /// The turn on which the last of those is haunted, unless one never is or that depends on the other person.
    pub caught_by: Option<u32>,
}

impl Search<'_> {
    /// From the level's start.
    pub fn extents(&self) -> Result<[Extent; 2], Cancelled> {
        if !self.level.board.ties_people() {
            return Ok(Person::BOTH.map(|person| self.extent_alone(person)));
        }
        let trace = self.trace()?;
        let mut extents = self.from.cells.map(|start| Extent { cells: vec![start], caught_by: None });
        for layer in trace.layers.iter().filter(|layer| layer.phase != Phase::Spread) {
            for &(person, cell) in trace.cells(layer) {
                extents[person].cells.push(cell);
            }
        }
        Ok(extents)
    }

    fn extent_alone(&self, person: Person) -> Extent {
        let steps_a_turn = u32::from(self.level.rules.steps[person]);
        let may_step = |(from, walked): (Cell, u32), to: Cell| {
            let Some(turn) = walked.checked_div(steps_a_turn).map(|turns| turns + 1) else { return false };
            self.level.board.is_open(to) && !self.haunting.haunts(from, turn) && !self.haunting.haunts(to, turn)
        };
        let reached = self.level.size().walk(self.from.cells[person], may_step);
        let cells: Vec<_> = reached.into_iter().map(|(cell, _)| cell).collect();
        let caught_by = cells.iter().try_fold(1, |last, &cell| Some(self.haunting.turn_of(cell)?.max(last)));
        Extent { cells, caught_by }
    }
}
