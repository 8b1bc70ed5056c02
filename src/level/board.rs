//! A board: its walls as blocks of bits, and lists of the few cells that are special.

use std::sync::Arc;

use super::blocks::{BLOCK, Grid, ones};
use super::{Cell, Ghosts, Kind, Lock, Size};

/// The fixed part of a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) size: Size,
    pub(super) grid: Grid,
    pub(super) open: Vec<u64>,
    pub(super) ghosts: Arc<Ghosts>,
    /// Plates, doors, sleepers and creaky boards, in reading order.
    pub(super) fixtures: Vec<(Cell, Kind)>,
    has_doors: bool,
    sleepers: Vec<Cell>,
}

/// The numbers of those sleepers that are nearest to a cell.
pub fn nearest_sleepers(sleepers: &[Cell], cell: Cell) -> impl Iterator<Item = usize> {
    let least = sleepers.iter().map(|sleeper| sleeper.distance(cell)).min();
    (0..sleepers.len()).filter(move |&number| Some(sleepers[number].distance(cell)) == least)
}

impl Board {
    pub(super) fn new(size: Size, grid: Grid, open: Vec<u64>, ghosts: Ghosts, fixtures: Vec<(Cell, Kind)>) -> Self {
        let mut board =
            Self { size, grid, open, ghosts: ghosts.into(), fixtures, has_doors: false, sleepers: Vec::new() };
        board.take_stock();
        board
    }

    fn take_stock(&mut self) {
        self.has_doors = self.fixtures.iter().any(|(_, kind)| matches!(kind, Kind::Door(_)));
        self.sleepers =
            self.fixtures.iter().filter(|&&(_, kind)| kind == Kind::Sleeper).map(|&(cell, _)| cell).collect();
    }
    pub fn size(&self) -> Size {
        self.size
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The cells that are not walls, for each block of the [`Self::grid`].
    pub fn open(&self) -> &[u64] {
        &self.open
    }

    /// Whether the cell is on the board and not a wall.
    pub fn is_open(&self, cell: Cell) -> bool {
        let patch = self.grid.patch(cell);
        self.size.contains(cell) && self.open[patch.block as usize] & patch.bits != 0
    }

    /// The cells that are not walls in reading order, 64 a word from the lowest bit. Each row starts a new word.
    pub(super) fn open_words(&self) -> impl Iterator<Item = u64> {
        (0..self.size.height).flat_map(move |row| {
            let blocks = &self.open[self.grid.block(row / BLOCK, 0) as usize..][..self.grid.size.width];
            let byte_of = move |block: u64| (block >> (row % BLOCK * 8)) & 0xff;
            let append = move |word: u64, block: &u64| (word << 8) | byte_of(*block);
            blocks.chunks(8).map(move |blocks| blocks.iter().rfold(0, append))
        })
    }

    /// In reading order.
    pub fn walls(&self) -> impl Iterator<Item = Cell> {
        let (width, words) = (self.size.width, self.size.width.div_ceil(64));
        self.open_words().enumerate().flat_map(move |(word, open)| {
            let (row, first) = (word / words, word % words * 64);
            ones(!open)
                .map(move |bit| first + bit)
                .take_while(move |&col| col < width)
                .map(move |col| Cell::new(row, col))
        })
    }

    /// Where the ghosts start.
    pub fn ghosts(&self) -> &Ghosts {
        &self.ghosts
    }

    pub fn shared_ghosts(&self) -> Arc<Ghosts> {
        self.ghosts.clone()
    }

    /// Every plate, door, sleeper and creaky board, in reading order.
    pub fn fixtures(&self) -> &[(Cell, Kind)] {
        &self.fixtures
    }

    pub fn has_doors(&self) -> bool {
        self.has_doors
    }

    /// In reading order, which numbers them.
    pub fn sleepers(&self) -> &[Cell] {
        &self.sleepers
    }

    /// Whether what one person does can matter to the other.
    pub fn ties_people(&self) -> bool {
        self.has_doors || !self.sleepers.is_empty()
    }

    /// The numbers of a creaky board's sleepers. Any other cell has none.
    pub fn sleepers_of(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let is_creaky = !self.sleepers.is_empty() && self.fixture(cell) == Some(Kind::Creak);
        nearest_sleepers(if is_creaky { &self.sleepers } else { &[] }, cell)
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

    pub(super) fn fixture(&self, cell: Cell) -> Option<Kind> {
        let found = self.fixtures.binary_search_by_key(&cell, |&(at, _)| at).ok()?;
        Some(self.fixtures[found].1)
    }

    /// Turns the fixtures that `pick` picks into walls.
    pub fn wall_up(&mut self, pick: impl Fn(Cell, Kind) -> bool) {
        for (cell, _) in self.fixtures.extract_if(.., |&mut (cell, kind)| pick(cell, kind)) {
            let patch = self.grid.patch(cell);
            self.open[patch.block as usize] &= !patch.bits;
        }
        self.take_stock();
    }

    /// Turns the ghosts and fixtures that `remove` picks into floor.
    pub fn clear(&mut self, remove: impl Fn(Cell, Kind) -> bool) {
        self.ghosts = Arc::new(self.ghosts.iter().filter(|&cell| !remove(cell, Kind::Ghost)).collect());
        self.fixtures.retain(|&(cell, kind)| !remove(cell, kind));
        self.take_stock();
    }
}
