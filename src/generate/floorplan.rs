//! Walls that look built: a grid of chambers, with a wall, a doorway or nothing between neighbours.

use std::ops::Range;
use std::rc::Rc;

use rand::RngExt;

use super::{Rng, pick};
use crate::level::{Cell, Draft, Kind, Size};

/// A family of floor plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    Corridors,
    Rooms,
    Galleries,
    Avenues,
    Cloisters,
    Suites,
}

impl Architecture {
    pub const ALL: [Self; 6] =
        [Self::Corridors, Self::Rooms, Self::Galleries, Self::Avenues, Self::Cloisters, Self::Suites];

    /// Those in which there are few ways to go, as most ideas need.
    pub const NARROW: [Self; 4] = [Self::Corridors, Self::Corridors, Self::Galleries, Self::Suites];

    /// The widths and the heights that its chambers have.
    fn spans(self) -> [&'static [usize]; 2] {
        match self {
            Self::Corridors => [&[1], &[1]],
            Self::Rooms => [&[2, 3, 3, 4], &[2, 3, 3]],
            Self::Galleries => [&[2, 3, 4, 5], &[1]],
            Self::Avenues => [&[2], &[2]],
            Self::Cloisters => [&[1, 3], &[1, 3]],
            Self::Suites => [&[1, 2, 3], &[1, 1, 2, 3]],
        }
    }

    /// Of ten partitions, how many are walls and how many have a doorway. The rest are left out.
    fn partitions(self) -> (u32, u32) {
        match self {
            Self::Corridors => (4, 6),
            Self::Rooms => (3, 6),
            Self::Galleries => (3, 7),
            Self::Avenues => (4, 1),
            Self::Cloisters | Self::Suites => (3, 5),
        }
    }

