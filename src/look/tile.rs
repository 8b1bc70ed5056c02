//! Numbers every picture that a cell can show, so that a cell is a short list of bytes.

use super::ground::{DETAILS, Ground, Side};
use super::{Art, Openness};
use crate::level::{Kind, Lock, Person};

/// A picture's number. No tile has the number 0, which ends a cell's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile(pub u8);

/// What a tile is drawn from.
pub(super) enum Content {
    Ground(Ground),
    Art(Art),
    /// A digit, this many half widths right of the centre.
    Digit(u8, i8),
}

/// A wall with a face has four pairs of sides, and one with none has nine.
const WALL_SHAPES: u8 = 4 + 9;
const LOCK_TILES: u8 = Openness::OPEN.0 + 2;

const FLOOR: u8 = 1;
const WALL: u8 = FLOOR + 8;
const DETAIL: u8 = WALL + 4 * WALL_SHAPES;
const LOCK: u8 = DETAIL + DETAILS.len() as u8;
const TRAIL: u8 = LOCK + 3 * LOCK_TILES;
const GUIDE: u8 = TRAIL + 2 * 15;
const MARK: u8 = GUIDE + 2 * 15;
const DIGIT: u8 = MARK + 2 * 4;
const SINGLE: u8 = DIGIT + 5 * 10;

impl Tile {
    pub const LIT: Self = Self(SINGLE);
    pub const BADGE: Self = Self(SINGLE + 1);
    pub const CREAK: Self = Self(SINGLE + 2);
    pub const ALERT: Self = Self(SINGLE + 3);
    pub const THREAT: Self = Self(SINGLE + 4);
    pub const FORECAST: Self = Self(SINGLE + 5);
    pub const WASH: Self = Self(SINGLE + 6);
    pub const DEEP: Self = Self(SINGLE + 7);
    pub const SLEEPER: Self = Self(SINGLE + 8);
    pub const FRONT: Self = Self(SINGLE + 9);
    pub const ORIGIN: Self = Self(SINGLE + 10);
    pub const FRONT_EYES: Self = Self(SINGLE + 11);
    pub const ORIGIN_EYES: Self = Self(SINGLE + 12);
    /// One more than the greatest number. WebGL 2 has room for 256.
    pub const COUNT: usize = SINGLE as usize + 13;

    /// Lanterns light the tiles before this one.
    pub const FIRST_UNLIT: Self = Self(LOCK);
    /// From here on, the light of a meeting drives tiles away.
    pub const FIRST_GHOSTLY: Self = Self::ALERT;
    /// From here on, they bob.
    pub const FIRST_BOBBING: Self = Self::DEEP;
    /// From here on, they turn to whoever is nearest.
    pub const FIRST_WATCHING: Self = Self::FRONT_EYES;

    pub(super) const fn ground(ground: Ground) -> Self {
        Self(match ground {
            Ground::Floor { pattern, is_shaded_from_up, is_shaded_from_left } => {
                FLOOR + 4 * pattern + 2 * is_shaded_from_up as u8 + is_shaded_from_left as u8
            }
            Ground::Wall { pattern, is_bare_up, has_face, sides: [left, right] } => {
                let shape = if has_face { 2 * left as u8 + right as u8 } else { 4 + 3 * left as u8 + right as u8 };
                WALL + WALL_SHAPES * (2 * pattern + is_bare_up as u8) + shape
            }
            Ground::Detail(index) => DETAIL + index,
        })
    }

    pub const fn plate(lock: Lock) -> Self {
        Self(LOCK + LOCK_TILES * lock as u8)
    }

    pub const fn door(lock: Lock, openness: Openness) -> Self {
        Self(Self::plate(lock).0 + 1 + openness.0)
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

    /// Every tile, in the order of their numbers.
    pub(super) fn all() -> Vec<(Self, Content)> {
        let mut tiles: Vec<_> = grounds().into_iter().map(|it| (Self::ground(it), Content::Ground(it))).collect();
        tiles.extend(Self::with_art().into_iter().map(|(tile, art)| (tile, Content::Art(art))));
        for offset in -2..=2 {
            tiles.extend((0..10).map(|digit| (Self::digit(digit, offset), Content::Digit(digit, offset))));
        }
        tiles.sort_by_key(|&(tile, _)| tile);
        tiles
    }

    fn with_art() -> Vec<(Self, Art)> {
        let mut art = vec![
            (Self::LIT, Art::Lit),
            (Self::BADGE, Art::Badge),
            (Self::CREAK, Art::Piece(Kind::Creak)),
            (Self::ALERT, Art::Alert),
            (Self::THREAT, Art::Threat),
            (Self::FORECAST, Art::Forecast),
            (Self::WASH, Art::Haunt("wash")),
            (Self::DEEP, Art::Haunt("deep")),
            (Self::SLEEPER, Art::Piece(Kind::Sleeper)),
            (Self::FRONT, Art::Haunt("front")),
            (Self::ORIGIN, Art::Haunt("origin")),
            (Self::FRONT_EYES, Art::Haunt("front-eyes")),
            (Self::ORIGIN_EYES, Art::Haunt("origin-eyes")),
        ];
        for lock in Lock::ALL {
            art.push((Self::plate(lock), Art::Piece(Kind::Plate(lock))));
            for openness in (0..=Openness::OPEN.0).map(Openness) {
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
        art
    }
}

/// Every floor, wall and detail.
fn grounds() -> Vec<Ground> {
    let mut grounds: Vec<_> = (0..DETAILS.len() as u8).map(Ground::Detail).collect();
    for pattern in 0..2 {
        for (first, second) in [(false, false), (false, true), (true, false), (true, true)] {
            grounds.push(Ground::Floor { pattern, is_shaded_from_up: first, is_shaded_from_left: second });
            let (is_bare_up, has_face) = (first, second);
            let sides: &[Side] =
                if has_face { &[Side::Bare, Side::Joined] } else { &[Side::Bare, Side::Joined, Side::PastFace] };
            for &left in sides {
                grounds.extend(sides.iter().map(|&right| Ground::Wall {
                    pattern,
                    is_bare_up,
                    has_face,
                    sides: [left, right],
                }));
            }
        }
    }
    grounds
}
