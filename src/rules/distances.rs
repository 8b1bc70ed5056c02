//! How far any cell is from the nearest of some ghosts.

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
/// shares a row or a column with that block. The corners also tell where to look for such a ghost.
#[derive(Clone, Debug)]
struct Index {
    /// The distance of every cell whose row and column are multiples of [`BLOCK`].
    corners: Vec<u16>,
    corners_a_row: usize,
}

impl Distances {
    /// The distance of every cell when there is no ghost.
    pub const NEVER: u32 = u16::MAX as u32;

    pub fn new(size: Size, ghosts: Arc<Ghosts>) -> Self {
        if ghosts.len() <= FEW {
            let few = ghosts.clusters().flat_map(Cluster::cells).collect();
            return Self { ghosts, few, index: None };
        }
        let index = Arc::new(Index::new(size, &ghosts));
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
            Some(index) => index.sources(&self.ghosts, corner, visit),
        }
    }
}

impl Index {
    fn new(size: Size, ghosts: &Ghosts) -> Self {
        let blocks = Size::new(size.width.div_ceil(BLOCK), size.height.div_ceil(BLOCK));
        let corners_a_row = blocks.width + 1;
        let mut corners = vec![Distances::NEVER as u16; corners_a_row * (blocks.height + 1)];
        for cluster in ghosts.clusters() {
            for (rows, vertical) in [(0, Direction::Up), (1, Direction::Down)] {
                for (cols, horizontal) in [(0, Direction::Left), (1, Direction::Right)] {
                    let corner = Cell { row: cluster.corner.row + 8 * rows, col: cluster.corner.col + 8 * cols };
                    let outermost = foremost(foremost(cluster, vertical), horizontal);
                    let slot = &mut corners[usize::from(corner.row / 8) * corners_a_row + usize::from(corner.col / 8)];
                    *slot = outermost.cells().map(|ghost| ghost.distance(corner) as u16).fold(*slot, u16::min);
                }
            }
        }
        relax(&mut corners, corners_a_row, BLOCK as u16);
        Self { corners, corners_a_row }
    }

    fn corner(&self, cell: Cell) -> u32 {
        self.corners[usize::from(cell.row / 8) * self.corners_a_row + usize::from(cell.col / 8)].into()
    }

    #[inline(never)]
    fn sources(&self, ghosts: &Ghosts, corner: Cell, mut visit: impl FnMut(Cell, u32)) {
        let [top_left, top_right, bottom_left, bottom_right] = [(0, 0), (0, 8), (8, 0), (8, 8)].map(|(rows, cols)| {
            let cell = Cell { row: corner.row + rows, col: corner.col + cols };
            visit(cell, self.corner(cell));
            self.corner(cell)
        });
        let mut visit_all = |cluster: Cluster| cluster.cells().for_each(|ghost| visit(ghost, 0));
        visit_all(ghosts.cluster(corner));
        let sides = [
            (Direction::Up, top_left + top_right),
            (Direction::Down, bottom_left + bottom_right),
            (Direction::Left, top_left + bottom_left),
            (Direction::Right, top_right + bottom_right),
        ];
        for (way, both_ends) in sides {
            for cell in beyond_side(corner, way, both_ends) {
                visit_all(foremost(ghosts.cluster(cell), way.opposite()));
            }
        }
    }
}

/// A cell in each of the two blocks, straight out from a side of this one, in which a ghost can matter to it.
///
/// `both_ends` is the sum of the distances at that side's corners. A ghost that is `out` cells from the side is
/// `2 * out + 8` from the two together, so `out` is at least half of the sum less 4. From 8 farther out, the way
/// through one of the corners is as short.
fn beyond_side(corner: Cell, way: Direction, both_ends: u32) -> [Cell; 2] {
    let nearest = both_ends.div_ceil(2).saturating_sub(4) as u16;
    // Past the top or left edge it wraps to a cell that no board contains.
    [nearest, nearest + 7].map(|out| match way {
        Direction::Up => Cell { row: corner.row.wrapping_sub(out.max(1)), ..corner },
        Direction::Down => Cell { row: corner.row + 8 + out, ..corner },
        Direction::Left => Cell { col: corner.col.wrapping_sub(out.max(1)), ..corner },
        Direction::Right => Cell { col: corner.col + 8 + out, ..corner },
    })
}

/// Those of a block's ghosts that have none of the others straight ahead of them.
fn foremost(cluster: Cluster, ahead: Direction) -> Cluster {
    let behind = ahead.opposite();
    Cluster { bits: cluster.bits & !slide(step(cluster.bits, behind), behind, u64::MAX), ..cluster }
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
