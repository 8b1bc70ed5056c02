//! How far any cell is from the nearest of some ghosts.

use std::sync::Arc;

use crate::level::blocks::BLOCK;
use crate::level::{Cell, Size};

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
pub(super) fn diamond(corner: Cell, centre: Cell, radius: u32) -> u64 {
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
    /// In reading order.
    ghosts: Arc<Vec<Cell>>,
    /// Only for more than a few.
    index: Option<Arc<Index>>,
}

/// A shortest way from a ghost to a cell passes a corner of the cell's block, unless the ghost
/// shares a row or a column with that block. So corners, rows and columns are all that is kept.
#[derive(Clone, Debug)]
struct Index {
    /// The distance of every cell whose row and column are multiples of [`BLOCK`].
    corners: Vec<u16>,
    corners_a_row: usize,
    rows: Lanes,
    cols: Lanes,
}

/// The ghosts of each row, or of each column, in order along it.
#[derive(Clone, Debug)]
struct Lanes {
    starts: Vec<u32>,
    along: Vec<u16>,
}

impl Distances {
    /// The distance of every cell when there is no ghost.
    pub const NEVER: u32 = u16::MAX as u32;

    /// `ghosts` are in reading order.
    pub fn new(size: Size, ghosts: Arc<Vec<Cell>>) -> Self {
        let index = (ghosts.len() > FEW).then(|| Arc::new(Index::new(size, &ghosts)));
        Self { ghosts, index }
    }

    pub fn ghosts(&self) -> &[Cell] {
        &self.ghosts
    }

    pub fn distance(&self, cell: Cell) -> u32 {
        let mut nearest = Self::NEVER;
        let corner = Cell { row: cell.row & !7, col: cell.col & !7 };
        self.sources(corner, |source, far| nearest = nearest.min(far + source.distance(cell)));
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

    /// A distance that no cell is under in the block whose top left is `corner`.
    pub fn lower_bound(&self, corner: Cell) -> u32 {
        self.index.as_ref().map_or_else(|| self.distance(corner), |index| index.corner(corner)).saturating_sub(ACROSS)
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
            None => self.ghosts.iter().for_each(|&ghost| visit(ghost, 0)),
            Some(index) => index.sources(corner, visit),
        }
    }
}

impl Index {
    fn new(size: Size, ghosts: &[Cell]) -> Self {
        let blocks = Size::new(size.width.div_ceil(BLOCK), size.height.div_ceil(BLOCK));
        let corners_a_row = blocks.width + 1;
        let mut corners = vec![Distances::NEVER as u16; corners_a_row * (blocks.height + 1)];
        for ghost in ghosts {
            let first = usize::from(ghost.row / 8) * corners_a_row + usize::from(ghost.col / 8);
            let (up, left) = (ghost.row % 8, ghost.col % 8);
            for (offset, far) in [
                (0, up + left),
                (1, up + 8 - left),
                (corners_a_row, 8 - up + left),
                (corners_a_row + 1, 16 - up - left),
            ] {
                corners[first + offset] = corners[first + offset].min(far);
            }
        }
        relax(&mut corners, corners_a_row, BLOCK as u16);
        let rows = Lanes::new(blocks.height * BLOCK, ghosts, |ghost| (ghost.row, ghost.col));
        let cols = Lanes::new(blocks.width * BLOCK, ghosts, |ghost| (ghost.col, ghost.row));
        Self { corners, corners_a_row, rows, cols }
    }

    fn corner(&self, cell: Cell) -> u32 {
        self.corners[usize::from(cell.row / 8) * self.corners_a_row + usize::from(cell.col / 8)].into()
    }

    #[inline(never)]
    fn sources(&self, corner: Cell, mut visit: impl FnMut(Cell, u32)) {
        for (rows, cols) in [(0, 0), (0, 8), (8, 0), (8, 8)] {
            let cell = Cell { row: corner.row + rows, col: corner.col + cols };
            visit(cell, self.corner(cell));
        }
        self.rows.near(corner.row, corner.col, |row, col| visit(Cell { row, col }, 0));
        self.cols.near(corner.col, corner.row, |col, row| visit(Cell { row, col }, 0));
    }
}

impl Lanes {
    fn new(count: usize, ghosts: &[Cell], split: impl Fn(Cell) -> (u16, u16)) -> Self {
        let mut starts = vec![0; count + 1];
        for &ghost in ghosts {
            starts[usize::from(split(ghost).0)] += 1;
        }
        for lane in 0..count {
            starts[lane + 1] += starts[lane];
        }
        let mut along = vec![0; ghosts.len()];
        for (lane, place) in ghosts.iter().rev().map(|&ghost| split(ghost)) {
            starts[usize::from(lane)] -= 1;
            along[starts[usize::from(lane)] as usize] = place;
        }
        Self { starts, along }
    }

    /// Visits, in a block's lanes, the ghosts inside it and the nearest on each side.
    fn near(&self, first_lane: u16, from: u16, mut visit: impl FnMut(u16, u16)) {
        let starts = &self.starts[usize::from(first_lane)..][..=BLOCK];
        if starts[0] == starts[BLOCK] {
            return;
        }
        for (lane, range) in (first_lane..).zip(starts.windows(2)) {
            let along = &self.along[range[0] as usize..range[1] as usize];
            for &place in &along[along.partition_point(|&place| place < from).saturating_sub(1)..] {
                visit(lane, place);
                if place >= from + 7 {
                    break;
                }
            }
        }
    }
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
