//! The search for a shortest route when spreading ghosts are left out, by layers of detours instead of steps.
//!
//! Two directions lead from a person towards the other, and a step in either of the other two is a
//! detour. A route is as long as the Manhattan distance plus two steps a detour. So a layer is one
//! detour and then any number of steps ahead, and it crosses open ground a block at a time.

mod half;
mod layer;
mod state;

use super::route::{Touch, Trail};
use super::{Cancelled, Search};
use crate::level::blocks::BLOCK;
use crate::level::{Cell, Direction, Person};
use half::Half;
use state::Blocks;

/// The cancel flag is read at least once in this many layers.
const MOST_LAYERS: u32 = 256;

/// How many more blocks a layer may have than the other person's, before the other has a go.
const LEEWAY: usize = 8;

pub struct Sweep<'a> {
    search: &'a Search<'a>,
    blocks: Blocks,
    halves: [Half; 2],
    most_detours: u32,
}

impl<'a> Sweep<'a> {
    /// A search for routes of up to `most` steps, unless the two are too far apart for any.
    pub fn new(search: &'a Search<'a>, most: u32) -> Option<Self> {
        let (board, [m, g]) = (&search.level.board, search.from.cells);
        let most_detours = most.checked_sub(m.distance(g))? / 2;
        // A route strays from the rows between the two by no more than its number of detours.
        let top = usize::from(m.row.min(g.row)).saturating_sub(most_detours as usize);
        let bottom = (usize::from(m.row.max(g.row)) + most_detours as usize).min(board.size().height - 1);
        let first_in_band = |band| board.grid().block(band, 0) as usize;
        let mut blocks = Blocks::new(board.open(), first_in_band(top / BLOCK)..first_in_band(bottom / BLOCK + 1));
        for ghost in search.still_ghosts() {
            blocks[ghost.block as usize].close(ghost.bits);
        }
        let towards_g = [
            if g.row < m.row { Direction::Up } else { Direction::Down },
            if g.col < m.col { Direction::Left } else { Direction::Right },
        ];
        let halves = [(m, towards_g), (g, towards_g.map(Direction::opposite))]
            .map(|(start, ahead)| Half::new(board.grid(), start, ahead, &mut blocks));
        Some(Self { search, blocks, halves, most_detours })
    }

    /// Searches until the two halves touch. It gives up once a route would have too many steps.
    pub fn meet(&mut self) -> Result<Option<Touch>, Cancelled> {
        let mut touch = Person::BOTH.into_iter().find_map(|person| self.advance(person, 1));
        while touch.is_none() {
            self.search.cancel.check()?;
            let [m, g] = &self.halves;
            let detours_left = self.most_detours - m.detours() - g.detours();
            if detours_left == 0 || m.breadth.min(g.breadth) == 0 {
                break;
            }
            let narrower = if m.breadth <= g.breadth { Person::M } else { Person::G };
            touch = self.advance(narrower, detours_left.min(MOST_LAYERS));
        }
        Ok(touch)
    }

    /// Adds up to `layers` to the person's half, and stops early at a touch.
    fn advance(&mut self, person: Person, layers: u32) -> Option<Touch> {
        let widest = self.halves[person.other()].breadth + LEEWAY;
        let cell = self.halves[person].grow(&mut self.blocks, layers, widest)?;
        Some(Touch { cell, depths: self.halves.each_ref().map(|half| half.depth(cell)) })
    }
}

impl Trail for Sweep<'_> {
    #[inline]
    fn leads_on(&self, person: Person, cell: Cell, depth: u32) -> bool {
        self.halves[person].has_reached(&self.blocks, cell, depth)
    }
}
