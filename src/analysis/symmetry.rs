//! Recognises a level however it is turned or mirrored.

use xxhash_rust::xxh3::xxh3_64;

use crate::level::{Cell, Kind, Level, Rules, Size};

/// What all eight poses of a level have in common, and no other level has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rules: Rules,
    frame: (Size, [Cell; 2]),
    /// The sum of a hash of each wall, ghost, plate and door with its place.
    contents: u64,
}

/// One of the eight ways to lay a board down.
#[derive(Clone, Copy)]
struct Pose {
    flips_rows: bool,
    flips_cols: bool,
    /// Whether rows then become columns.
    transposes: bool,
}

impl Pose {
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self { flips_rows: bits & 1 != 0, flips_cols: bits & 2 != 0, transposes: bits & 4 != 0 })
    }

    fn cell(self, size: Size, cell: Cell) -> Cell {
        let row = if self.flips_rows { size.height as u16 - 1 - cell.row } else { cell.row };
        let col = if self.flips_cols { size.width as u16 - 1 - cell.col } else { cell.col };
        if self.transposes { Cell { row: col, col: row } } else { Cell { row, col } }
    }

    /// The level's size and its people's cells in this pose.
    fn frame(self, level: &Level) -> (Size, [Cell; 2]) {
        let size = level.size();
        let posed = if self.transposes { Size::new(size.height, size.width) } else { size };
        (posed, level.starts.map(|cell| self.cell(size, cell)))
    }

    fn contents(self, level: &Level) -> u64 {
        let pieces = level.specials().filter(|(_, kind)| !matches!(kind, Kind::Start(..)));
        let hash = |(cell, kind): (Cell, Kind)| {
            let Cell { row, col } = self.cell(level.size(), cell);
            xxh3_64(&(u64::from(row) << 32 | u64::from(col) << 8 | u64::from(kind.letter())).to_le_bytes())
        };
        level.board.walls().map(|wall| (wall, Kind::Wall)).chain(pieces).map(hash).fold(0, u64::wrapping_add)
    }
}

pub fn shape(level: &Level) -> Shape {
    // The size and the two people nearly always single out one pose, so the others need not be read.

    let frame = Pose::all().map(|pose| pose.frame(level)).min().unwrap_or_default();
    let contents = Pose::all()
        .filter(|pose| pose.frame(level) == frame)
        .map(|pose| pose.contents(level))
        .min()
        .unwrap_or_default();
    Shape { rules: level.rules, frame, contents }
}
