//! How far any cell is from the nearest of some ghosts.

use std::cmp::Ordering;
use std::sync::Arc;

use arrayvec::ArrayVec;

use crate::level::blocks::{BLOCK, slide, step};
use crate::level::{Cell, Cluster, Direction, Ghosts, Size};

/// Up to this many ghosts, trying each is faster than any index.
const FEW: usize = 6;

/// The greatest distance within a block.
const ACROSS: u32 = 2 * (BLOCK as u32 - 1);

/// For each cell of a block and each radius, the block's cells within that radius of it.
static DIAMONDS: [[u64; ACROSS as usize + 1]; 64] = {
    let mut diamonds = [[0; ACROSS as usize + 1]; 64];
    let mut pair: usize = 0;
    while pair < 64 * 64 {
        let (centre, cell) = (pair / 64, pair % 64);
        let mut radius = (centre / 8).abs_diff(cell / 8) + (centre % 8).abs_diff(cell % 8);
        while radius <= ACROSS as usize {
            diamonds[centre][radius] |= 1 << cell;
            radius += 1;
        }
        pair += 1;
    }
    diamonds
};

/// The cells within `radius` of `centre` in the block whose top left is `corner`: a byte a row, from the lowest.
#[inline]
pub fn diamond(corner: Cell, centre: Cell, radius: u32) -> u64 {
    let nearest = Cell {
        row: centre.row.max(corner.row).min(corner.row + 7),
        col: centre.col.max(corner.col).min(corner.col + 7),
    };
    let left = radius.checked_sub(centre.distance(nearest));
    left.map_or(0, |left| DIAMONDS[usize::from(nearest.row % 8 * 8 + nearest.col % 8)][left.min(ACROSS) as usize])
}

/// Answers distance questions in a time that does not grow with the number of ghosts.
#[derive(Clone, Debug, Default)]
pub struct Distances {
    ghosts: Arc<Ghosts>,
    /// The same, if they are few. Otherwise there is an index.
    few: ArrayVec<Cell, FEW>,
    index: Option<Arc<Index>>,
}

/// A shortest way from a ghost to a cell passes a corner of the cell's block, unless the ghost
/// shares a row or a column with that block. So corners, rows and columns are all that is kept.
#[derive(Clone, Debug)]
struct Index {
    /// The distance of every cell whose row and column are multiples of [`BLOCK`].
    corners: Vec<u16>,
    corners_a_row: usize,
    rows: Bands,
    cols: Bands,
}

/// The numbers of the clusters in each row of blocks, or in each column of them, in order along it.
#[derive(Clone, Debug)]
struct Bands {
    starts: Vec<u32>,
    numbers: Vec<u32>,
    /// The direction of that order.
    along: Direction,
}

impl Distances {
    /// The distance of every cell when there is no ghost.
    pub const NEVER: u32 = u16::MAX as u32;

    pub fn new(size: Size, ghosts: Arc<Ghosts>) -> Self {
        if ghosts.len() <= FEW {
            let few = ghosts.clusters().iter().flat_map(|cluster| cluster.cells_of(cluster.bits())).collect();
            return Self { ghosts, few, index: None };
        }
        let index = Arc::new(Index::new(size, ghosts.clusters()));
        Self { ghosts, few: ArrayVec::new(), index: Some(index) }
    }

    pub fn ghosts(&self) -> &Ghosts {
        &self.ghosts
    }

    /// Every ghost, if they are few.
    pub fn few(&self) -> Option<&[Cell]> {
        self.index.is_none().then_some(&self.few)
    }

    pub fn distance(&self, cell: Cell) -> u32 {
        let mut nearest = Self::NEVER;
        self.sources(cell.block_corner(), |source, far| nearest = nearest.min(far + source.distance(cell)));
        nearest
    }

    /// The cells within `radius` of a ghost in the block whose top left is `corner`, as [`diamond`] gives them.
    #[inline]
    pub fn block(&self, corner: Cell, radius: u32) -> u64 {
        if self.index.as_ref().is_some_and(|index| index.corner(corner) > radius + ACROSS) {
            return 0;
        }
        let mut haunted = 0;
        self.sources(corner, |source, far| {
            if let Some(left) = radius.checked_sub(far) {
                haunted |= diamond(corner, source, left);
            }
        });
        haunted
    }

    /// The distance of a block's top left cell, which is quicker to find than another's.
    #[inline]
    pub fn of_corner(&self, corner: Cell) -> u32 {
        match &self.index {
            Some(index) => index.corner(corner),
            None => self.few.iter().map(|ghost| ghost.distance(corner)).fold(Self::NEVER, u32::min),
        }
    }

    /// A distance that no cell is under in the block whose top left is `corner`.
    pub fn lower_bound(&self, corner: Cell) -> u32 {
        self.of_corner(corner).saturating_sub(ACROSS)
    }

    /// Every cell's distance, in reading order.
    pub fn field(size: Size, ghosts: &[Cell]) -> Vec<u16> {
        let mut field = vec![Self::NEVER as u16; size.area()];
        for &ghost in ghosts {
            field[size.index(ghost)] = 0;
        }
        if !ghosts.is_empty() {
            relax(&mut field, size.width, 1);
        }
        field
    }

    /// Visits cells, each with its own distance, that give every distance in the block.
    #[inline]
    fn sources(&self, corner: Cell, mut visit: impl FnMut(Cell, u32)) {
        match &self.index {
            None => self.few.iter().for_each(|&ghost| visit(ghost, 0)),
            Some(index) => index.sources(self.ghosts.clusters(), corner, visit),
        }
    }
}

