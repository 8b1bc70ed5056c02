//! The board as 8×8 blocks. A set of cells in a block is a `u64`: a byte a row, lowest first.

use crate::level::{Board, Cell, Size};
use crate::rules::BLOCK;

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// Some cells of one block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    pub block: u32,
    pub bits: u64,
}

/// Numbers the blocks, with a border of empty ones so that every real block has four neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// In blocks, without the border.
    pub size: Size,
    stride: u32,
    /// 2⁴⁰ / `stride`, rounded up: a division as a multiplication.
    inverse: u64,
}

impl Grid {
    pub fn new(cells: Size) -> Self {
        let size = Size::new(cells.width.div_ceil(BLOCK), cells.height.div_ceil(BLOCK));
        let stride = size.width as u32 + 1;
        Self { size, stride, inverse: (1u64 << 40).div_ceil(stride.into()) }
    }

    /// How many numbers there are.
    pub fn count(self) -> usize {
        self.stride as usize * (self.size.height + 2)
    }

    pub fn block(self, row: usize, col: usize) -> u32 {
        (row as u32 + 1) * self.stride + col as u32
    }

    pub fn blocks(self) -> impl Iterator<Item = u32> {
        self.size.cells().map(move |at| self.block(at.row.into(), at.col.into()))
    }

    pub fn patch(self, cell: Cell) -> Patch {
        Patch {
            block: self.block(usize::from(cell.row / 8), usize::from(cell.col / 8)),
            bits: 1 << (cell.row % 8 * 8 + cell.col % 8),
        }
    }

    /// The block's top left cell.
    #[inline]
    pub fn corner(self, block: u32) -> Cell {
        let row = ((u64::from(block) * self.inverse) >> 40) as u32;
        Cell { row: (row as u16 - 1) * 8, col: (block - row * self.stride) as u16 * 8 }
    }

    pub fn cells(self, patch: Patch) -> impl Iterator<Item = Cell> {
        let (corner, mut bits) = (self.corner(patch.block), patch.bits);
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as u16)?;
            bits &= bits - 1;
            Some(Cell { row: corner.row + bit / 8, col: corner.col + bit % 8 })
        })
    }

    /// The cells one step from the patch: in its own block, and then in each of the four around it.
    #[inline(always)]
    pub fn around(self, Patch { block, bits }: Patch) -> [Patch; 5] {
        let sideways = (bits & !LEFT_COLUMN) >> 1 | (bits & !RIGHT_COLUMN) << 1;
        [
            Patch { block, bits: bits >> 8 | bits << 8 | sideways },
            Patch { block: block - self.stride, bits: bits << 56 },
            Patch { block: block + self.stride, bits: bits >> 56 },
            Patch { block: block - 1, bits: (bits & LEFT_COLUMN) << 7 },
            Patch { block: block + 1, bits: (bits & RIGHT_COLUMN) >> 7 },
        ]
    }

    /// The cells of a block that are next to any of these cells of the four around it, in [`Self::around`]'s order.
    #[inline(always)]
    pub fn exits([up, down, left, right]: [u64; 4]) -> u64 {
        up >> 56 | down << 56 | (left & RIGHT_COLUMN) >> 7 | (right & LEFT_COLUMN) << 7
    }

    /// Sets the blocks in `cols` of one row of blocks, each from its cells that are not walls.
    #[inline]
    pub fn load<T>(
        self,
        board: &Board,
        row: usize,
        cols: std::ops::Range<usize>,
        blocks: &mut [T],
        set: impl Fn(&mut T, u64),
    ) {
        let (lines, words) = (board.open_rows(row * BLOCK..row * BLOCK + BLOCK), board.size().width.div_ceil(64));
        let blocks = &mut blocks[self.block(row, 0) as usize..][..self.size.width];
        for word in cols.start / 8..cols.end.div_ceil(8) {
            let mut open = [0; BLOCK];
            for (line, open) in open.iter_mut().enumerate() {
                *open = lines.get(line * words + word).copied().unwrap_or(0);
            }
            let (first, open) = (cols.start.max(word * 8), transpose(open));
            blocks[first..cols.end.min(word * 8 + 8)]
                .iter_mut()
                .zip(&open[first % 8..])
                .for_each(|(block, &open)| set(block, open));
        }
    }
}

/// Turns eight rows of 64 cells into eight blocks: an 8×8 transpose of bytes.
#[inline(always)]
fn transpose(mut words: [u64; 8]) -> [u64; 8] {
    let mut swap = |lows: [usize; 4], span: usize, mask: u64| {
        for low in lows {
            let swapped = (words[low] >> (8 * span) ^ words[low + span]) & mask;
            words[low] ^= swapped << (8 * span);
            words[low + span] ^= swapped;
        }
    };
    swap([0, 1, 2, 3], 4, 0x0000_0000_ffff_ffff);
    swap([0, 1, 4, 5], 2, 0x0000_ffff_0000_ffff);
    swap([0, 2, 4, 6], 1, 0x00ff_00ff_00ff_00ff);
    words
}
