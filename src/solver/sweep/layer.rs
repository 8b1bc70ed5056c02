//! The inner loops of the sweep. A layer is begun in one of three ways, by how broad the last was, and all
//! three reach the same cells.

use std::ops::Range;

use super::half::{Ahead, Half, side};
use super::state::Block;
use crate::level::blocks::{Grid, Patch, slide, step};
use crate::level::{Cell, Direction};

/// The most blocks in a thin layer.
const THIN: usize = 24;
/// Room for a thin layer's patches. It stops being one at a quarter of this, since each can add three to the next.
pub const ROOM: usize = 256;

impl Half {
    /// Adds up to `layers`, and stops after one that is empty or has more than `widest` blocks. If it
    /// touches the other half it gives the cell, and cannot go on.
    pub fn grow(&mut self, blocks: &mut [Block], layers: u32, widest: usize) -> Option<Cell> {
        // Each pair of directions gets its own copy of the loops, in which the shifts are constants.
        let grow = match self.ahead {
            [Direction::Up, Direction::Left] => Self::grow_towards::<false, false>,
            [Direction::Up, _] => Self::grow_towards::<false, true>,
            [_, Direction::Left] => Self::grow_towards::<true, false>,
            [_, _] => Self::grow_towards::<true, true>,
        };
        let shared = grow(self, blocks, self.layers + layers, widest)?;
        // The way to the nearest of them passes none of the others.
        self.grid.cells(shared).min_by_key(|&cell| self.progress(cell))
    }

    fn grow_towards<const DOWN: bool, const RIGHT: bool>(
        &mut self,
        blocks: &mut [Block],
        goal: u32,
        widest: usize,
    ) -> Option<Patch> {
        let ahead = [
            if DOWN { Direction::Down } else { Direction::Up },
            if RIGHT { Direction::Right } else { Direction::Left },
        ];
        loop {
            let seeded = match self.breadth {
                1 => {
                    self.follow_corridor(blocks, ahead, goal - 1);
                    self.take_detours(blocks, ahead)
                }
                2..=THIN => self.follow_threads(blocks, ahead, goal, widest),
                _ => self.take_detours(blocks, ahead),
            };
            let shared = self.go_ahead(blocks, ahead, seeded);
            if shared.is_some() || self.layers == goal || !(1..=widest).contains(&self.breadth) {
                return shared;
            }
        }
    }

    /// Begins a layer with the cells that are one detour from the last. It gives their part of [`Self::next`].
    #[inline(always)]
    fn take_detours(&mut self, blocks: &mut [Block], ahead: Ahead) -> Range<usize> {
        let (grid, own) = (self.grid, side(ahead));
        make_room(&mut self.next, 3 * self.breadth + 1);
        let mut queue = Queue { slots: &mut self.next, len: 0, own };
        if self.layers == 0 {
            let start = grid.patch(self.start);
            blocks[start.block as usize].free[own] |= start.bits;
            queue.sow(blocks, start);
        }
        self.layers += 1;
        for &block in &self.last[..self.breadth] {
            // The block's cells of earlier layers lead nowhere new, so they need not be told apart.
            let patch = Patch { block, bits: blocks[block as usize].reached(own) };
            for detour in detours(grid, patch, ahead) {
                queue.sow(blocks, detour);
            }
        }
        0..queue.len
    }

    /// Ends the layer with all that steps ahead reach. It gives any cells that the other half has reached too.
    #[inline(always)]
    fn go_ahead(&mut self, blocks: &mut [Block], ahead: Ahead, seeded: Range<usize>) -> Option<Patch> {
        let (grid, own, detours) = (self.grid, side(ahead), self.detours());
        let Range { start: mut done, end: mut len } = seeded;
        while done < len {
            make_room(&mut self.next, len + 2);
            let mut queue = Queue { slots: &mut self.next, len, own };
            while done < queue.len && queue.len + 2 <= queue.slots.len() {
                let block = queue.slots[done];
                let state = &mut blocks[block as usize];
                let bits = fill(std::mem::take(&mut state.seeds), ahead, state.free[own]);
                let shared = bits & !state.free[own ^ 1];
                state.reach(own, bits & !shared, detours);
                if shared != 0 {
                    return Some(Patch { block, bits: shared });
                }
                queue.sow(blocks, grid.across(Patch { block, bits }, ahead[0]));
                queue.sow(blocks, grid.across(Patch { block, bits }, ahead[1]));
                done += 1;
            }
            len = queue.len;
        }
        std::mem::swap(&mut self.last, &mut self.next);
        self.breadth = len;
        None
    }

