//! Numbers every picture that a cell can show, so that a cell is a short list of bytes.

use super::{Art, Openness};
use crate::level::{Kind, Lock, Person};

/// A picture's number. No tile has the number 0, which ends a cell's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(pub u8);

/// What a tile is drawn from.
pub(super) enum Content {
    Art(Art),
    /// A digit, this many half widths right of the centre.
    Digit(u8, i8),
}

/// A diagonal neighbour only shapes a wall that also has the two neighbours beside it, which leaves 47 shapes.
const fn wall_shape(walls: u8) -> u8 {
    let (mut shape, mut corner) = (walls & 0xf, 0);
    while corner < 4 {
        let sides = (1 << (corner / 2)) | (4 << (corner % 2));
        if walls & sides == sides {
            shape |= walls & (16 << corner);
        }
        corner += 1;
    }
    shape
}

/// For each set of neighbours, its shape's place among the shapes.
const WALL_SHAPES: [u8; 256] = {
    let (mut places, mut count, mut walls) = ([0; 256], 0, 0);
    while walls < 256 {
        let shape = wall_shape(walls as u8) as usize;
        places[walls] = if shape == walls { count } else { places[shape] };
        count += (shape == walls) as u8;
        walls += 1;
    }
    places
};

const FLOOR: u8 = 1;
const WALL: u8 = FLOOR + 2;
const LOCK: u8 = WALL + 47;
const TRAIL: u8 = LOCK + 3 * 4;
const GUIDE: u8 = TRAIL + 2 * 15;
const MARK: u8 = GUIDE + 2 * 15;
const DIGIT: u8 = MARK + 2 * 4;
const SINGLE: u8 = DIGIT + 5 * 10;

impl Tile {
    pub const WASH: Self = Self(SINGLE);
    pub const DEEP: Self = Self(SINGLE + 1);
    pub const FRONT: Self = Self(SINGLE + 2);
    pub const ORIGIN: Self = Self(SINGLE + 3);
    pub const FORECAST: Self = Self(SINGLE + 4);
    pub const LIT: Self = Self(SINGLE + 5);
    pub const BADGE: Self = Self(SINGLE + 6);
    pub const SLEEPER: Self = Self(SINGLE + 7);
    pub const CREAK: Self = Self(SINGLE + 8);
    pub const THREAT: Self = Self(SINGLE + 9);
    pub const ALERT: Self = Self(SINGLE + 10);
    /// One more than the greatest number.
    pub const COUNT: usize = SINGLE as usize + 11;

    pub const fn floor(odd: bool) -> Self {
        Self(FLOOR + odd as u8)
    }

    pub const fn wall(walls: u8) -> Self {
        Self(WALL + WALL_SHAPES[walls as usize])
    }

    pub const fn plate(lock: Lock) -> Self {
        Self(LOCK + 4 * lock as u8 + 3)
    }

    pub const fn door(lock: Lock, openness: Openness) -> Self {
        Self(LOCK + 4 * lock as u8 + openness as u8)
    }

    /// `ways` is not 0.
    pub const fn trail(person: Person, ways: u8) -> Self {
        Self(TRAIL + 15 * person as u8 + ways - 1)
    }

    pub const fn guide(person: Person, ways: u8) -> Self {
        Self(GUIDE + 15 * person as u8 + ways - 1)
    }

    pub const fn reach(person: Person) -> Self {
        Self(MARK + person as u8)
    }

    pub const fn fatal(person: Person) -> Self {
        Self(MARK + 2 + person as u8)
    }

    pub const fn visited(person: Person) -> Self {
        Self(MARK + 4 + person as u8)
    }

    pub const fn frontier(person: Person) -> Self {
        Self(MARK + 6 + person as u8)
    }

    const fn digit(digit: u8, offset: i8) -> Self {
        Self(DIGIT + 10 * (offset + 2) as u8 + digit)
    }

    /// The tiles that write a number. One over 999 has none.
    pub fn number(number: u32) -> impl Iterator<Item = Self> {
        let length = if number > 999 { 0 } else { number.max(1).ilog10() + 1 };
        (0..length)
            .map(move |place| Self::digit((number / 10_u32.pow(place) % 10) as u8, length as i8 - 1 - 2 * place as i8))
    }

    pub(super) fn all() -> Vec<(Self, Content)> {
        let mut art = vec![
            (Self::WASH, Art::Haunt("none")),
            (Self::DEEP, Art::Haunt("deep")),
            (Self::FRONT, Art::Haunt("front")),
            (Self::ORIGIN, Art::Haunt("origin")),
            (Self::FORECAST, Art::Forecast),
            (Self::LIT, Art::Lit),
            (Self::BADGE, Art::Badge),
            (Self::SLEEPER, Art::Piece(Kind::Sleeper)),
            (Self::CREAK, Art::Piece(Kind::Creak)),
            (Self::THREAT, Art::Threat),
            (Self::ALERT, Art::Alert),
        ];
        art.extend([false, true].map(|odd| (Self::floor(odd), Art::Floor { odd })));
        art.extend(
            (0..=u8::MAX)
                .filter(|&walls| wall_shape(walls) == walls)
                .map(|walls| (Self::wall(walls), Art::Wall(walls))),
        );
        for lock in Lock::ALL {
            art.push((Self::plate(lock), Art::Piece(Kind::Plate(lock))));
            for openness in [Openness::Shut, Openness::Ajar, Openness::Open] {
                art.push((Self::door(lock, openness), Art::Door(lock, openness)));
            }
        }
        for who in Person::BOTH {
            art.extend((1..16).flat_map(|ways| {
                [(Self::trail(who, ways), Art::Trail(who, ways)), (Self::guide(who, ways), Art::Guide(who, ways))]
            }));
            art.extend([(Self::reach(who), Art::Reach(who)), (Self::fatal(who), Art::Fatal(who))]);
            art.extend([(Self::visited(who), Art::Visited(who)), (Self::frontier(who), Art::Frontier(who))]);
        }
        let digits = (-2..=2)
            .flat_map(|offset| (0..10).map(move |digit| (Self::digit(digit, offset), Content::Digit(digit, offset))));
        art.into_iter().map(|(tile, art)| (tile, Content::Art(art))).chain(digits).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Tile;

    #[test]
    fn every_number_has_exactly_one_picture() {
        let mut numbers: Vec<_> = Tile::all().iter().map(|(tile, _)| usize::from(tile.0)).collect();
        numbers.sort_unstable();
        assert_eq!(numbers, (1..Tile::COUNT).collect::<Vec<_>>());
    }
}
