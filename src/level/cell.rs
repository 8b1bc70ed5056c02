//! The small vocabulary of a board: cells, sizes, directions and people.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A place on the board, counted from 0 at the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "window", derive(bevy::ecs::component::Component))]
pub struct Cell {
    /// Rows from the top.
    pub row: u16,
    /// Columns from the left.
    pub col: u16,
}

impl Cell {
    /// The top left cell of its block.
    pub(crate) fn block_corner(self) -> Self {
        Self { row: self.row & !7, col: self.col & !7 }
    }

    /// Its place in a set of its block's cells.
    pub(crate) fn bit(self) -> u64 {
        1 << (self.row % 8 * 8 + self.col % 8)
    }

    /// The cell in that row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row: row as u16, col: col as u16 }
    }

    /// The Manhattan distance to `other`.
    pub(crate) fn distance(self, other: Self) -> u32 {
        u32::from(self.row.abs_diff(other.row)) + u32::from(self.col.abs_diff(other.col))
    }

    /// The next cell. Past the top or left edge it wraps to one that no board contains.
    pub(crate) fn toward(self, direction: Direction) -> Self {
        let (rows, cols) = direction.offset();
        Self { row: self.row.wrapping_add_signed(rows), col: self.col.wrapping_add_signed(cols) }
    }

    /// The direction of an adjacent cell.
    pub(crate) fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.toward(direction) == other)
    }
}

/// Messages count rows and columns from 1.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.col + 1)
    }
}

/// A board's width and height in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Size {
    /// Columns.
    pub width: usize,
    /// Rows.
    pub height: usize,
}

impl Size {
    /// A size of that many columns and rows.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    pub(crate) fn area(self) -> usize {
        self.width * self.height
    }

    pub(crate) fn longest_side(self) -> usize {
        self.width.max(self.height)
    }

    /// Whether the cell is on a board of this size.
    pub fn contains(self, cell: Cell) -> bool {
        usize::from(cell.row) < self.height && usize::from(cell.col) < self.width
    }

    /// The cell's place in reading order.
    pub(crate) fn index(self, cell: Cell) -> usize {
        usize::from(cell.row) * self.width + usize::from(cell.col)
    }

    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.width, index % self.width)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |col| Cell::new(row, col)))
    }

    /// The cells of a rectangle of this size with its top left at `corner`.
    pub(crate) fn cells_from(self, corner: Cell) -> impl Iterator<Item = Cell> {
        self.cells().map(move |cell| Cell { row: corner.row + cell.row, col: corner.col + cell.col })
    }

    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::ALL.into_iter().map(move |way| cell.toward(way)).filter(move |&next| self.contains(next))
    }

    /// Each cell that is reached from `start`, nearest first, with its number of steps. `may_step` is asked about
    /// each step from such a cell.
    pub(crate) fn walk(self, start: Cell, may_step: impl Fn((Cell, u32), Cell) -> bool) -> Vec<(Cell, u32)> {
        let mut is_reached = vec![false; self.area()];
        is_reached[self.index(start)] = true;
        let mut reached = vec![(start, 0)];
        let mut done = 0;
        while let Some(&(cell, steps)) = reached.get(done) {
            for next in self.neighbours(cell) {
                if !is_reached[self.index(next)] && may_step((cell, steps), next) {
                    is_reached[self.index(next)] = true;
                    reached.push((next, steps + 1));
                }
            }
            done += 1;
        }
        reached
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

/// The way a step goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The change in row and in column.
    pub(crate) const fn offset(self) -> (i16, i16) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }

    pub(crate) const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        }
    }
}

/// One of the two who must meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "window", derive(bevy::ecs::component::Component))]
pub enum Person {
    /// The fast one, and `A` in a maze.
    #[default]
    M,
    /// The slow one, and `B` in a maze.
    G,
}

impl Person {
    pub(crate) const BOTH: [Self; 2] = [Self::M, Self::G];

    /// The one to name when at least one of the two is flagged: M, if both are.
    pub(crate) const fn first_of([m, _]: [bool; 2]) -> Self {
        if m { Self::M } else { Self::G }
    }

    /// What the game calls them. Files and commands use the initial.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::M => "Milo",
            Self::G => "Greta",
        }
    }

    pub(crate) const fn other(self) -> Self {
        match self {
            Self::M => Self::G,
            Self::G => Self::M,
        }
    }
}

impl fmt::Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::M => "M",
            Self::G => "G",
        })
    }
}

impl<T> Index<Person> for [T; 2] {
    type Output = T;

    fn index(&self, person: Person) -> &T {
        &self[person as usize]
    }
}

impl<T> IndexMut<Person> for [T; 2] {
    fn index_mut(&mut self, person: Person) -> &mut T {
        &mut self[person as usize]
    }
}
