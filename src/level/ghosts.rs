//! Where a board's ghosts start. They are kept by blocks, so that a board full of them takes no more than its walls.

use super::Cell;
use super::blocks::{BLOCK, ones};

/// The ghosts of one block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cluster {
    /// The block's top left cell.
    pub corner: Cell,
    pub bits: u64,
}

impl Cluster {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Cell { row, col } = self.corner;
        ones(self.bits).map(move |bit| Cell { row: row + (bit / BLOCK) as u16, col: col + (bit % BLOCK) as u16 })
    }
}

/// How many blocks of a row are given memory at once.
const STRETCH: usize = 32;

/// A row of blocks, as far as its last ghost. A stretch that has none is not kept.
type Band = Vec<Option<Box<[u64; STRETCH]>>>;

/// A set of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ghosts {
    /// As far as the last with a ghost.
    bands: Vec<Band>,
    count: usize,
}

impl Ghosts {
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        let (row, col) = (usize::from(cell.row) / BLOCK, usize::from(cell.col) / BLOCK);
        if self.bands.len() <= row {
            self.bands.resize(row + 1, Vec::new());
        }
        let band = &mut self.bands[row];
        if band.len() <= col / STRETCH {
            band.resize(col / STRETCH + 1, None);
        }
        let bits = &mut band[col / STRETCH].get_or_insert_default()[col % STRETCH];
        self.count += usize::from(*bits & cell.bit() == 0);
        *bits |= cell.bit();
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.cluster(cell).bits & cell.bit() != 0
    }

    /// The ghosts in the same block as this cell, which need not be on the board.
    #[inline]
    pub fn cluster(&self, cell: Cell) -> Cluster {
        let (row, col) = (usize::from(cell.row) / BLOCK, usize::from(cell.col) / BLOCK);
        let stretch = self.bands.get(row).and_then(|band| band.get(col / STRETCH)?.as_ref());
        Cluster { corner: cell.block_corner(), bits: stretch.map_or(0, |stretch| stretch[col % STRETCH]) }
    }

    /// Each block that has a ghost.
    pub fn clusters(&self) -> impl Iterator<Item = Cluster> {
        (0..self.bands.len()).flat_map(|row| self.clusters_in_band(row))
    }

    fn clusters_in_band(&self, row: usize) -> impl Iterator<Item = Cluster> {
        let stretches = self.bands[row].iter().enumerate();
        let kept = stretches.filter_map(|(number, stretch)| Some((number * STRETCH, stretch.as_deref()?)));
        let haunted = kept.flat_map(|(first, stretch)| (first..).zip(stretch)).filter(|&(_, &bits)| bits != 0);
        haunted.map(move |(col, &bits)| Cluster { corner: Cell::new(row * BLOCK, col * BLOCK), bits })
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        (0..self.bands.len() * BLOCK).flat_map(|row| {
            let line = 0xff << (row % BLOCK * BLOCK);
            let clusters = self.clusters_in_band(row / BLOCK);
            clusters.flat_map(move |cluster| Cluster { bits: cluster.bits & line, ..cluster }.cells())
        })
    }
}

impl FromIterator<Cell> for Ghosts {
    fn from_iter<Cells: IntoIterator<Item = Cell>>(cells: Cells) -> Self {
        let mut ghosts = Self::default();
        for cell in cells {
            ghosts.insert(cell);
        }
        ghosts
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::level::Size;
    use crate::solver::tests::boards;

    #[test]
    fn any_cells_come_back_in_reading_order_and_once_each() {
        let (rng, size) = (&mut boards::rng(73), Size::new(1100, 29));
        for in_a_thousand in [0, 1, 100, 500, 1000] {
            let cells: Vec<_> = size.cells().filter(|_| rng.random_ratio(in_a_thousand, 1000)).collect();
            let ghosts: Ghosts = cells.iter().rev().chain(&cells).copied().collect();
            assert_eq!(ghosts, cells.iter().copied().collect());
            assert_eq!((ghosts.len(), ghosts.iter().collect()), (cells.len(), cells.clone()));
            assert!(size.cells().all(|cell| ghosts.contains(cell) == cells.binary_search(&cell).is_ok()));
            let corners: std::collections::BTreeSet<_> = cells.iter().map(|cell| cell.block_corner()).collect();
            assert!(ghosts.clusters().map(|cluster| cluster.corner).eq(corners));
        }
    }
}
