//! A rectangle of cells, and what can be done to one in a draft.

use super::{Cell, Draft, Kind, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its top left cell.
    pub corner: Cell,
    pub size: Size,
}

/// A way to lay the same cells down again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reorient {
    FlipAcross,
    FlipDown,
    /// A quarter turn clockwise.
    Turn,
}

impl Area {
    pub fn whole(size: Size) -> Self {
        Self { corner: Cell::default(), size }
    }

    /// The one that has these at opposite corners.
    pub fn between(one: Cell, other: Cell) -> Self {
        let side = |one: u16, other: u16| usize::from(one.abs_diff(other)) + 1;
        let corner = Cell { row: one.row.min(other.row), col: one.col.min(other.col) };
        Self { corner, size: Size::new(side(one.col, other.col), side(one.row, other.row)) }
    }

    /// Its bottom right cell.
    pub fn last(self) -> Cell {
        self.cell(Cell::new(self.size.height - 1, self.size.width - 1))
    }

    /// The map's cell that is at this place within it.
    fn cell(self, within: Cell) -> Cell {
        Cell { row: self.corner.row + within.row, col: self.corner.col + within.col }
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.corner.row..=self.last().row).contains(&cell.row)
            && (self.corner.col..=self.last().col).contains(&cell.col)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.size.cells_from(self.corner)
    }

    /// The same size with its corner as near this row and column as keeps it on a map, if it fits on that at all.
    pub fn placed(self, row: isize, col: isize, map: Size) -> Option<Self> {
        let along =
            |at: isize, own: usize, all: usize| Some(usize::try_from(at).unwrap_or(0).min(all.checked_sub(own)?));
        let corner = Cell::new(along(row, self.size.height, map.height)?, along(col, self.size.width, map.width)?);
        Some(Self { corner, ..self })
    }
}

impl Draft {
    /// This draft with only the area for its map.
    pub fn part(&self, area: Area) -> Self {
        self.remapped(area.size, |cell| Some(area.cell(cell)))
    }

    pub fn clear(&mut self, area: Area) {
        for cell in area.cells() {
            self.set(cell, Kind::Floor);
        }
    }

    /// Lays a part on the map. Someone who is in the part leaves their old cell, and nobody else is covered.
    pub fn stamp(&mut self, part: &Self, corner: Cell) {
        for person in Kind::ALL.into_iter().filter(|kind| matches!(kind, Kind::Start(..))) {
            if part.find(person).next().is_some() {
                for old in self.find(person).collect::<Vec<_>>() {
                    self.set(old, Kind::Floor);
                }
            }
        }
        let area = Area { corner, size: part.size() };
        for within in part.size().cells() {
            if !matches!(self.get(area.cell(within)), Kind::Start(..)) {
                self.set(area.cell(within), part.get(within));
            }
        }
    }

    pub fn reoriented(&self, how: Reorient) -> Self {
        let (size, last) = (self.size(), Area::whole(self.size()).last());
        match how {
            Reorient::FlipAcross => self.remapped(size, |cell| Some(Cell { col: last.col - cell.col, ..cell })),
            Reorient::FlipDown => self.remapped(size, |cell| Some(Cell { row: last.row - cell.row, ..cell })),
            Reorient::Turn => self.remapped(Size::new(size.height, size.width), |cell| {
                Some(Cell { row: last.row - cell.col, col: cell.row })
            }),
        }
    }

    /// What is left without a margin of bare floor, or where there is none without one of solid wall.
    pub fn used(&self) -> Area {
        let whole = Area::whole(self.size());
        let without = |margin: Kind| {
            let used = whole.cells().filter(|&cell| self.get(cell) != margin).map(|cell| Area::between(cell, cell));
            used.reduce(|one, other| {
                let first =
                    Cell { row: one.corner.row.min(other.corner.row), col: one.corner.col.min(other.corner.col) };
                let last =
                    Cell { row: one.last().row.max(other.corner.row), col: one.last().col.max(other.corner.col) };
                Area::between(first, last)
            })
        };
        [Kind::Floor, Kind::Wall].into_iter().filter_map(without).find(|&area| area != whole).unwrap_or(whole)
    }
}