impl Index {
    fn new(size: Size, clusters: &[Cluster]) -> Self {
        let blocks = Size::new(size.width.div_ceil(BLOCK), size.height.div_ceil(BLOCK));
        let corners_a_row = blocks.width + 1;
        let mut corners = vec![Distances::NEVER as u16; corners_a_row * (blocks.height + 1)];
        for &cluster in clusters {
            for (rows, vertical) in [(0, Direction::Up), (1, Direction::Down)] {
                for (cols, horizontal) in [(0, Direction::Left), (1, Direction::Right)] {
                    let corner = Cell { row: cluster.corner.row + 8 * rows, col: cluster.corner.col + 8 * cols };
                    let outermost = foremost(foremost(cluster.bits(), vertical), horizontal);
                    let slot = &mut corners[usize::from(corner.row / 8) * corners_a_row + usize::from(corner.col / 8)];
                    *slot =
                        cluster.cells_of(outermost).map(|ghost| ghost.distance(corner) as u16).fold(*slot, u16::min);
                }
            }
        }
        relax(&mut corners, corners_a_row, BLOCK as u16);
        let rows = Bands::new(blocks.height, clusters, Direction::Right);
        let cols = Bands::new(blocks.width, clusters, Direction::Down);

        Self { corners, corners_a_row, rows, cols }
    }

    fn corner(&self, cell: Cell) -> u32 {
        self.corners[usize::from(cell.row / 8) * self.corners_a_row + usize::from(cell.col / 8)].into()
    }

    #[inline(never)]
    fn sources(&self, clusters: &[Cluster], corner: Cell, mut visit: impl FnMut(Cell, u32)) {
        for (rows, cols) in [(0, 0), (0, 8), (8, 0), (8, 8)] {
            let cell = Cell { row: corner.row + rows, col: corner.col + cols };
            visit(cell, self.corner(cell));
        }
        self.rows.near(clusters, corner, |ghost| visit(ghost, 0));
        self.cols.near(clusters, corner, |ghost| visit(ghost, 0));
    }
}

impl Bands {
    fn new(count: usize, clusters: &[Cluster], along: Direction) -> Self {
        let mut bands = Self { starts: vec![0; count + 1], numbers: vec![0; clusters.len()], along };
        for cluster in clusters {
            let (band, _) = bands.split(cluster.corner);
            bands.starts[band] += 1;
        }
        for band in 0..count {
            bands.starts[band + 1] += bands.starts[band];
        }
        for (number, cluster) in clusters.iter().enumerate().rev() {
            let (band, _) = bands.split(cluster.corner);
            bands.starts[band] -= 1;
            bands.numbers[bands.starts[band] as usize] = number as u32;
        }
        bands
    }

    /// The band that a cell is in, and how far along it.
    fn split(&self, cell: Cell) -> (usize, u16) {
        let (across, along) = if self.along == Direction::Right { (cell.row, cell.col) } else { (cell.col, cell.row) };
        (usize::from(across) / BLOCK, along)
    }

    /// Visits, in a block's band, the ghosts inside it and any that can be the nearest on either side.
    fn near(&self, clusters: &[Cluster], corner: Cell, mut visit: impl FnMut(Cell)) {
        /// A fourth cluster is over [`ACROSS`] farther than the first.
        const NEAREST: usize = 3;

        let (band, place) = self.split(corner);
        let numbers = &self.numbers[self.starts[band] as usize..self.starts[band + 1] as usize];
        let own = numbers.partition_point(|&number| self.split(clusters[number as usize].corner).1 < place);
        for &number in &numbers[own.saturating_sub(NEAREST)..numbers.len().min(own + 1 + NEAREST)] {
            let cluster = clusters[number as usize];
            let facing = match self.split(cluster.corner).1.cmp(&place) {
                Ordering::Less => foremost(cluster.bits(), self.along),
                Ordering::Equal => cluster.bits(),
                Ordering::Greater => foremost(cluster.bits(), self.along.opposite()),
            };
            cluster.cells_of(facing).for_each(&mut visit);
        }
    }
}

/// Those of a block's cells that have none of the others straight ahead of them.
fn foremost(bits: u64, ahead: Direction) -> u64 {
    let behind = ahead.opposite();
    bits & !slide(step(bits, behind), behind, u64::MAX)
}

/// Lowers each value of a grid to its cheapest Manhattan way from any other, at `cost` a step.
fn relax(grid: &mut [u16], width: usize, cost: u16) {
    let lower = |value: &mut u16, neighbour: u16| *value = (*value).min(neighbour.saturating_add(cost));
    for row in grid.chunks_mut(width).filter(|row| row.iter().any(|&value| value != u16::MAX)) {
        let mut left = u16::MAX;
        for value in row.iter_mut() {
            lower(value, left);
            left = *value;
        }
        let mut right = u16::MAX;
        for value in row.iter_mut().rev() {
            lower(value, right);
            right = *value;
        }
    }
    let height = grid.len() / width;
    for row in 1..height {
        let (above, rest) = grid[(row - 1) * width..].split_at_mut(width);
        for (value, &above) in rest.iter_mut().zip(&*above) {
            lower(value, above);
        }
    }
    for row in (1..height).rev() {
        let (values, below) = grid[(row - 1) * width..].split_at_mut(width);
        for (value, &below) in values.iter_mut().zip(&*below) {
            lower(value, below);
        }
    }
}
