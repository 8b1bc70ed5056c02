//! Lantern light and fog. The board's shader is given these numbers, and makes them flicker and drift.

use std::sync::LazyLock;

use resvg::tiny_skia::Pixmap;

use super::Pixel;
use super::recipe::Recipe;
use crate::level::Person;

/// How many cells a lantern lights.
pub const REACH: f32 = 4.5;
/// The share of a lantern's light that shows even on black.
pub const GLOW: f32 = 0.1;
/// The fog's picture has this many pixels a side, and repeats after this many cells.
pub const FOG_SIDE: u32 = 256;
pub const FOG_CELLS: f32 = 6.0;

pub static FOG: LazyLock<Pixmap> = LazyLock::new(|| Recipe::of_art("fog", &[]).render(FOG_SIDE, FOG_SIDE));

/// How much brighter each channel is right under someone's lantern.
pub const fn tint(person: Person) -> [f32; 3] {
    match person {
        Person::M => [1.55, 0.8, 0.12],
        Person::G => [0.35, 1.0, 0.72],
    }
}

/// The ground at a place, in cells, as it looks by the lanterns of M and G.
pub fn lit(ground: Pixel, place: [f32; 2], lanterns: [[f32; 2]; 2]) -> Pixel {
    let mut light = [0.0; 3];
    for person in Person::BOTH {
        let [x, y] = lanterns[person];
        let nearness = (1.0 - (place[0] - x).hypot(place[1] - y) / REACH).max(0.0);
        for (channel, tint) in light.iter_mut().zip(tint(person)) {
            *channel += tint * nearness * nearness;
        }
    }
    let mut pixel = ground;
    for (channel, light) in pixel.iter_mut().zip(light) {
        let plain = f32::from(*channel) / 255.0;
        *channel = (255.0 * (plain + light * (plain + GLOW) * (1.0 - plain))) as u8;
    }
    pixel
}

/// The fog over a place, in cells.
pub fn fog(place: [f32; 2]) -> Pixel {
    let [x, y] = place.map(|along| (along / FOG_CELLS * FOG_SIDE as f32) as usize % FOG_SIDE as usize);
    FOG.data().as_chunks().0[y * FOG_SIDE as usize + x]
}
