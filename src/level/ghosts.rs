//! Where a board's ghosts start. They are kept by blocks, so that a board full of them takes little more than its walls.

use super::Cell;
use super::blocks::{BLOCK, ones};

/// The ghosts of one block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cluster {
    /// The block's top left cell.
    pub corner: Cell,
    /// As a `u64` they would pad this by a third.
    rows: [u8; BLOCK],
}

impl Cluster {
    pub fn bits(self) -> u64 {
        u64::from_le_bytes(self.rows)
    }

    /// Those of the block's cells that are in `bits`.
    pub fn cells_of(self, bits: u64) -> impl Iterator<Item = Cell> {
        let Cell { row, col } = self.corner;
        ones(bits).map(move |bit| Cell { row: row + (bit / BLOCK) as u16, col: col + (bit % BLOCK) as u16 })
    }
}

/// A set of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ghosts {
    /// In reading order, and none is empty.
    clusters: Vec<Cluster>,
    count: usize,
}

impl Ghosts {
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn clusters(&self) -> &[Cluster] {
        &self.clusters
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let found = self.clusters.binary_search_by_key(&cell.block_corner(), |cluster| cluster.corner);
        found.is_ok_and(|index| self.clusters[index].rows[usize::from(cell.row) % BLOCK] >> (cell.col % 8) & 1 != 0)
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        let bands = self.clusters.chunk_by(|a, b| a.corner.row == b.corner.row);
        bands.flat_map(|band| {
            (0..BLOCK).flat_map(move |line| {
                band.iter().flat_map(move |cluster| cluster.cells_of(cluster.bits() & 0xff << (BLOCK * line)))
            })
        })
    }

    /// Any one of them.
    pub fn any(&self) -> Option<Cell> {
        self.clusters.first().and_then(|cluster| cluster.cells_of(cluster.bits()).next())
    }
}

/// Gathers ghosts that come in reading order.
#[derive(Default)]
pub(super) struct Gathering {
    ghosts: Ghosts,
    /// Where the latest row of blocks begins. From there on, a block has a cluster for each of its rows.
    band: usize,
}

impl Gathering {
    #[inline]
    pub fn push(&mut self, cell: Cell) {
        let (corner, line, bit) = (cell.block_corner(), usize::from(cell.row) % BLOCK, 1 << (cell.col % 8));
        self.ghosts.count += 1;
        match self.ghosts.clusters.last_mut() {
            Some(last) if last.corner == corner => return last.rows[line] |= bit,
            Some(last) if last.corner.row != corner.row => self.end_band(),
            _ => {}
        }
        let mut rows = [0; BLOCK];
        rows[line] = bit;
        self.ghosts.clusters.push(Cluster { corner, rows });
    }

    fn end_band(&mut self) {
        let clusters = &mut self.ghosts.clusters;
        clusters[self.band..].sort_by_key(|cluster| cluster.corner);
        let mut kept = self.band;
        for index in self.band..clusters.len() {
            let cluster = clusters[index];
            match clusters[self.band..kept].last_mut() {
                Some(last) if last.corner == cluster.corner => last.rows = (last.bits() | cluster.bits()).to_le_bytes(),
                _ => {
                    clusters[kept] = cluster;
                    kept += 1;
                }
            }
        }
        clusters.truncate(kept);
        self.band = kept;
    }

    pub fn finish(mut self) -> Ghosts {
        self.end_band();
        self.ghosts
    }
}

/// The cells must come in reading order.
impl FromIterator<Cell> for Ghosts {
    fn from_iter<Cells: IntoIterator<Item = Cell>>(cells: Cells) -> Self {
        let mut gathering = Gathering::default();
        cells.into_iter().for_each(|cell| gathering.push(cell));
        gathering.finish()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::level::Size;
    use crate::solver::tests::boards;

    #[test]
    fn any_cells_come_back_as_they_went_in_and_take_one_cluster_a_block() {
        let (rng, size) = (&mut boards::rng(73), Size::new(37, 29));
        for percent in [0, 1, 10, 50, 100] {
            let cells: Vec<_> = size.cells().filter(|_| rng.random_ratio(percent, 100)).collect();
            let ghosts: Ghosts = cells.iter().copied().collect();
            assert_eq!((ghosts.len(), ghosts.iter().collect()), (cells.len(), cells.clone()));
            assert!(size.cells().all(|cell| ghosts.contains(cell) == cells.contains(&cell)));
            let corners: std::collections::BTreeSet<_> = cells.iter().map(|cell| cell.block_corner()).collect();
            assert!(ghosts.clusters().iter().map(|cluster| cluster.corner).eq(corners));
        }
    }
}
