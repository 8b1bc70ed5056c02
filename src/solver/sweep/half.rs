//! One person's half of the sweep: what it has reached, and in how many steps.

use super::layer::ROOM;
use super::state::Block;
use crate::level::blocks::{Grid, Patch};
use crate::level::{Cell, Direction};

/// The vertical and the horizontal direction that lead towards the other person.
pub type Ahead = [Direction; 2];

/// Which of [`Block::free`] is a half's own.
pub fn side([vertical, _]: Ahead) -> usize {
    usize::from(vertical == Direction::Down)
}

pub struct Half {
    pub grid: Grid,
    pub start: Cell,
    pub ahead: Ahead,
    /// How many layers are begun. The first has no detour.
    pub layers: u32,
    /// The blocks of the last layer are the first `breadth` of these.
    pub last: Vec<u32>,
    /// With none, the person can get no further.
    pub breadth: usize,
    /// Room for the blocks of the next layer.
    pub next: Vec<u32>,
    /// Room for two thin layers.
    pub threads: Box<[[Patch; ROOM]; 2]>,
}

impl Half {
    pub fn new(grid: Grid, start: Cell, ahead: Ahead, blocks: &mut [Block]) -> Self {
        let patch = grid.patch(start);
        blocks[patch.block as usize].free[side(ahead)] &= !patch.bits;
        let threads = Box::new([[Patch::default(); ROOM]; 2]);
        Self { grid, start, ahead, layers: 0, last: Vec::new(), breadth: 0, next: Vec::new(), threads }
    }

    /// How many detours the cells of the last layer took.
    pub fn detours(&self) -> u32 {
        self.layers.saturating_sub(1)
    }

    /// How many steps it is to a cell of the last layer.
    pub fn depth(&self, cell: Cell) -> u32 {
        (2 * self.detours()).wrapping_add_signed(self.progress(cell))
    }

    /// Whether a cell next to one that is `depth + 1` steps away is `depth` steps away. If not it is two
    /// more, which is one more detour.
    #[inline]
    pub fn has_reached(&self, blocks: &[Block], cell: Cell, depth: u32) -> bool {
        let Patch { block, bits } = self.grid.patch(cell);
        let block = blocks[block as usize];
        let has_odd_detours = (depth as i32 - self.progress(cell)) & 2 != 0;
        let alike = if has_odd_detours { block.odd } else { !block.odd };
        bits & block.reached(side(self.ahead)) & alike != 0
    }

    /// How many more steps ahead than detours it takes to get to the cell.
    pub fn progress(&self, cell: Cell) -> i32 {
        let [(down, _), (_, right)] = self.ahead.map(Direction::offset);
        (i32::from(cell.row) - i32::from(self.start.row)) * i32::from(down)
            + (i32::from(cell.col) - i32::from(self.start.col)) * i32::from(right)
    }
}
