//! A board: a bit plane of walls, and lists of the few cells that are special.

use super::{Cell, Kind, Lock, Size};

/// The fixed part of a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub(super) size: Size,
    /// A set bit for each cell that is not a wall. Each row starts a new word.
    pub(super) open: Vec<u64>,
    /// In reading order.
    pub(super) ghosts: Vec<Cell>,
    /// Plates and doors, in reading order.
    pub(super) fixtures: Vec<(Cell, Kind)>,
    pub(super) has_doors: bool,
}

impl Board {
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells that are not walls in those of these rows that exist, 64 a word from the lowest bit.
    pub fn open_rows(&self, rows: std::ops::Range<usize>) -> &[u64] {
        let words = self.size.width.div_ceil(64);
        &self.open[rows.start * words..rows.end.min(self.size.height) * words]
    }

    /// Whether the cell is on the board and not a wall.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.size.contains(cell)
            && self.open_rows(cell.row.into()..self.size.height)[usize::from(cell.col / 64)] >> (cell.col % 64) & 1 == 1
    }

    /// In reading order.
    pub fn walls(&self) -> impl Iterator<Item = Cell> {
        let (width, words) = (self.size.width, self.size.width.div_ceil(64));
        self.open.iter().enumerate().flat_map(move |(word, open)| {
            let (row, first) = (word / words, word % words * 64);
            let walls = std::iter::successors(Some(!open), |walls| Some(walls & walls.wrapping_sub(1)))
                .take_while(|&walls| walls != 0);
            walls
                .map(move |walls| first + walls.trailing_zeros() as usize)
                .take_while(move |&col| col < width)
                .map(move |col| Cell::new(row, col))
        })
    }

    /// Where the ghosts start, in reading order.
    pub fn ghosts(&self) -> &[Cell] {
        &self.ghosts
    }

    /// Every plate and door, in reading order.
    pub fn fixtures(&self) -> &[(Cell, Kind)] {
        &self.fixtures
    }

    pub fn has_doors(&self) -> bool {
        self.has_doors
    }

    pub fn plate(&self, cell: Cell) -> Option<Lock> {
        match self.fixture(cell) {
            Some(Kind::Plate(lock)) => Some(lock),
            _ => None,
        }
    }

    pub fn door(&self, cell: Cell) -> Option<Lock> {
        match self.fixture(cell) {
            Some(Kind::Door(lock)) => Some(lock),
            _ => None,
        }
    }

    fn fixture(&self, cell: Cell) -> Option<Kind> {
        let found = self.fixtures.binary_search_by_key(&cell, |&(at, _)| at).ok()?;
        Some(self.fixtures[found].1)
    }

    pub fn wall_up_doors(&mut self) {
        let words = self.size.width.div_ceil(64);
        for (cell, _) in self.fixtures.extract_if(.., |(_, kind)| matches!(kind, Kind::Door(_))) {
            self.open[usize::from(cell.row) * words + usize::from(cell.col / 64)] &= !(1 << (cell.col % 64));
        }
        self.has_doors = false;
    }

    /// Turns the ghosts, plates and doors that `remove` picks into floor.
    pub fn clear(&mut self, remove: impl Fn(Cell, Kind) -> bool) {
        self.ghosts.retain(|&cell| !remove(cell, Kind::Ghost));
        self.fixtures.retain(|&(cell, kind)| !remove(cell, kind));
        self.has_doors = self.fixtures.iter().any(|(_, kind)| matches!(kind, Kind::Door(_)));
    }
}
