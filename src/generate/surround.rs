//! Builds a large level around a small one.
//!
//! A search with doors costs about the square of its board, so on a large board only one walled wing is annealed.
//! Each part of the rest opens off the wing at a single gap, and so gives no new way between two of its cells.

use rand::seq::SliceRandom;

use super::Rng;
use super::candidate::WALLS;
use super::floorplan::{Architecture, Floorplan};
use crate::level::{Area, Cell, Direction, Draft, Kind, Level, Size};

const LARGEST_WING: Size = Size::new(23, 15);
/// Up to this many cells, a board is annealed whole.
const LARGEST_WHOLE: usize = 600;
/// A side is left whole unless it is this much longer than the wing's.
const LEAST_MARGINS: usize = 8;

/// The size to anneal, for a board of this one.
pub fn wing_of(size: Size) -> Size {
    let side = |whole: usize, wing: usize| if whole < wing + LEAST_MARGINS { whole } else { wing };
    if size.area() <= LARGEST_WHOLE {
        size
    } else {
        Size::new(side(size.width, LARGEST_WING.width), side(size.height, LARGEST_WING.height))
    }
}

/// The wing in the middle of a new floor plan, unless that is too bare or too solid.
pub fn surround(wing: &Level, size: Size, architecture: Architecture, rng: &mut Rng) -> Option<Level> {
    let mut map = Floorplan::random(size, architecture, rng).draw();
    let corner = Cell::new((size.height - wing.size().height) / 2, (size.width - wing.size().width) / 2);
    let inside = Area { corner, size: wing.size() };
    let beyond = |cell: Cell| Cell { row: cell.row + 1, col: cell.col + 1 };
    let before = Cell { row: corner.row.saturating_sub(1), col: corner.col.saturating_sub(1) };
    for cell in Area::between(before, beyond(inside.last())).cells().filter(|&cell| size.contains(cell)) {
        map.set(cell, Kind::Wall);
    }
    map.stamp(&Draft::from(wing), corner);

    let mut is_reached: Vec<_> = size.cells().map(|cell| inside.contains(cell)).collect();
    let mut exits: Vec<_> = inside.cells().flat_map(|cell| Direction::ALL.map(|way| (cell, way))).collect();
    exits.shuffle(rng);
    for (cell, way) in exits {
        let (gap, outside) = (cell.toward(way), cell.toward(way).toward(way));
        let is_new = |cell: Cell| map.get(cell) == Kind::Floor && !is_reached[size.index(cell)];
        if map.get(cell) == Kind::Floor && !inside.contains(gap) && is_new(outside) {
            for (reached, _) in size.walk(outside, |_, next| is_new(next)) {
                is_reached[size.index(reached)] = true;
            }
            map.set(gap, Kind::Floor);
            is_reached[size.index(gap)] = true;
        }
    }
    for pocket in size.cells().filter(|&cell| !is_reached[size.index(cell)]) {
        map.set(pocket, Kind::Wall);
    }

    let is_speck = |wall: Cell| size.neighbours(wall).all(|next| map.get(next) != Kind::Wall);
    let walls = 100 * map.find(Kind::Wall).count() / size.area();
    map.to_level().ok().filter(|_| WALLS.contains(&walls) && !map.find(Kind::Wall).any(is_speck))
}
