//! Which tiles a cell of a scene shows, and its colour from afar.

use arrayvec::ArrayVec;

use super::{Reach, Scene, Square, Visit};
use crate::level::{Cell, Direction, Kind, Person};
use crate::look::ground::{Ground, Walls};
use crate::look::{Atlas, Lie, Pixel, Tile, blend};
use crate::rules::Spread;

/// How haunted a cell looks, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gloom {
    Clear,
    Forecast,
    Front,
    Deep,
    Origin,
}

impl Gloom {
    /// At a distance from a ghost whose haunting is drawn as far as `radius`, and forecast as far as `forecast`.
    #[inline]
    fn at(distance: u32, radius: u32, forecast: u32, is_haunted: bool) -> Self {
        match distance {
            0 if is_haunted => Self::Origin,
            _ if is_haunted && distance < radius => Self::Deep,
            _ if is_haunted && distance == radius => Self::Front,
            _ if distance <= forecast => Self::Forecast,
            _ => Self::Clear,
        }
    }
}

impl Scene {
    /// The cell's tiles, from the bottom up. The first is opaque. Beyond the board's edge there is wall.
    pub fn tiles(&self, cell: Cell) -> ArrayVec<Tile, 8> {
        let (walls, chance) = (self.walls_around(cell), scatter(cell));
        let ground = if self.is_wall(cell) {
            Ground::wall((chance >> 12) as u8 % 2, walls)
        } else {
            Ground::floor((cell.row + cell.col) as u8 % 2, walls)
        };
        let mut tiles = ArrayVec::new();
        tiles.push(Tile::ground(ground));
        if self.size.contains(cell) {
            // A detail could be taken for a part of a piece, and would be lost under the haunting.
            let is_plain =
                matches!(self.square(cell).kind, Kind::Floor | Kind::Wall) && self.gloom(cell) < Gloom::Front;
            tiles.extend(ground.detail(chance).filter(|_| is_plain).map(Tile::ground));
            self.layers(cell, |tile| _ = tiles.try_push(tile));
        }
        tiles
    }

    fn is_wall(&self, cell: Cell) -> bool {
        !self.size.contains(cell) || self.square(cell).kind == Kind::Wall
    }

    fn walls_around(&self, cell: Cell) -> Walls {
        let [up, down, left, right] = Direction::ALL.map(|way| self.lie.on_board(way));
        let beside = |cell: Cell| [left, right].map(|way| self.is_wall(cell.toward(way)));
        let below = cell.toward(down);
        Walls {
            up: self.is_wall(cell.toward(up)),
            beside: beside(cell),
            down: self.is_wall(below),
            down_beside: beside(below),
        }
    }

    /// The most that the ghosts or any sleeper do to the cell.
    #[inline]
    fn gloom(&self, cell: Cell) -> Gloom {
        let is_haunted = self.square(cell).haunted;
        let by_ghosts = Gloom::at(self.distance(cell), self.radius, self.forecast, is_haunted);
        self.awake().fold(by_ghosts, |gloom, (at, awake)| {
            gloom.max(Gloom::at(at.distance(cell), awake.radius, awake.forecast, is_haunted))
        })
    }

    /// The turn on which the cell is first haunted, if no more sleepers are woken.
    fn turn_of(&self, cell: Cell) -> Option<u32> {
        let by_sleepers = self.awake().map(|(at, awake)| (awake.spread, at.distance(cell)));
        Spread::first_turn(by_sleepers.chain([(self.spread, self.distance(cell))]))
    }

