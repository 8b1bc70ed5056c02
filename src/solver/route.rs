//! Turns a finished flood into moves.

use super::blocks::{Grid, Patch};
use super::flood::{Observer, Touch};
use super::{Search, Solution};
use crate::level::{Cell, Direction, Level, Person};
use crate::rules::{Move, Moves};

/// Each reached cell's depth modulo 3, which is enough to tell the neighbour that it was reached from.
pub struct Crumbs {
    grid: Grid,
    planes: Vec<[[u64; 3]; 2]>,
}

impl Observer for Crumbs {
    #[inline(always)]
    fn reached(&mut self, person: Person, depth: u32, patch: Patch) {
        self.planes[patch.block as usize][person][depth as usize % 3] |= patch.bits;
    }
}

impl Crumbs {
    pub fn new(level: &Level) -> Self {
        let grid = Grid::new(level.size());
        Self { grid, planes: vec![[[0; 3]; 2]; grid.count()] }
    }

    /// The route through the touch, dealt out to the two people turn by turn from its two ends.
    pub fn solution(&self, search: &Search, touch: Touch) -> Solution {
        let mut route = Vec::with_capacity(touch.steps() as usize);
        self.walk_back(search, Person::M, touch, &mut route);
        route.reverse();
        route.iter_mut().for_each(|way| *way = way.opposite());
        self.walk_back(search, Person::G, touch, &mut route);

        let (mut moves, mut meeting) = (Vec::with_capacity(route.len()), search.from.cells[Person::M]);
        let mut route = route.into_iter();
        for allowance in search.turns() {
            for way in route.by_ref().take(allowance.steps[Person::M].into()) {
                moves.push(Move::Step(Person::M, way));
                meeting = meeting.toward(way);
            }
            let from_her_end = route.by_ref().rev().take(allowance.steps[Person::G].into());
            moves.extend(from_her_end.map(|way| Move::Step(Person::G, way.opposite())));
            if route.len() == 0 {
                break;
            }
        }
        Solution { par: search.turn_of_step(touch.steps()), moves: Moves(moves), meeting }
    }

    /// Appends the way from the touch back to the person, going straight on where it can.
    fn walk_back(&self, search: &Search, person: Person, touch: Touch, route: &mut Vec<Direction>) {
        let (size, timed) = (search.level.size(), search.level.ghosts_spread());
        let (mut cell, mut way) = (touch.cell, Direction::Up);
        for depth in (1..=touch.depths[person]).rev() {
            let leads_here = |from: Cell| {
                let patch = self.grid.patch(from);
                match depth - 1 {
                    0 => from == search.from.cells[person],
                    before => {
                        size.contains(from)
                            && self.planes[patch.block as usize][person][before as usize % 3] & patch.bits != 0
                            && !(timed && search.referee().is_haunted(from, search.turn_of_own_step(person, depth)))
                    }
                }
            };
            if !leads_here(cell.toward(way)) {
                way = Direction::ALL
                    .into_iter()
                    .find(|&way| leads_here(cell.toward(way)))
                    .expect("a reached cell has a neighbour that it was reached from");
            }
            route.push(way);
            cell = cell.toward(way);
        }
    }
}
