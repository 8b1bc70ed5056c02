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

/// A set of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ghosts {
    /// The rows of blocks, as far as the last with a ghost. Each ends at its own last ghost.
    bands: Vec<Vec<u64>>,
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
        if band.len() <= col {
            band.resize(col + 1, 0);
        }
        self.count += usize::from(band[col] & cell.bit() == 0);
        band[col] |= cell.bit();
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.cluster(cell).bits & cell.bit() != 0
    }

    /// The ghosts in the same block as this cell, which need not be on the board.
    #[inline]
    pub fn cluster(&self, cell: Cell) -> Cluster {
        let band = self.bands.get(usize::from(cell.row) / BLOCK);
        let bits = band.and_then(|band| band.get(usize::from(cell.col) / BLOCK));
        Cluster { corner: cell.block_corner(), bits: bits.copied().unwrap_or(0) }
    }

    /// Each block that has a ghost.
    pub fn clusters(&self) -> impl Iterator<Item = Cluster> {
        (0..self.bands.len()).flat_map(|row| self.clusters_in_band(row))
    }

    fn clusters_in_band(&self, row: usize) -> impl Iterator<Item = Cluster> {
        let haunted = self.bands[row].iter().enumerate().filter(|&(_, &bits)| bits != 0);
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
        let (rng, size) = (&mut boards::rng(73), Size::new(37, 29));
        for percent in [0, 1, 10, 50, 100] {
            let cells: Vec<_> = size.cells().filter(|_| rng.random_ratio(percent, 100)).collect();
            let ghosts: Ghosts = cells.iter().rev().chain(&cells).copied().collect();
            assert_eq!(ghosts, cells.iter().copied().collect());
            assert_eq!((ghosts.len(), ghosts.iter().collect()), (cells.len(), cells.clone()));
            assert!(size.cells().all(|cell| ghosts.contains(cell) == cells.contains(&cell)));
            let corners: std::collections::BTreeSet<_> = cells.iter().map(|cell| cell.block_corner()).collect();
            assert!(ghosts.clusters().map(|cluster| cluster.corner).eq(corners));
        }
    }
}
