//! A square of 64×64 cells as bits, laid out so that a step is a few vector instructions.
//!
//! The cells are coloured like a chessboard. A step always changes colour, so each step has only one colour to fill.
//! A word is one colour of one row, lowest column first. A band is every fourth row, so the rows above and below
//! its own are in the same lanes of the bands before and after it.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::level::blocks::{BLOCK, ones};
use crate::level::{Board, Cell};

pub const SIDE: usize = 64;

/// Cells that are this far inside a pane can take this many steps without leaving it.
pub const MARGIN: usize = 4;

/// From one pane to the next. They overlap by two margins, so every cell is well inside one of them.
pub const PITCH: usize = SIDE - 2 * MARGIN;

const BANDS: usize = 4;
const LANES: usize = SIDE / BANDS;

type Band = [u32; LANES];

/// Some cells of a pane, by colour and then by band.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Cells([[Band; BANDS]; 2]);

/// The colour of a cell, as 0 or 1. Every pane's corner has colour 0.
pub fn colour_of(cell: Cell) -> usize {
    usize::from(cell.row ^ cell.col) % 2
}

/// The first column that has this colour, in this row or band.
#[inline(always)]
fn first_column(colour: usize, row: usize) -> usize {
    (colour + row) % 2
}

/// The bits of a word that stand for fewer than this many columns past its first.
const fn before(columns: i32) -> u32 {
    match columns {
        ..=0 => 0,
        63.. => u32::MAX,
        _ => (1 << ((columns + 1) / 2)) - 1,
    }
}

/// Every other bit, from the lowest, closed up.
#[inline(always)]
fn even_bits(mut bits: u64) -> u32 {
    bits &= 0x5555_5555_5555_5555;
    bits = (bits | bits >> 1) & 0x3333_3333_3333_3333;
    bits = (bits | bits >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits >> 4) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits >> 8) & 0x0000_ffff_0000_ffff;
    (bits | bits >> 16) as u32
}

/// The bands of the cells to the left of a diagonal, for each column at which it can cross the band's first row.
#[repr(align(64))]
struct Stairs([Band; 3 * SIDE + 2 * BANDS]);

static FALLING: Stairs = Stairs::with_slope(1);
static RISING: Stairs = Stairs::with_slope(-1);

impl Stairs {
    /// The entry for column 0.
    const ZERO: i32 = (SIDE + BANDS) as i32;

    const fn with_slope(slope: i32) -> Self {
        let mut bands = [[0; LANES]; _];
        let mut index = 0;
        while index < bands.len() * LANES {
            let (entry, lane) = (index / LANES, index % LANES);
            bands[entry][lane] = before(entry as i32 - Self::ZERO + slope * (BANDS * lane) as i32);
            index += 1;
        }
        Self(bands)
    }

    /// The diagonal that crosses the pane's first row at `column`, moved less than four columns by `offset`.
    #[inline(always)]
    fn left_of<S: Simd>(&self, simd: S, column: i32, offset: i32) -> u32x16<S> {
        let column = column.clamp(-(SIDE as i32), 2 * SIDE as i32);
        u32x16::from_slice(simd, &self.0[(Self::ZERO + column + offset) as usize])
    }
}

/// The parts of a pane, three by three, that have some cell: its corners, the margins between them, and its middle.
#[derive(Clone, Copy)]
pub struct Outline(u64);

impl Outline {
    const MIDDLE: u64 = 1 << 4;

    /// `any` is the union of the bands, so its first and last lanes are the top and bottom margins.
    #[inline(always)]
    fn of<S: Simd>(any: u32x16<S>) -> Self {
        let (left, right) = (before(MARGIN as i32), !before((SIDE - MARGIN) as i32));
        let (top, bottom) = (1, 1 << (LANES - 1));
        let mut parts = 0;
        for (across, bits) in [left, !(left | right), right].into_iter().enumerate() {
            let filled = !(any & bits).simd_eq(0).to_bitmask() as u16;
            for (down, lanes) in [top, !(top | bottom), bottom].into_iter().enumerate() {
                parts |= u64::from(filled & lanes != 0) << (3 * down + across);
            }
        }
        Self(parts)
    }

    pub fn has_middle(self) -> bool {
        self.0 & Self::MIDDLE != 0
    }

    /// The way to each neighbour whose middle has one of its margins or corners, in rows and columns of panes.
    #[inline(always)]
    pub fn neighbours(self) -> impl Iterator<Item = (i16, i16)> {
        ones(self.0 & !Self::MIDDLE).map(|part| (part as i16 / 3 - 1, part as i16 % 3 - 1))
    }
}

impl Cells {
    pub const NONE: Self = Self([[[0; LANES]; BANDS]; 2]);

