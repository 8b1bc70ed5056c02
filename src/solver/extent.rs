//! How far each of the two can get, for a level in which they cannot meet.

use std::collections::VecDeque;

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
        let (size, steps, start) =
            (self.level.size(), u32::from(self.level.rules.steps[person]), self.from.cells[person]);
        let mut is_reached = vec![false; size.area()];
        is_reached[size.index(start)] = true;
        let mut queue = VecDeque::from([(start, 0_u32)]);
        let mut cells = Vec::new();
        while let Some((cell, walked)) = queue.pop_front() {
            cells.push(cell);
            let Some(turn) = walked.checked_div(steps).map(|turns| turns + 1) else { continue };
            let is_safe = |cell: Cell| self.level.board.is_open(cell) && !self.haunting.haunts(cell, turn);
            for next in size.neighbours(cell).filter(|&next| is_safe(cell) && is_safe(next)) {
                if !std::mem::replace(&mut is_reached[size.index(next)], true) {
                    queue.push_back((next, walked + 1));
                }
            }
        }
        let caught_by = cells.iter().try_fold(1, |last, &cell| Some(self.haunting.turn_of(cell)?.max(last)));
        Extent { cells, caught_by }
    }
}
