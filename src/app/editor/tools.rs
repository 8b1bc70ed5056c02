//! What each tool does to a draft.

use crate::level::{Area, Cell, Draft, Kind, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pencil,
    Line,
    /// Solid for floor, so that it clears, and an outline for all else.
    Rectangle,
    Fill,
    /// It paints nothing.
    Select,
}

/// Where else each stroke goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    Off,
    Across,
    Down,
    Both,
}

impl Mirror {
    pub const ALL: [Self; 4] = [Self::Off, Self::Across, Self::Down, Self::Both];

    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Across => "left and right",
            Self::Down => "top and bottom",
            Self::Both => "four ways",
        }
    }

    /// The cell and its images, some of which may be the same.
    fn images(self, cell: Cell, map: Size) -> [Cell; 4] {
        let last = Area::whole(map).last();
        let row = if matches!(self, Self::Down | Self::Both) { last.row - cell.row } else { cell.row };
        let col = if matches!(self, Self::Across | Self::Both) { last.col - cell.col } else { cell.col };
        [cell, Cell { row, ..cell }, Cell { col, ..cell }, Cell { row, col }]
    }
}

impl Tool {
    pub const ALL: [Self; 5] = [Self::Pencil, Self::Line, Self::Rectangle, Self::Fill, Self::Select];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pencil => "Pencil",
            Self::Line => "Line",
            Self::Rectangle => "Rectangle",
            Self::Fill => "Fill",
            Self::Select => "Select",
        }
    }

    /// Paints from one cell to another. The people are never painted over.
    pub fn apply(self, draft: &mut Draft, kind: Kind, mirror: Mirror, from: Cell, to: Cell) {
        let cells = match self {
            Self::Pencil | Self::Line => line(from, to),
            Self::Rectangle => rectangle(from, to, kind == Kind::Floor),
            Self::Fill => region(draft, to),
            Self::Select => Vec::new(),
        };
        let size = draft.size();
        for cell in cells.into_iter().flat_map(|cell| mirror.images(cell, size)) {
            if !matches!(draft.get(cell), Kind::Start(..)) {
                draft.set(cell, kind);
            }
        }
    }
}

/// The cells of a line, joined side to side so that a line of floor can be walked.
fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let (rows, cols) = (u32::from(from.row.abs_diff(to.row)), u32::from(from.col.abs_diff(to.col)));
    let toward = |at: u16, goal: u16| if at < goal { at + 1 } else { at - 1 };
    let mut cells = vec![from];
    let mut cell = from;
    while cell != to {
        let (down, across) = (u32::from(cell.row.abs_diff(from.row)), u32::from(cell.col.abs_diff(from.col)));
        if (2 * across + 1) * rows < (2 * down + 1) * cols {
            cell.col = toward(cell.col, to.col);
        } else {
            cell.row = toward(cell.row, to.row);
        }
        cells.push(cell);
    }
    cells
}

fn rectangle(from: Cell, to: Cell, solid: bool) -> Vec<Cell> {
    Area::between(from, to)
        .cells()
        .filter(|cell| solid || [from.row, to.row].contains(&cell.row) || [from.col, to.col].contains(&cell.col))
        .collect()
}

/// The cells like this one that join it.
fn region(draft: &Draft, start: Cell) -> Vec<Cell> {
    let (size, kind) = (draft.size(), draft.get(start));
    let mut seen = vec![false; size.area()];
    seen[size.index(start)] = true;
    let mut cells = vec![start];
    let mut next = 0;
    while let Some(&cell) = cells.get(next) {
        for near in size.neighbours(cell) {
            if !seen[size.index(near)] && draft.get(near) == kind {
                seen[size.index(near)] = true;
                cells.push(near);
            }
        }
        next += 1;
    }
    cells
}
