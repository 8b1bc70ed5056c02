//! How a board becomes a grid of squares to draw, with a rim of wall round it.

use super::CHUNK;
use crate::level::{Cell, Purpose, Size};

/// How much of the rim shows, in cells.
pub const RIM: f32 = 0.5;

/// How cells are drawn at some scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// As tiles of this many pixels.
    Tiles(u32),
    /// As flat colours, one for each square of this many cells a side.
    Colours(usize),
}

impl Detail {
    /// The smallest cell, in pixels, that shows tiles.
    pub const SMALLEST_TILE: f32 = 7.0;

    pub fn at(pixels_a_cell: f32) -> Self {
        if pixels_a_cell >= Self::SMALLEST_TILE {
            Self::Tiles(pixels_a_cell as u32)
        } else {
            // A power of two, so that squares never straddle chunks.
            Self::Colours(((1.0 / pixels_a_cell).ceil() as usize).next_power_of_two().min(CHUNK))
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    board: Size,
    pub has_tiles: bool,
    /// Cells a square's side.
    pub cells: usize,
    /// How many squares there are beyond each edge of the board: 1 or 0.
    pub rim: usize,
}

impl Layout {
    pub fn new(board: Size, detail: Detail) -> Self {
        match detail {
            Detail::Tiles(_) => {
                // Some graphics adapters take no texture that is wider than the widest board.
                let has_room = board.longest_side() + 2 <= Purpose::Drawing.side();
                Self { board, has_tiles: true, cells: 1, rim: has_room.into() }
            }
            Detail::Colours(cells) => Self { board, has_tiles: false, cells, rim: 0 },
        }
    }

    /// In squares.
    pub fn size(self) -> Size {
        self.squares_for(Cell::default(), self.board).1
    }

    /// The first square and the size of what shows a rectangle of cells, with any rim beside it.
    pub fn squares_for(self, corner: Cell, size: Size) -> (Cell, Size) {
        let along = |first: usize, length: usize, whole: usize| {
            let start = if first == 0 { 0 } else { first / self.cells + self.rim };
            let rim_after = if first + length == whole { self.rim } else { 0 };
            (start, (first + length).div_ceil(self.cells) + self.rim + rim_after - start)
        };
        let (row, height) = along(corner.row.into(), size.height, self.board.height);
        let (col, width) = along(corner.col.into(), size.width, self.board.width);
        (Cell::new(row, col), Size::new(width, height))
    }

    /// The first cell that a square shows. On the rim, it is one that the board does not contain.
    pub fn cell(self, square: Cell) -> Cell {
        let along = |at: u16| (usize::from(at) * self.cells).wrapping_sub(self.rim);
        Cell::new(along(square.row), along(square.col))
    }
}

/// How many cells apart a ruler's numbers are, on cells of this size. A number takes about 26.
pub fn ruler_step(cell: f32) -> u16 {
    [1, 2, 5, 10, 20, 50, 100, 200, 500].into_iter().find(|&every| f32::from(every) * cell >= 26.0).unwrap_or(1000)
}