    /// The open cells of the pane whose top left is `corner`.
    #[inline(always)]
    pub fn open(board: &Board, corner: Cell) -> Self {
        let grid = board.grid();
        let (top, left) = (usize::from(corner.row) / BLOCK, usize::from(corner.col) / BLOCK);
        let mut rows = [[0; LANES]; BANDS];
        for (first, block_row) in (0..SIDE).step_by(BLOCK).zip(top..grid.size.height) {
            let blocks = &board.open()[grid.block(block_row, 0) as usize..][left..grid.size.width];
            let mut words = [0; BLOCK];
            for (block, shift) in blocks.iter().zip((0..SIDE).step_by(BLOCK)) {
                for (line, word) in words.iter_mut().enumerate() {
                    *word |= (block >> (BLOCK * line) & 0xff) << shift;
                }
            }
            for (line, word) in words.into_iter().enumerate() {
                rows[line % BANDS][(first + line) / BANDS] = word;
            }
        }
        let mut open = Self::NONE;
        for (colour, bands) in open.0.iter_mut().enumerate() {
            for (band, words) in rows.iter().enumerate() {
                for (lane, word) in words.iter().enumerate() {
                    bands[band][lane] = even_bits(word >> first_column(colour, band));
                }
            }
        }
        open
    }

    /// Adds a cell, counted from the pane's corner.
    pub fn insert(&mut self, cell: Cell) {
        let row = usize::from(cell.row);
        self.0[colour_of(cell)][row % BANDS][row / BANDS] |= 1 << (cell.col / 2);
    }

    /// Removes the cells within `radius` of a place, which may be outside the pane.
    #[inline(always)]
    pub fn remove_diamond(&mut self, simd: impl Simd, (row, col): (i32, i32), radius: i32) {
        for colour in 0..2 {
            for band in 0..BANDS {
                let (down, first) = (band as i32, first_column(colour, band) as i32);
                let falling = FALLING.left_of(simd, col - row + radius + 1, down - first)
                    & !FALLING.left_of(simd, col - row - radius, down - first);
                let rising = RISING.left_of(simd, col + row + radius + 1, -down - first)
                    & !RISING.left_of(simd, col + row - radius, -down - first);
                self.0[colour][band] = (self.band(simd, colour, band) & !(falling & rising)).into();
            }
        }
    }

    /// Adds the cells that up to `steps` lead to, from the `safe` ones of this colour and over others that are safe.
    /// It gives the outline of those that are new.
    #[inline(always)]
    pub fn grow<S: Simd>(&mut self, simd: S, safe: &Self, mut colour: usize, steps: u8) -> Outline {
        let none = u32x16::splat(simd, 0);
        let (mut now, mut new) = ([none; BANDS], none);
        for (band, now) in now.iter_mut().enumerate() {
            *now = self.band(simd, colour, band) & safe.band(simd, colour, band);
        }
        for _ in 0..steps {
            colour = (colour + 1) % 2;
            let rows = [none.slide::<{ LANES - 1 }>(now[3]), now[0], now[1], now[2], now[3], now[0].slide::<1>(none)];
            for (band, now) in now.iter_mut().enumerate() {
                let (above, here, below) = (rows[band], rows[band + 1], rows[band + 2]);
                let first = first_column(colour, band) as u32;
                *now = (above | below | here << (1 - first) | here >> first) & safe.band(simd, colour, band);
                let old = self.band(simd, colour, band);
                new |= *now & !old;
                self.0[colour][band] = (old | *now).into();
            }
        }
        Outline::of(new)
    }

    /// Adds the cells that it shares with a pane whose neighbour it is, and says whether any was new.
    #[inline(always)]
    pub fn take_from<S: Simd>(&mut self, simd: S, source: &Self, (down, right): (i16, i16)) -> bool {
        let (bits, none) = ((PITCH / 2) as u32, u32x16::splat(simd, 0));
        let (to_low, to_high) = (if right > 0 { bits } else { 0 }, if right < 0 { bits } else { 0 });
        let across = |band: u32x16<S>| band >> to_low << to_high;
        match down {
            0 => self.add(simd, source, across),
            1.. => self.add(simd, source, |band| across(band.slide::<{ PITCH / BANDS }>(none))),
            _ => self.add(simd, source, |band| across(none.slide::<{ LANES - PITCH / BANDS }>(band))),
        }
    }

    /// Adds the cells of `source`, each band as `moved` gives it, and says whether any was new.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, source: &Self, moved: impl Fn(u32x16<S>) -> u32x16<S>) -> bool {
        let mut new = u32x16::splat(simd, 0);
        for colour in 0..2 {
            for band in 0..BANDS {
                let (old, cells) = (self.band(simd, colour, band), moved(source.band(simd, colour, band)));
                new |= cells & !old;
                self.0[colour][band] = (old | cells).into();
            }
        }
        new.simd_eq(0).any_false()
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|cells| cells.0.as_flattened().as_flattened());
        own.iter().zip(theirs).fold(0, |shared, (own, theirs)| shared | own & theirs) != 0
    }

    #[inline(always)]
    fn band<S: Simd>(&self, simd: S, colour: usize, band: usize) -> u32x16<S> {
        u32x16::from_slice(simd, &self.0[colour][band])
    }
}
