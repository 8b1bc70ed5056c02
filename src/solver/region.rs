//! The part of a board that a search looks at. The rest counts as wall.

use std::ops::Range;

use crate::level::{Cell, Size};
use crate::rules::BLOCK;

/// The least that the scout's band reaches on each side of the straight line, in cells.
const BAND: i32 = 32;

#[derive(Clone, Copy, Debug)]
pub enum Region {
    Everywhere,
    /// A narrow band along the straight line between the two people.
    Band,
    /// Within `margin` steps of the rectangle that the two people span.
    Around {
        margin: u32,
    },
}

impl Region {
    /// On a board not much wider than the band, a scout would only repeat the search.
    pub fn is_worth_scouting(size: Size) -> bool {
        size.width.min(size.height) >= 4 * BAND as usize
    }

    /// The columns of blocks that cover the region in one row of blocks, on a board `width` blocks wide.
    pub fn columns(self, people: [Cell; 2], row: usize, width: usize) -> Range<usize> {
        let [upper, lower] =
            [people[0].min(people[1]), people[0].max(people[1])].map(|cell| (i32::from(cell.row), i32::from(cell.col)));
        let (top, bottom) = ((row * BLOCK) as i32, (row * BLOCK + BLOCK - 1) as i32);
        let beyond = (upper.0 - bottom).max(top - lower.0).max(0);
        // A longer band is wider, since it has more chances to be blocked.
        let band = BAND.max(people[0].distance(people[1]) as i32 / 80);
        let (ends, margin) = match self {
            Self::Everywhere => return 0..width,
            Self::Around { margin } => ([upper.1, lower.1], margin as i32 - beyond),
            Self::Band if upper.0 == lower.0 => ([upper.1, lower.1], band - beyond),
            Self::Band => {
                let on_line = |row: i32| {
                    upper.1 + (lower.1 - upper.1) * (row.clamp(upper.0, lower.0) - upper.0) / (lower.0 - upper.0)
                };
                ([on_line(top - band / 2), on_line(bottom + band / 2)], band - beyond)
            }
        };
        if margin < 0 {
            return 0..0;
        }
        let (left, right) = (ends[0].min(ends[1]) - margin, ends[0].max(ends[1]) + margin);
        left.max(0) as usize / BLOCK..(right as usize / BLOCK + 1).min(width)
    }
}
