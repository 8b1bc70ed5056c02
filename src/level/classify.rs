//! Sorts rows of letters into walls, floor and the rest, 64 at a time, and packs them into blocks.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64};

use super::Size;
use super::blocks::{BLOCK, Grid, ones};

pub struct Classifier {
    cpu: Level,
    /// The width, and how many rows are kept.
    size: Size,
    /// The open cells of the rows that are not yet blocks: for each 64 columns, a word a row.
    strip: Vec<[[u8; 8]; BLOCK]>,
    /// The cells of the latest row that are neither wall nor `.`.
    unusual: Vec<u64>,
    /// Laid out as [`Grid`] says.
    blocks: Vec<u64>,
}

impl Classifier {
    /// For rows of the width of `expected`, with room for as many as it is high.
    pub fn new(expected: Size) -> Self {
        let (grid, words) = (Grid::new(expected), expected.width.div_ceil(64));
        let mut blocks = Vec::with_capacity(grid.count() + BLOCK);
        blocks.resize(grid.block(0, 0) as usize, 0);
        let size = Size { height: 0, ..expected };
        Self { cpu: Level::new(), size, strip: vec![Default::default(); words], unusual: vec![0; words], blocks }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Looks at a row of the right width, and says whether it is all walls and `.`.
    #[inline]
    pub fn classify(&mut self, row: &[u8]) -> bool {
        dispatch!(self.cpu, simd => self.classify_with(simd, row))
    }

    #[inline(always)]
    fn classify_with<S: Simd>(&mut self, simd: S, row: &[u8]) -> bool {
        let (line, mut any) = (self.size.height % BLOCK, 0);
        let mut record = |(rows, unusual): (&mut [[u8; 8]; BLOCK], &mut u64), [open, others]: [u64; 2]| {
            rows[line] = open.to_le_bytes();
            *unusual = others;
            any |= others;
        };
        let (whole, rest) = row.as_chunks::<64>();
        for (letters, word) in whole.iter().zip(self.strip.iter_mut().zip(&mut self.unusual)) {
            record(word, sort(simd, letters));
        }
        if let Some(word) = self.strip.get_mut(whole.len()).zip(self.unusual.get_mut(whole.len())) {
            let masks = match row.last_chunk() {
                // Reading the last 64 letters again is faster than padding the rest.
                Some(letters) => sort(simd, letters).map(|mask| mask >> (64 - rest.len())),
                None => {
                    let mut padded = [b'#'; 64];
                    padded[..rest.len()].copy_from_slice(rest);
                    sort(simd, &padded)
                }
            };
            record(word, masks);
        }
        any == 0
    }

    /// The columns of the row last looked at that are neither wall nor `.`.
    pub fn unusual(&self) -> impl Iterator<Item = usize> {
        self.unusual.iter().enumerate().flat_map(|(word, &bits)| ones(bits).map(move |bit| word * 64 + bit))
    }

    /// Adds the row last looked at to the board.
    #[inline]
    pub fn keep(&mut self) {
        self.size.height += 1;
        if self.size.height.is_multiple_of(BLOCK) {
            self.pack();
        }
    }

    /// Turns the strip into a row of blocks. Each eight of them are an 8×8 transpose of bytes.
    fn pack(&mut self) {
        let (start, width) = (self.blocks.len(), self.size.width.div_ceil(BLOCK));
        self.blocks.resize(start + self.strip.len() * 8, 0);
        let blocks = self.blocks[start..].as_chunks_mut::<8>().0;
        dispatch!(self.cpu, simd => {
            for (blocks, rows) in blocks.iter_mut().zip(&self.strip) {
                let bytes = transposed(simd, rows.as_flattened());
                *blocks = std::array::from_fn(|block| u64::from_le_bytes(bytes.as_flattened().as_chunks().0[block]));
            }
        });
        self.blocks.resize(start + width + 1, 0);
    }

    /// The grid, and the open cells of each of its blocks.
    pub fn finish(mut self) -> (Grid, Vec<u64>) {
        let (grid, lines) = (Grid::new(self.size), self.size.height % BLOCK);
        if lines > 0 {
            for rows in &mut self.strip {
                rows[lines..].fill([0; 8]);
            }
            self.pack();
        }
        self.blocks.resize(grid.count(), 0);
        (grid, self.blocks)
    }
}

/// Eight rows of eight bytes, turned into columns. Three perfect shuffles do that.
#[inline(always)]
fn transposed<S: Simd>(simd: S, bytes: &[u8]) -> [[u8; 16]; 4] {
    let mut parts: [u8x16<S>; 4] = std::array::from_fn(|part| u8x16::from_slice(simd, &bytes[16 * part..][..16]));
    for _ in 0..3 {
        let ((first, second), (third, fourth)) = (parts[0].interleave(parts[2]), parts[1].interleave(parts[3]));
        parts = [first, second, third, fourth];
    }
    parts.map(Into::into)
}

/// A bit for each letter that is not a wall, and a bit for each of those that is not `.` either.
#[inline(always)]
fn sort<S: Simd>(simd: S, letters: &[u8; 64]) -> [u64; 2] {
    let letters = u8x64::from_slice(simd, letters);
    let open = !((letters | 0x20).simd_eq(b'x') | letters.simd_eq(b'#')).to_bitmask();
    [open, open & !letters.simd_eq(b'.').to_bitmask()]
}
