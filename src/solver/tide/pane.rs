//! A square of 64×64 cells as a word a row, lowest column first. Its loops are for the compiler to vectorise.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::level::blocks::{BLOCK, ones};
use crate::level::{Board, Cell};

pub const SIDE: usize = 64;

/// Cells that are this far inside a pane can take this many steps without leaving it.
pub const MARGIN: usize = 4;

/// From one pane to the next. They overlap by two margins, so every cell is well inside one of them.
pub const PITCH: usize = SIDE - 2 * MARGIN;

/// The columns that are below `limit`.
const fn below(limit: i32) -> u64 {
    match limit {
        ..=0 => 0,
        64.. => u64::MAX,
        _ => (1 << limit) - 1,
    }
}

/// Any 64 rows of either are the cells to the left of a diagonal. The first widens downwards, and the second narrows.
static STAIRS: [[u64; 3 * SIDE]; 2] = {
    let mut stairs = [[0; 3 * SIDE]; 2];
    let mut row = 0;
    while row < 3 * SIDE {
        stairs[0][row] = below(row as i32 - 64);
        stairs[1][row] = below(128 - row as i32);
        row += 1;
    }
    stairs
};

/// The cells whose column less their row is below `limit`.
#[inline(always)]
fn widening(limit: i32) -> &'static [u64] {
    &STAIRS[0][(64 + limit).clamp(0, 128) as usize..][..SIDE]
}

/// The cells whose column plus their row is below `limit`.
#[inline(always)]
fn narrowing(limit: i32) -> &'static [u64] {
    &STAIRS[1][(128 - limit).clamp(0, 128) as usize..][..SIDE]
}

/// Some cells of a pane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rows(pub [u64; SIDE]);

/// The parts of a pane, three by three, that have some cell: its corners, the margins between them, and all of it.
#[derive(Clone, Copy, Default)]
pub struct Outline(u64);

impl Outline {
    const ALL: u64 = 1 << 4;

    #[inline(always)]
    fn of<S: Simd>(bands: [u64x8<S>; 8]) -> Self {
        let any = bands.into_iter().fold(bands[0], |any, band| any | band);
        let columns = [below(MARGIN as i32), u64::MAX, !below((SIDE - MARGIN) as i32)];
        let mut parts = 0;
        for (down, (band, rows)) in [(bands[0], 0x0f), (any, 0xff), (bands[7], 0xf0)].into_iter().enumerate() {
            for (right, columns) in columns.into_iter().enumerate() {
                let empty_rows = (band & columns).simd_eq(0).to_bitmask();
                parts |= u64::from(!empty_rows & rows != 0) << (3 * down + right);
            }
        }
        Self(parts)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The way to each neighbour that those margins and corners are well inside, in rows and columns of panes.
    #[inline(always)]
    pub fn neighbours(self) -> impl Iterator<Item = (i16, i16)> {
        ones(self.0 & !Self::ALL).map(|part| (part as i16 / 3 - 1, part as i16 % 3 - 1))
    }
}

impl Rows {
    pub const NONE: Self = Self([0; SIDE]);

    /// The open cells of the pane whose top left is `corner`.
    #[inline(always)]
    pub fn open(board: &Board, corner: Cell) -> Self {
        let grid = board.grid();
        let (top, left) = (usize::from(corner.row) / BLOCK, usize::from(corner.col) / BLOCK);
        let mut open = Self::NONE;
        for (rows, row) in open.0.as_chunks_mut::<BLOCK>().0.iter_mut().zip(top..grid.size.height) {
            let band = &board.open()[grid.block(row, 0) as usize..][left..grid.size.width];
            for (block, shift) in band.iter().zip((0..SIDE).step_by(BLOCK)) {
                for (line, word) in rows.iter_mut().enumerate() {
                    *word |= (block >> (BLOCK * line) & 0xff) << shift;
                }
            }
        }
        open
    }

    /// Removes the cells within `radius` of a place, which may be outside the pane.
    #[inline(always)]
    pub fn remove_diamond(&mut self, (row, col): (i32, i32), radius: i32) {
        let (difference, sum) = (col - row, col + row);
        let (before, through) = (widening(difference - radius), widening(difference + radius + 1));
        let (above, down_to) = (narrowing(sum - radius), narrowing(sum + radius + 1));
        for line in 0..SIDE {
            self.0[line] &= !(through[line] & !before[line] & down_to[line] & !above[line]);
        }
    }

    /// Adds the cells that up to `steps` lead to, from and over `safe` ones. It gives the outline of those that are new.
    #[inline(always)]
    pub fn grow<S: Simd>(&mut self, simd: S, safe: &Self, steps: u8) -> Outline {
        let (old, safe, none) = (self.bands(simd), safe.bands(simd), u64x8::splat(simd, 0));
        let mut now = old;
        for band in 0..8 {
            now[band] &= safe[band];
        }
        for _ in 0..steps {
            let mut above = none;
            for band in 0..8 {
                let (here, below) = (now[band], if band < 7 { now[band + 1] } else { none });
                now[band] =
                    (here | here << 1 | here >> 1 | above.slide::<7>(here) | here.slide::<1>(below)) & safe[band];
                above = here;
            }
        }
        for (band, rows) in self.0.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            *rows = (old[band] | now[band]).into();
            now[band] &= !old[band];
        }
        Outline::of(now)
    }

    /// The rows, eight at a time.
    #[inline(always)]
    fn bands<S: Simd>(&self, simd: S) -> [u64x8<S>; 8] {
        let mut bands = [u64x8::splat(simd, 0); 8];
        for (band, rows) in bands.iter_mut().zip(self.0.as_chunks::<8>().0) {
            *band = u64x8::from_slice(simd, rows);
        }
        bands
    }

    /// Adds the cells that it shares with a pane whose neighbour it is, and says whether any was new.
    #[inline(always)]
    pub fn take_from<S: Simd>(&mut self, simd: S, source: &Self, (down, right): (i16, i16)) -> bool {
        let (to_low, to_high) = (if right > 0 { PITCH as u32 } else { 0 }, if right < 0 { PITCH as u32 } else { 0 });
        let (own, theirs) = match down {
            0 => (&mut self.0[..], &source.0[..]),
            1.. => (&mut self.0[..SIDE - PITCH], &source.0[PITCH..]),
            _ => (&mut self.0[PITCH..], &source.0[..SIDE - PITCH]),
        };
        let mut new = u64x8::splat(simd, 0);
        for (own, theirs) in own.as_chunks_mut::<8>().0.iter_mut().zip(theirs.as_chunks::<8>().0) {
            let (old, cells) = (u64x8::from_slice(simd, own), u64x8::from_slice(simd, theirs) >> to_low << to_high);
            new |= cells & !old;
            *own = (old | cells).into();
        }
        new.simd_eq(0).any_false()
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |shared, (own, theirs)| shared | own & theirs) != 0
    }
}
