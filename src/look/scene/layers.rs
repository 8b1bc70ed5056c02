//! Which tiles a cell of a scene shows, and its colour from afar.

use arrayvec::ArrayVec;

use super::{Reach, Scene, Square, Visit};
use crate::level::{Cell, Direction, Kind, Person};
use crate::look::atlas::Pixel;
use crate::look::{Atlas, Tile, blend};

impl Scene {
    /// The cell's tiles, from the bottom up. The first is opaque.
    pub fn tiles(&self, cell: Cell) -> ArrayVec<Tile, 8> {
        let ground = match self.square(cell).kind {
            Kind::Wall => Tile::wall(self.walls_around(cell)),
            _ => Tile::floor((cell.row + cell.col) % 2 == 1),
        };
        let mut tiles = ArrayVec::new();
        tiles.push(ground);
        self.layers(cell, |tile| _ = tiles.try_push(tile));
        tiles
    }

    fn walls_around(&self, cell: Cell) -> u8 {
        use Direction::{Down, Left, Right, Up};
        let sides = Direction::ALL.map(|way| cell.toward(way));
        let corners =
            [(Up, Left), (Up, Right), (Down, Left), (Down, Right)].map(|(first, then)| cell.toward(first).toward(then));
        let is_wall = |cell: Cell| self.size.contains(cell) && self.square(cell).kind == Kind::Wall;
        sides.into_iter().chain(corners).enumerate().map(|(bit, cell)| u8::from(is_wall(cell)) << bit).sum()
    }

    /// Gives `lay` everything above the ground, in order.
    #[inline]
    fn layers(&self, cell: Cell, mut lay: impl FnMut(Tile)) {
        let (square, distance) = (self.square(cell), self.distance(cell));
        let is_haunted = square.haunted && distance <= self.radius;
        let is_visited = square.visits != [Visit::No; 2];
        match square.kind {
            Kind::Plate(lock) => lay(Tile::plate(lock)),
            Kind::Door(lock) => lay(Tile::door(lock, self.openness[lock as usize])),
            // These are the ground, the haunting or a figure.
            Kind::Floor | Kind::Wall | Kind::Ghost | Kind::Start(..) => {}
        }
        for person in Person::BOTH {
            match square.visits[person] {
                Visit::Frontier => lay(Tile::frontier(person)),
                Visit::Visited => lay(Tile::visited(person)),
                Visit::No | Visit::CutOff => {}
            }
        }
        match distance {
            _ if is_haunted && is_visited => lay(Tile::WASH),
            0 if is_haunted => lay(Tile::ORIGIN),
            _ if is_haunted && distance == self.radius => lay(Tile::FRONT),
            _ if is_haunted => lay(Tile::DEEP),
            _ if distance <= self.forecast => lay(Tile::FORECAST),
            _ => {}
        }
        if self.lit.is_some() && square.kind.lock() == self.lit {
            lay(Tile::LIT);
        }
        let shows_turn = self.turn_numbers && !is_haunted && square.kind != Kind::Wall && self.spread.cells_a_turn > 0;
        let turn = if shows_turn { self.spread.turn_at(distance) } else { None };
        marks(square, turn.is_some(), &mut lay);
        let shows_depth = is_visited && square.depth > 0 && !square.visits.contains(&Visit::CutOff);
        if let Some(number) = turn.or(shows_depth.then_some(square.depth.into())) {
            if square.kind.lock().is_some() {
                lay(Tile::BADGE);
            }
            Tile::number(number).for_each(lay);
        }
    }

    /// The colour of a square of cells seen from afar: their average, unless a line or a frontier crosses it.
    pub fn colour(&self, corner: Cell, side: usize) -> Pixel {
        let colours = &Atlas::colours().pixels;
        let (mut sum, mut count) = ([0; 4], 0);
        for row in usize::from(corner.row)..(usize::from(corner.row) + side).min(self.size.height) {
            for col in usize::from(corner.col)..(usize::from(corner.col) + side).min(self.size.width) {
                let (cell, square) = (Cell::new(row, col), &self.squares[row * self.size.width + col]);
                let ground = if square.kind == Kind::Wall { Tile::wall(0) } else { Tile::floor(false) };
                let mut colour = colours[usize::from(ground.0)];
                self.layers(cell, |tile| colour = blend(colour, colours[usize::from(tile.0)]));
                if (square.trails, square.guides) != ([0; 2], [0; 2])
                    || square.visits.iter().any(|visit| matches!(visit, Visit::Frontier | Visit::CutOff))
                {
                    return colour;
                }
                sum = std::array::from_fn(|channel| sum[channel] + u32::from(colour[channel]));
                count += 1;
            }
        }
        sum.map(|total| (total / count.max(1)) as u8)
    }
}

/// Gives `lay` a square's strokes and its marks of reach, which leave room for a number if it has one.
#[inline]
fn marks(square: &Square, is_numbered: bool, lay: &mut impl FnMut(Tile)) {
    for person in Person::BOTH {
        if square.trails[person] != 0 && !is_numbered {
            lay(Tile::trail(person, square.trails[person]));
        }
    }
    for person in Person::BOTH {
        if square.guides[person] != 0 {
            lay(Tile::guide(person, square.guides[person]));
        }
    }
    for person in [Person::G, Person::M] {
        match (square.reach[person], square.visits[person]) {
            (Reach::Safe, _) if is_numbered => lay(Tile::visited(person)),
            (Reach::Fatal, _) if is_numbered => lay(Tile::frontier(person)),
            (Reach::Safe, _) => lay(Tile::reach(person)),
            (Reach::Fatal, _) | (_, Visit::CutOff) => lay(Tile::fatal(person)),
            (Reach::No, _) => {}
        }
    }
}