    /// Gives `lay` everything above the ground, in order.
    #[inline]
    fn layers(&self, cell: Cell, mut lay: impl FnMut(Tile)) {
        let square = self.square(cell);
        let gloom = self.gloom(cell);
        let is_haunted = gloom >= Gloom::Front;

        let is_visited = square.visits != [Visit::No; 2];
        let is_asleep = square.kind == Kind::Sleeper && self.sleeps(cell);
        // What is yet to be haunted is under the pieces, since they are still in play.
        match gloom {
            _ if is_asleep => {}
            Gloom::Forecast => lay(Tile::FORECAST),
            Gloom::Clear if self.is_threatened(cell) => lay(Tile::THREAT),
            Gloom::Clear | Gloom::Front | Gloom::Deep | Gloom::Origin => {}
        }
        match square.kind {
            Kind::Plate(lock) => lay(Tile::plate(lock)),
            Kind::Door(lock) => lay(Tile::door(lock, self.openness[lock as usize])),
            Kind::Creak if self.creaks(cell) => lay(Tile::CREAK),
            // Once its sleeper is awake, it is floor.
            Kind::Creak => {}
            // These are the ground, the haunting or a figure.
            Kind::Floor | Kind::Wall | Kind::Ghost | Kind::Sleeper | Kind::Start(..) => {}
        }
        for person in Person::BOTH {
            match square.visits[person] {
                Visit::Frontier => lay(Tile::frontier(person)),
                Visit::Visited => lay(Tile::visited(person)),
                Visit::No | Visit::CutOff => {}
            }
        }
        let haunting: &[Tile] = match gloom {
            _ if is_asleep => &[Tile::WASH, Tile::SLEEPER],
            _ if is_haunted && is_visited => &[Tile::WASH],
            Gloom::Origin => &[Tile::WASH, Tile::ORIGIN, Tile::ORIGIN_EYES],
            Gloom::Front => &[Tile::WASH, Tile::FRONT, Tile::FRONT_EYES],
            Gloom::Deep if scatter(cell).is_multiple_of(3) => &[Tile::WASH, Tile::DEEP],
            Gloom::Deep => &[Tile::WASH],
            Gloom::Forecast | Gloom::Clear => &[],
        };
        haunting.iter().copied().for_each(&mut lay);

        if self.is_alert(cell) {
            lay(Tile::ALERT);
        }

        if self.lit.is_some() && square.kind.lock() == self.lit {
            lay(Tile::LIT);
        }
        let is_bare = !is_haunted && !matches!(square.kind, Kind::Wall | Kind::Sleeper);
        let turn = if self.turn_numbers && is_bare && self.spread.cells_a_turn > 0 { self.turn_of(cell) } else { None };

        marks(square, self.lie, turn.is_some(), &mut lay);
        let shows_depth = is_visited && square.depth > 0 && !square.visits.contains(&Visit::CutOff);
        if let Some(number) = turn.or(shows_depth.then_some(square.depth.into())) {
            if square.kind.lock().is_some() || square.kind == Kind::Creak {
                lay(Tile::BADGE);
            }
            Tile::number(number).for_each(lay);
        }
    }

    /// The colour of a square of cells seen from afar: their average, unless a line or a frontier crosses it.
    pub fn colour(&self, corner: Cell, side: usize, colours: &Atlas) -> Pixel {
        let colours = &colours.pixels;
        let [floor, wall] = [Ground::FLOOR_FROM_AFAR, Ground::WALL_FROM_AFAR].map(Tile::ground);
        let (mut sum, mut count) = ([0; 4], 0);
        for row in usize::from(corner.row)..(usize::from(corner.row) + side).min(self.size.height) {
            for col in usize::from(corner.col)..(usize::from(corner.col) + side).min(self.size.width) {
                let (cell, square) = (Cell::new(row, col), &self.squares[row * self.size.width + col]);
                let ground = if square.kind == Kind::Wall { wall } else { floor };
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

/// A number that seems to have nothing to do with that of the cells nearby.
#[inline]
fn scatter(cell: Cell) -> u32 {
    let mixed =
        (u32::from(cell.row) + 7).wrapping_mul(0x9e37_79b1) ^ (u32::from(cell.col) + 3).wrapping_mul(0x85eb_ca6b);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d) >> 16
}

/// Gives `lay` a square's strokes and its marks of reach, which leave room for a number if it has one.
#[inline]
fn marks(square: &Square, lie: Lie, is_numbered: bool, lay: &mut impl FnMut(Tile)) {
    for person in Person::BOTH {
        if square.trails[person] != 0 && !is_numbered {
            lay(Tile::trail(person, on_screen(square.trails[person], lie)));
        }
    }
    for person in Person::BOTH {
        if square.guides[person] != 0 {
            lay(Tile::guide(person, on_screen(square.guides[person], lie)));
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

/// A stroke's bits for the ways that it leaves in, as the screen shows them.
fn on_screen(ways: u8, lie: Lie) -> u8 {
    let taken = Direction::ALL.into_iter().filter(|&way| ways & 1 << way as u8 != 0);
    taken.map(|way| 1 << lie.on_screen(way) as u8).sum()
}