    /// Stands in for [`Self::take_detours`] in corridors, where layers are too thin to pay for merging by block.
    /// It adds whole layers while they are thin and touch nothing, and leaves the last one to be ended.
    #[inline(always)]
    fn follow_threads(&mut self, blocks: &mut [Block], ahead: Ahead, goal: u32, widest: usize) -> Range<usize> {
        let (grid, own) = (self.grid, side(ahead));
        let [now, later] = &mut *self.threads;
        let (mut now, mut later) = (Threads { slots: now, len: 0 }, Threads { slots: later, len: 0 });
        for &block in &self.last[..self.breadth] {
            let patch = Patch { block, bits: blocks[block as usize].reached(own) };
            for detour in detours(grid, patch, ahead) {
                now.offer(detour, blocks[detour.block as usize].free[own]);
            }
        }
        let (mut layers, mut done) = (self.layers + 1, 0);
        'layers: while layers < goal && (1..=widest.min(THIN)).contains(&now.len) {
            while done < now.len {
                let Patch { block, bits } = now.slots[done % ROOM];
                let state = &mut blocks[block as usize];
                let patch = Patch { block, bits: fill(bits & state.free[own], ahead, state.free[own]) };
                if patch.bits & !state.free[own ^ 1] != 0 || now.len > ROOM / 4 {
                    break 'layers;
                }
                state.reach(own, patch.bits, layers - 1);
                for detour in detours(grid, patch, ahead) {
                    later.offer(detour, blocks[detour.block as usize].free[own]);
                }
                for onward in [grid.across(patch, ahead[0]), grid.across(patch, ahead[1])] {
                    now.offer(onward, blocks[onward.block as usize].free[own]);
                }
                done += 1;
            }
            std::mem::swap(&mut now, &mut later);
            later.len = 0;
            layers += 1;
            done = 0;
        }
        self.layers = layers;
        make_room(&mut self.next, ROOM);
        for (slot, patch) in self.next.iter_mut().zip(&now.slots[..done]) {
            *slot = patch.block;
        }
        let mut queue = Queue { slots: &mut self.next, len: done, own };
        for &patch in &now.slots[done..now.len] {
            queue.sow(blocks, patch);
        }
        done..queue.len
    }

    /// For a last layer of one block: adds layers in registers, up to `goal` in all, for as long as they are
    /// only a detour, stay in that block and touch nothing.
    #[inline(always)]
    fn follow_corridor(&mut self, blocks: &mut [Block], ahead: Ahead, goal: u32) {
        let (grid, block, own) = (self.grid, self.last[0], side(ahead));
        let back = [ahead[0].opposite(), ahead[1].opposite()];
        // The block's cells from which a step this way leads to a free cell of another.
        let exits = |way: Direction| {
            let beyond = grid.across(Patch { block, bits: 0 }, way).block;
            grid.across(Patch { block: beyond, bits: blocks[beyond as usize].free[own] }, way.opposite()).bits
        };
        let mut state = blocks[block as usize];
        let (ways_back, ways_on) =
            (exits(back[0]) | exits(back[1]), exits(ahead[0]) | exits(ahead[1]) | !state.free[own ^ 1]);
        let (mut bits, mut layers) = (state.reached(own), self.layers);
        while bits & ways_back == 0 && layers < goal {
            bits = steps(bits, back) & state.free[own];
            let leads_ahead = (bits & ways_on) | (steps(bits, ahead) & state.free[own] & !bits);
            if bits == 0 || leads_ahead != 0 {
                break;
            }
            state.reach(own, bits, layers);
            layers += 1;
        }
        blocks[block as usize] = state;
        self.layers = layers;
    }
}

/// The patches of a thin layer.
struct Threads<'a> {
    slots: &'a mut [Patch; ROOM],
    len: usize,
}

impl Threads<'_> {
    /// Adds the patch, without a branch, if any of it is free.
    #[inline(always)]
    fn offer(&mut self, patch: Patch, free: u64) {
        self.slots[self.len % ROOM] = patch;
        self.len += usize::from(patch.bits & free != 0);
    }
}

/// The cells that are one detour from the patch: in its own block, and in the two behind it.
#[inline(always)]
fn detours(grid: Grid, patch: Patch, ahead: Ahead) -> [Patch; 3] {
    let back = [ahead[0].opposite(), ahead[1].opposite()];
    [Patch { bits: steps(patch.bits, back), ..patch }, grid.across(patch, back[0]), grid.across(patch, back[1])]
}

/// The blocks of the layer being built, in the order in which they got seeds.
struct Queue<'a> {
    slots: &'a mut [u32],
    len: usize,
    own: usize,
}

impl Queue<'_> {
    /// Makes seeds of the patch's free cells.
    #[inline(always)]
    fn sow(&mut self, blocks: &mut [Block], Patch { block, bits }: Patch) {
        let state = &mut blocks[block as usize];
        let bits = bits & state.free[self.own];
        // Which way a maze goes cannot be predicted, so the block is listed without a branch.
        self.slots[self.len] = block;
        self.len += usize::from((state.seeds == 0) & (bits != 0));
        state.seeds |= bits;
    }
}

#[inline(always)]
fn make_room(slots: &mut Vec<u32>, needed: usize) {
    if slots.len() < needed {
        slots.resize(2 * needed + 256, 0);
    }
}

/// The cells of the same block that are one step from these, in either direction.
#[inline(always)]
fn steps(bits: u64, [vertical, horizontal]: [Direction; 2]) -> u64 {
    step(bits, vertical) | step(bits, horizontal)
}

/// These cells, and those of their block that steps `ahead` reach from them over `free` ones.
#[inline(always)]
fn fill(mut bits: u64, ahead: Ahead, free: u64) -> u64 {
    while steps(bits, ahead) & free & !bits != 0 {
        bits = slide(slide(bits, ahead[0], free), ahead[1], free);
    }
    bits
}
