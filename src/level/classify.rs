//! Sorts a row's letters into walls, floor and the rest, 64 at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// Appends the row's open cells to `open`, and the columns that are neither wall nor `.` to `others`.
pub fn classify(cpu: Level, row: &[u8], open: &mut Vec<u64>, others: &mut Vec<usize>) {
    dispatch!(cpu, simd => classify_with(simd, row, open, others));
}

#[inline(always)]
fn classify_with<S: Simd>(simd: S, row: &[u8], open: &mut Vec<u64>, others: &mut Vec<usize>) {
    let (whole, rest) = row.as_chunks::<64>();
    for (word, letters) in whole.iter().enumerate() {
        record(sort(simd, letters), word, open, others);
    }
    if rest.is_empty() {
        return;
    }
    let masks = match row.last_chunk() {
        // Reading the last 64 letters again is faster than padding the rest.
        Some(letters) => sort(simd, letters).map(|mask| mask >> (64 - rest.len())),
        None => {
            let mut padded = [b'#'; 64];
            padded[..rest.len()].copy_from_slice(rest);
            sort(simd, &padded)
        }
    };
    record(masks, whole.len(), open, others);
}

/// A bit for each letter that is not a wall, and a bit for each of those that is not `.` either.
#[inline(always)]
fn sort<S: Simd>(simd: S, letters: &[u8; 64]) -> [u64; 2] {
    let letters = u8x64::from_slice(simd, letters);
    let open = !((letters | 0x20).simd_eq(b'x') | letters.simd_eq(b'#')).to_bitmask();
    [open, open & !letters.simd_eq(b'.').to_bitmask()]
}

#[inline(always)]
fn record([cells, mut unusual]: [u64; 2], word: usize, open: &mut Vec<u64>, others: &mut Vec<usize>) {
    open.push(cells);
    while unusual != 0 {
        others.push(word * 64 + unusual.trailing_zeros() as usize);
        unusual &= unusual - 1;
    }
}
