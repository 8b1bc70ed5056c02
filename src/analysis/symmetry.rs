//! Recognises a level however it is turned or mirrored.

use crate::level::{Cell, Draft, Fingerprint, Kind, Level, Size};

/// One of the eight ways to lay a board down.
#[derive(Clone, Copy)]
struct Pose(u8);

impl Pose {
    fn size(self, size: Size) -> Size {
        if self.0 & 4 == 0 { size } else { Size::new(size.height, size.width) }
    }

    fn cell(self, size: Size, cell: Cell) -> Cell {
        let flip = |bit: u8, at: u16, side: usize| if self.0 & bit == 0 { at } else { side as u16 - 1 - at };
        let (row, col) = (flip(1, cell.row, size.height), flip(2, cell.col, size.width));
        if self.0 & 4 == 0 { Cell { row, col } } else { Cell { row: col, col: row } }
    }

    fn fingerprint(self, level: &Level, map: &Draft) -> Option<Fingerprint> {
        let size = level.size();
        let mut posed = Draft::filled(self.size(size), Kind::Floor);
        posed.rules = map.rules;
        size.cells().for_each(|cell| posed.set(self.cell(size, cell), map.get(cell)));
        posed.to_level().ok().map(|level| level.fingerprint())
    }
}

/// A fingerprint that all eight poses of a level share.
pub fn shape(level: &Level) -> Fingerprint {
    // The size and the two people nearly always single out one pose, so the others need not be built.
    let key = |pose: &Pose| (pose.size(level.size()), level.starts.map(|cell| pose.cell(level.size(), cell)));
    let poses = || (0..8).map(Pose);
    let (least, map) = (poses().map(|pose| key(&pose)).min(), Draft::from(level));
    let candidates = poses().filter(|pose| Some(key(pose)) == least);
    candidates.filter_map(|pose| pose.fingerprint(level, &map)).min().unwrap_or_else(|| level.fingerprint())
}
