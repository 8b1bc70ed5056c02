//! What the sweep knows of each block, and the memory that holds it.

use std::ops::{Deref, DerefMut, Range};

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// What the two halves know of one block.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    /// The open cells that the half which goes up has not reached, and those that the other has not.
    pub free: [u64; 2],
    /// The reached cells that took an odd number of detours.
    pub odd: u64,
    /// The cells from which the layer being built has yet to go ahead.
    pub seeds: u64,
}

impl Block {
    /// Makes walls of these cells.
    pub fn close(&mut self, bits: u64) {
        self.free = self.free.map(|free| free & !bits);
    }

    /// Gives free cells to a half, which took this many detours to them.
    #[inline(always)]
    pub fn reach(&mut self, side: usize, bits: u64, detours: u32) {
        self.free[side] ^= bits;
        self.odd |= bits & u64::from(detours % 2).wrapping_neg();
    }

    /// No cell is ever reached by both, so this leaves out only walls.
    pub fn reached(self, side: usize) -> u64 {
        !self.free[side] & self.free[side ^ 1]
    }
}

/// Every block of a board.
pub enum Blocks {
    Small(Vec<Block>),
    /// Getting this much new memory in ordinary pages takes longer than most searches.
    Large(MmapMut),
}

impl Blocks {
    /// Blocks with these open cells, none of them reached. All but those `in_reach` are walls, and on a large
    /// board take no memory. Walls may follow the last.
    pub fn new(open: &[u64], in_reach: Range<usize>) -> Self {
        let mut blocks = match huge_pages(open.len() * size_of::<Block>()) {
            None => Self::Small(bytemuck::zeroed_vec(open.len())),
            Some(pages) => Self::Large(pages),
        };
        for (block, &open) in blocks[in_reach.clone()].iter_mut().zip(&open[in_reach]) {
            block.free = [open; 2];
        }
        blocks
    }
}

/// At least this many zero bytes, if they are worth a huge page and the system has them.
fn huge_pages(bytes: usize) -> Option<MmapMut> {
    if !cfg!(target_os = "linux") || bytes < HUGE_PAGE / 2 {
        return None;
    }
    let pages = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE)).ok()?;
    #[cfg(target_os = "linux")]
    pages.advise(memmap2::Advice::HugePage).ok()?;
    Some(pages)
}

impl Deref for Blocks {
    type Target = [Block];

    #[inline]
    fn deref(&self) -> &[Block] {
        match self {
            Self::Small(blocks) => blocks,
            Self::Large(pages) => bytemuck::cast_slice(pages),
        }
    }
}

impl DerefMut for Blocks {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Block] {
        match self {
            Self::Small(blocks) => blocks,
            Self::Large(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}
