//! A scenery's floors and walls, which are put together from the parts of its `tiles.svg`.

use std::collections::HashMap;

use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::recipe::Recipe;
use super::{Pixel, blend};
use crate::level::Scenery;

/// How far down a cell a wall's top ends and its face begins.
const TOP_OF_FACE: f32 = 0.64;

/// The small things that lie on a floor or on a wall, or hang on its face.
pub(super) const DETAILS: [&str; 9] = [
    "on-floor-1",
    "on-floor-2",
    "on-floor-3",
    "on-top-1",
    "on-top-2",
    "on-top-3",
    "on-face-1",
    "on-face-2",
    "on-face-3",
];
/// Every other part that a scenery draws. Floors, tops and faces come in two patterns.
const SURFACES: [&str; 9] =
    ["floor-1", "floor-2", "top-1", "top-2", "face-1", "face-2", "edge-up", "edge-left", "edge-right"];
/// The parts of `shade.svg`, which all sceneries share.
const SHADES: [&str; 6] = ["from-up", "from-left", "face-left", "face-right", "corner-left", "corner-right"];

/// Which of a cell's neighbours are walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Walls {
    pub up: bool,
    /// Each pair is for the left and for the right.
    pub beside: [bool; 2],
    pub down: bool,
    pub down_beside: [bool; 2],
}

/// How one side of a wall ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Bare,
    Joined,
    /// It runs on past the face of the wall beside it.
    PastFace,
}

/// The lowest tile of a cell, or a detail on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Floor {
        pattern: u8,
        is_shaded_from_up: bool,
        is_shaded_from_left: bool,
    },
    Wall {
        pattern: u8,
        is_bare_up: bool,
        has_face: bool,
        sides: [Side; 2],
    },
    /// By its place in [`DETAILS`].
    Detail(u8),
}

impl Ground {
    pub const FLOOR_FROM_AFAR: Self = Self::Floor { pattern: 0, is_shaded_from_up: false, is_shaded_from_left: false };
    pub const WALL_FROM_AFAR: Self =
        Self::Wall { pattern: 0, is_bare_up: false, has_face: false, sides: [Side::Joined; 2] };

    pub fn floor(pattern: u8, walls: Walls) -> Self {
        Self::Floor { pattern, is_shaded_from_up: walls.up, is_shaded_from_left: walls.beside[0] }
    }

    pub fn wall(pattern: u8, walls: Walls) -> Self {
        let side = |side: usize| match walls.beside[side] {
            false => Side::Bare,
            true if walls.down && !walls.down_beside[side] => Side::PastFace,
            true => Side::Joined,
        };
        Self::Wall { pattern, is_bare_up: !walls.up, has_face: !walls.down, sides: [side(0), side(1)] }
    }

    /// One of the details that suit it. `chance` is any number, and most give none.
    pub fn detail(self, chance: u32) -> Option<Self> {
        let first = match (self, chance / 3 % 12) {
            (Self::Floor { .. }, 0..3) => 0,
            (Self::Wall { .. }, 0..2) => 3,
            (Self::Wall { has_face: true, .. }, 2..5) => 6,
            _ => return None,
        };
        Some(Self::Detail(first + (chance % 3) as u8))
    }

    /// Its parts from the bottom up, each with how far down the cell it starts to show.
    fn parts(self) -> Vec<(&'static str, f32)> {
        let of_pattern = |pattern: u8, names: [&'static str; 2]| (names[usize::from(pattern)], 0.0);
        let mut parts = Vec::new();
        match self {
            Self::Floor { pattern, is_shaded_from_up, is_shaded_from_left } => {
                parts.push(of_pattern(pattern, ["floor-1", "floor-2"]));
                parts.extend(is_shaded_from_up.then_some(("from-up", 0.0)));
                parts.extend(is_shaded_from_left.then_some(("from-left", 0.0)));
            }
            Self::Wall { pattern, is_bare_up, has_face, sides } => {
                parts.push(of_pattern(pattern, ["top-1", "top-2"]));
                for (side, edge) in sides.into_iter().zip(["edge-left", "edge-right"]) {
                    match side {
                        Side::Bare => parts.push((edge, 0.0)),
                        Side::PastFace => parts.push((edge, TOP_OF_FACE)),
                        Side::Joined => {}
                    }
                }
                parts.extend(is_bare_up.then_some(("edge-up", 0.0)));
                parts.extend(has_face.then(|| of_pattern(pattern, ["face-1", "face-2"])));
                let ends = [("corner-left", "face-left"), ("corner-right", "face-right")];
                for (_, (corner, end_of_face)) in sides.into_iter().zip(ends).filter(|&(side, _)| side == Side::Bare) {
                    parts.extend(is_bare_up.then_some((corner, 0.0)));
                    parts.extend(has_face.then_some((end_of_face, 0.0)));
                }
            }
            Self::Detail(index) => parts.push((DETAILS[usize::from(index)], 0.0)),
        }
        parts
    }
}

/// The parts of one scenery, each drawn once.
pub(super) struct Parts {
    side: usize,
    pub(super) drawn: HashMap<&'static str, Pixmap>,
}

impl Parts {
    pub fn new(scenery: Scenery, side: u32) -> Self {
        let own = SURFACES.iter().chain(&DETAILS).map(|&part| Recipe::new(scenery.file("tiles.svg"), &[part]));
        let recipes: Vec<_> = own.chain(SHADES.map(|part| Recipe::of_art("shade", &[part]))).collect();
        let drawn = recipes.par_iter().map(|recipe| (recipe.parts[0], recipe.render(side, side))).collect();
        Self { side: side as usize, drawn }
    }

    /// A tile's pixels, row by row.
    pub fn compose(&self, ground: Ground) -> Vec<Pixel> {
        let mut pixels = vec![[0; 4]; self.side * self.side];
        for (part, top) in ground.parts() {
            let first = (top * self.side as f32).round() as usize * self.side;
            for (under, &over) in pixels.iter_mut().zip(self.drawn[part].data().as_chunks().0).skip(first) {
                *under = blend(*under, over);
            }
        }
        pixels
    }
}
