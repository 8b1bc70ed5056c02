//! The board as 8×8 blocks. A set of cells in a block is a `u64`: a byte a row, lowest first.

use super::{Cell, Direction, Size};

/// The side of a block.
pub const BLOCK: usize = 8;

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// Some cells of one block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    pub block: u32,
    pub bits: u64,
}

/// Numbers the blocks, with a border of empty ones so that every real block has four neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        Patch { block: self.block(usize::from(cell.row / 8), usize::from(cell.col / 8)), bits: cell.bit() }
    }

    /// The block's top left cell.
    #[inline]
    pub fn corner(self, block: u32) -> Cell {
        let row = ((u64::from(block) * self.inverse) >> 40) as u32;
        Cell { row: (row as u16 - 1) * 8, col: (block - row * self.stride) as u16 * 8 }
    }

    pub fn cells(self, patch: Patch) -> impl Iterator<Item = Cell> {
        let corner = self.corner(patch.block);
        ones(patch.bits).map(move |bit| Cell { row: corner.row + bit as u16 / 8, col: corner.col + bit as u16 % 8 })
    }

    /// The cells one step `way` from the patch that are in the next block.
    #[inline(always)]
    pub fn across(self, Patch { block, bits }: Patch, way: Direction) -> Patch {
        match way {
            Direction::Up => Patch { block: block - self.stride, bits: bits << 56 },
            Direction::Down => Patch { block: block + self.stride, bits: bits >> 56 },
            Direction::Left => Patch { block: block - 1, bits: (bits & LEFT_COLUMN) << 7 },
            Direction::Right => Patch { block: block + 1, bits: (bits & RIGHT_COLUMN) >> 7 },
        }
    }

    /// The cells one step from the patch: in its own block, and then in each of the four around it.
    #[inline(always)]
    pub fn around(self, patch: Patch) -> [Patch; 5] {
        let [up, down, left, right] = Direction::ALL;
        let bits = step(patch.bits, up) | step(patch.bits, down) | step(patch.bits, left) | step(patch.bits, right);
        let across = |way| self.across(patch, way);
        [Patch { bits, ..patch }, across(up), across(down), across(left), across(right)]
    }
}

/// The places of the set bits, lowest first.
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}

/// The cells one step `way` from these that are in the same block.
#[inline(always)]
pub fn step(bits: u64, way: Direction) -> u64 {
    shift(bits, way, 1) & enterable(way)
}

/// These cells, and those of their block that are reached from them by going `way` over `open` ones.
#[inline(always)]
pub fn slide(mut bits: u64, way: Direction, open: u64) -> u64 {
    // The cells that end a run of 1, then 2, then 4 open ones.
    let mut runs = open & enterable(way);
    for steps in [1, 2, 4] {
        bits |= shift(bits, way, steps) & runs;
        runs &= shift(runs, way, steps);
    }
    bits
}

/// Sideways, this also wraps cells into the next row.
#[inline(always)]
fn shift(bits: u64, way: Direction, steps: u32) -> u64 {
    match way {
        Direction::Up => bits >> (8 * steps),
        Direction::Down => bits << (8 * steps),
        Direction::Left => bits >> steps,
        Direction::Right => bits << steps,
    }
}

/// Leaves out the column that a shift wraps into.
#[inline(always)]
fn enterable(way: Direction) -> u64 {
    match way {
        Direction::Up | Direction::Down => u64::MAX,
        Direction::Left => !RIGHT_COLUMN,
        Direction::Right => !LEFT_COLUMN,
    }
}
