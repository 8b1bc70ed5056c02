//! Which tiles a cell of a scene shows, and its colour from afar.

use arrayvec::ArrayVec;

use super::{Reach, Scene, Visit};
use crate::level::{Cell, Direction, Kind, Person};
use crate::look::atlas::Pixel;
use crate::look::{Atlas, Tile, blend};
use crate::rules::Haunting;

impl Scene {
    /// The cell's tiles, from the bottom up. The first is opaque.
    pub fn tiles(&self, cell: Cell) -> ArrayVec<Tile, 8> {
        let ground = match self.spot(cell).kind {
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
        let is_wall = |cell: Cell| self.size.contains(cell) && self.spot(cell).kind == Kind::Wall;
        sides.into_iter().chain(corners).enumerate().map(|(bit, cell)| u8::from(is_wall(cell)) << bit).sum()
    }

    /// Gives `lay` everything above the ground, in order.
    #[inline]
    fn layers(&self, cell: Cell, mut lay: impl FnMut(Tile)) {
        let (spot, distance) = (self.spot(cell), self.distance(cell));
        let haunted = spot.haunted && distance <= self.radii.0;
        match spot.kind {
            Kind::Plate(lock) => lay(Tile::plate(lock)),
            Kind::Door(lock) => lay(Tile::door(lock, self.openness[lock as usize])),
            _ => {}
        }
        for person in Person::BOTH {
            match spot.visits[person] {
                Visit::Frontier => lay(Tile::frontier(person)),
                Visit::Visited => lay(Tile::visited(person)),
                Visit::No | Visit::CutOff => {}
            }
        }
        let is_visited = spot.visits != [Visit::No; 2];
        match distance {
            _ if haunted && is_visited => lay(Tile::WASH),
            0 if haunted => lay(Tile::ORIGIN),
            _ if haunted => lay(if distance == self.radii.0 { Tile::FRONT } else { Tile::DEEP }),
            _ if distance <= self.radii.1 => lay(Tile::FORECAST),
            _ => {}
        }
        if matches!(spot.kind, Kind::Plate(lock) | Kind::Door(lock) if self.lit == Some(lock)) {
            lay(Tile::LIT);
        }
        let is_numbered =
            self.turn_numbers && !haunted && spot.kind != Kind::Wall && self.spread > 0 && distance < Haunting::NEVER;
        for (ways, tile) in spot.strokes.iter().zip([Tile::trail, Tile::guide]).skip(usize::from(is_numbered)) {
            Person::BOTH
                .into_iter()
                .filter(|&person| ways[person] != 0)
                .for_each(|person| lay(tile(person, ways[person])));
        }
        for person in [Person::G, Person::M] {
            match (spot.reach[person], spot.visits[person]) {
                (Reach::Safe, _) if is_numbered => lay(Tile::visited(person)),
                (Reach::Fatal, _) if is_numbered => lay(Tile::frontier(person)),
                (Reach::Safe, _) => lay(Tile::reach(person)),
                (Reach::Fatal, _) | (_, Visit::CutOff) => lay(Tile::fatal(person)),
                _ => {}
            }
        }
        let number = match spot.depth {
            _ if is_numbered => distance.div_ceil(self.spread),
            depth if is_visited && depth > 0 && !spot.visits.contains(&Visit::CutOff) => depth.into(),
            _ => return,
        };
        spot.kind.lock().map(|_| Tile::BADGE).into_iter().chain(Tile::number(number)).for_each(lay);
    }

    /// The colour of a square of cells seen from afar: their average, unless a line or a frontier crosses it.
    pub fn colour(&self, corner: Cell, side: usize) -> Pixel {
        let colours = &Atlas::colours().pixels;
        let (mut sum, mut count) = ([0; 4], 0);
        for row in usize::from(corner.row)..(usize::from(corner.row) + side).min(self.size.height) {
            for col in usize::from(corner.col)..(usize::from(corner.col) + side).min(self.size.width) {
                let (cell, spot) = (Cell::new(row, col), &self.spots[row * self.size.width + col]);
                let ground = if spot.kind == Kind::Wall { Tile::wall(0) } else { Tile::floor(false) };
                let mut colour = colours[usize::from(ground.0)];
                self.layers(cell, |tile| colour = blend(colour, colours[usize::from(tile.0)]));
                if spot.strokes != [[0; 2]; 2]
                    || spot.visits.iter().any(|visit| matches!(visit, Visit::Frontier | Visit::CutOff))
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