    pub fn noun(self, rng: &mut Rng) -> &'static str {
        let nouns = match self {
            Self::Corridors => ["passages", "warren", "hedges"],
            Self::Rooms => ["rooms", "manor", "lodgings"],
            Self::Galleries => ["galleries", "stacks", "terraces"],
            Self::Avenues => ["avenues", "gardens", "arcade"],
            Self::Cloisters => ["cloisters", "abbey", "courts"],
            Self::Suites => ["cellars", "attics", "chambers"],
        };
        pick(rng, &nouns)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Partition {
    Wall,
    /// A wall with one cell open, this far along it.
    Doorway(usize),
    Absent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Symmetry {
    None,
    /// Left to right.
    Mirror,
    HalfTurn,
}

/// A plan is a grid of parts: chambers at even rows and columns, partitions between them, and posts at the crossings.
#[derive(Clone, Debug)]
pub struct Floorplan {
    size: Size,
    architecture: Architecture,
    symmetry: Symmetry,
    /// The cells that each row and each column of parts covers.
    rows: Rc<[Range<usize>]>,
    cols: Rc<[Range<usize>]>,
    /// A chamber is a `Wall` if it is solid. Posts follow from their partitions.
    parts: Vec<Partition>,
}

impl Floorplan {
    pub fn random(size: Size, architecture: Architecture, rng: &mut Rng) -> Self {
        let [widths, heights] = architecture.spans();
        let (rows, cols) = (divide(size.height, heights, rng), divide(size.width, widths, rng));
        let symmetry = pick(rng, &[Symmetry::None, Symmetry::Mirror, Symmetry::HalfTurn, Symmetry::HalfTurn]);
        let parts = vec![Partition::Absent; rows.len() * cols.len()];
        let mut plan = Self { size, architecture, symmetry, rows, cols, parts };
        // Every change that keeps the plan whole is kept, so it starts as its architecture likes it.
        for _ in 0..3 * plan.parts.len().min(400) {
            let mut next = plan.clone();
            for _ in 0..plan.parts.len().div_ceil(400) {
                next.change(Cell::default(), u16::MAX, rng);
            }
            if next.is_whole() {
                plan = next;
            }
        }
        plan
    }

    fn grid(&self) -> Size {
        Size::new(self.cols.len(), self.rows.len())
    }

    fn part(&self, at: Cell) -> Partition {
        self.parts[self.grid().index(at)]
    }

    fn area(&self, at: Cell) -> (Range<usize>, Range<usize>) {
        (self.rows[usize::from(at.row)].clone(), self.cols[usize::from(at.col)].clone())
    }

    /// Redraws one partition or chamber within `reach` rows and columns of a cell, and its symmetric twin.
    pub fn change(&mut self, near: Cell, reach: u16, rng: &mut Rng) {
        let mut along = |spans: &[Range<usize>], at: u16| {
            let first = spans.partition_point(|span| span.end <= at.saturating_sub(reach).into());
            rng.random_range(first..spans.partition_point(|span| span.start <= at.saturating_add(reach).into()))
        };
        let at = Cell::new(along(&self.rows, near.row), along(&self.cols, near.col));
        let grid = self.grid();
        let (rows, cols) = self.area(at);
        let length = rows.len().max(cols.len());
        let (walls, doorways) = self.architecture.partitions();
        let part = match (at.row % 2, at.col % 2, rng.random_range(0..10)) {
            (0, 0, 0) if rng.random_ratio(1, 2) => Partition::Wall,
            (0, 0, _) | (1, 1, _) => Partition::Absent,
            (_, _, roll) if roll < walls => Partition::Wall,
            (_, _, roll) if roll < walls + doorways && length > 1 => {
                Partition::Doorway(pick(rng, &[0, length / 2, length / 2, length - 1]))
            }
            _ => Partition::Absent,
        };
        let mirrored = Cell::new(at.row.into(), grid.width - 1 - usize::from(at.col));
        let (twin, reversed) = match self.symmetry {
            Symmetry::None => (at, false),
            Symmetry::Mirror => (mirrored, at.row % 2 == 1),
            Symmetry::HalfTurn => (Cell::new(grid.height - 1 - usize::from(at.row), mirrored.col.into()), true),
        };
        self.parts[grid.index(twin)] = match part {
            Partition::Doorway(along) if reversed => Partition::Doorway(length - 1 - along),
            same => same,
        };
        self.parts[grid.index(at)] = part;
    }

    /// The partition as it is built: next to a solid chamber it is a wall.
    fn built(&self, at: Cell) -> Partition {
        let (up, left) = (at.row % 2, at.col % 2);
        let chambers = [Cell { row: at.row - up, col: at.col - left }, Cell { row: at.row + up, col: at.col + left }];
        if chambers.iter().any(|&chamber| self.part(chamber) == Partition::Wall) {
            Partition::Wall
        } else {
            self.part(at)
        }
    }

    /// Whether every chamber can be reached, there is a loop, and no more than a fifth is solid.
    pub fn is_whole(&self) -> bool {
        let grid = self.grid();
        let chambers = || {
            (0..grid.height).step_by(2).flat_map(|row| (0..grid.width).step_by(2).map(move |col| Cell::new(row, col)))
        };
        let open = || chambers().filter(|&chamber| self.part(chamber) != Partition::Wall);
        let (mut seen, mut stack) = (vec![false; grid.area()], Vec::from_iter(open().next()));
        let (mut reached, mut ways) = (0, 0);
        while let Some(chamber) = stack.pop() {
            if !seen[grid.index(chamber)] {
                seen[grid.index(chamber)] = true;
                reached += 1;
                for between in grid.neighbours(chamber).filter(|&between| self.built(between) != Partition::Wall) {
                    stack.push(Cell { row: 2 * between.row - chamber.row, col: 2 * between.col - chamber.col });
                    ways += 1;
                }
            }
        }
        reached == open().count() && ways / 2 >= reached && 5 * reached >= 4 * chambers().count()
    }

    pub fn draw(&self) -> Draft {
        let (grid, mut draft) = (self.grid(), Draft::filled(self.size, Kind::Floor));
        let mut build = |at: Cell, doorway: Option<usize>| {
            let (rows, cols) = self.area(at);
            let cells = rows.flat_map(|row| cols.clone().map(move |col| Cell::new(row, col)));
            for (along, cell) in cells.enumerate() {
                if Some(along) != doorway {
                    draft.set(cell, Kind::Wall);
                }
            }
        };

        for at in grid.cells() {
            match (at.row % 2, at.col % 2) {
                (1, 1) if grid.neighbours(at).any(|partition| self.built(partition) != Partition::Absent) => {
                    build(at, None)
                }
                (1, 1) => {}
                _ => match self.built(at) {
                    Partition::Wall => build(at, None),
                    Partition::Doorway(along) => build(at, Some(along)),
                    Partition::Absent => {}
                },
            }
        }
        // A wall of one cell is speckle.
        let alone = |&cell: &Cell| self.size.neighbours(cell).all(|next| draft.get(next) != Kind::Wall);
        let specks: Vec<_> = draft.find(Kind::Wall).filter(alone).collect();
        for cell in specks {
            draft.set(cell, Kind::Floor);
        }
        draft
    }
}

/// Divides a side into chambers with a line of one cell between them, the same from either end.
fn divide(side: usize, spans: &[usize], rng: &mut Rng) -> Rc<[Range<usize>]> {
    let (mut half, mut left) = (Vec::new(), side);
    loop {
        let span = pick(rng, spans);
        if left <= 2 * span {
            break;
        }
        // The last line may be the middle of the side, and so belong to both halves.
        if left == 2 * span + 1 {
            half.push(span);
            left = 1;
            break;
        }
        if left == 2 * span + 2 {
            // Two whole spans would leave two lines side by side.
            if span > 1 {
                half.extend([span - 1, 1]);
                left = 2;
            }
            break;
        }
        half.extend([span, 1]);
        left -= 2 * span + 2;
    }
    let lengths = half.iter().copied().chain([left]).chain(half.iter().rev().copied());
    let mut parts = Vec::new();
    let mut start = 0;
    for length in lengths {
        parts.push(start..start + length);
        start += length;
    }
    parts.into()
}
