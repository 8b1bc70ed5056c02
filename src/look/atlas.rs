//! Every tile of a scenery, drawn at one size.

use std::sync::{LazyLock, OnceLock};

use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::ground::Parts;
use super::palette::{self, Rgb};
use super::recipe::blank;
use super::tile::Content;
use super::{Lettering, Tile, print};
use crate::level::Scenery;

/// Premultiplied sRGB with alpha.
pub type Pixel = [u8; 4];

/// A tile's colour from afar is the average of a picture with this side.
const SIDE_FROM_AFAR: u32 = 8;

static COLOURS: LazyLock<Vec<OnceLock<Atlas>>> = LazyLock::new(|| Scenery::all().map(|_| OnceLock::new()).collect());

pub struct Atlas {
    pub side: usize,
    /// Tile after tile by number, each row by row.
    pub pixels: Vec<Pixel>,
}

impl Atlas {
    pub fn new(scenery: Scenery, side: u32) -> Self {
        let parts = Parts::new(scenery, side);
        Self::build(side as usize, |content| match *content {
            Content::Ground(ground) => parts.compose(ground),
            Content::Art(art) => pixels_of(&art.draw(side)),
            Content::Digit(digit, offset) => digit_tile(digit, offset, side, palette::TEXT),
        })
    }

    /// The same in the light look.
    pub fn for_print(side: u32) -> Self {
        Self::build(side as usize, |content| match *content {
            Content::Ground(ground) => pixels_of(&print::ground(ground, side)),
            Content::Art(art) => pixels_of(&print::draw(art, side)),
            Content::Digit(digit, offset) => digit_tile(digit, offset, side, palette::INK),
        })
    }

    /// As [`Self::colours`], in the light look.
    pub fn colours_for_print() -> Self {
        Self::build(1, |content| match *content {
            Content::Ground(ground) => vec![average(&pixels_of(&print::ground(ground, SIDE_FROM_AFAR)))],
            Content::Art(art) => vec![average(&pixels_of(&print::draw_from_afar(art, SIDE_FROM_AFAR)))],
            Content::Digit(..) => vec![[0; 4]],
        })
    }

    /// One pixel a tile: its colour from afar. It is drawn the first time that it is asked for.
    pub fn colours(scenery: Scenery) -> &'static Self {
        COLOURS[scenery.index()].get_or_init(|| {
            let parts = Parts::new(scenery, SIDE_FROM_AFAR);
            Self::build(1, |content| match *content {
                Content::Ground(ground) => vec![average(&parts.compose(ground))],
                Content::Art(art) => vec![average(&pixels_of(&art.draw_from_afar(SIDE_FROM_AFAR)))],
                Content::Digit(..) => vec![[0; 4]],
            })
        })
    }

    /// Takes those colours from a job, which may share no memory with the frames.
    pub fn adopt_colours(scenery: Scenery, pixels: Vec<Pixel>) {
        COLOURS[scenery.index()].get_or_init(|| Self { side: 1, pixels });
    }

    fn build(side: usize, draw: impl Fn(&Content) -> Vec<Pixel> + Sync) -> Self {
        let mut pixels = vec![[0; 4]; Tile::COUNT * side * side];
        let tiles = pixels.par_chunks_mut(side * side).skip(1).zip(Tile::all());
        tiles.for_each(|(pixels, (_, content))| pixels.copy_from_slice(&draw(&content)));
        Self { side, pixels }
    }

    pub fn tile(&self, tile: Tile) -> &[Pixel] {
        &self.pixels[usize::from(tile.0) * self.side * self.side..][..self.side * self.side]
    }
}

fn digit_tile(digit: u8, offset: i8, side: u32, colour: Rgb) -> Vec<Pixel> {
    let (mut pixmap, text, side) = (blank(side, side), digit.to_string(), side as f32);
    let lettering = Lettering::new(side * 0.5, 650.0);
    let left = side * (0.5 + 0.135 * f32::from(offset)) - lettering.width(&text) / 2.0;
    lettering.write(&mut pixmap, &text, left, side * 0.65, colour);
    pixels_of(&pixmap)
}

fn pixels_of(pixmap: &Pixmap) -> Vec<Pixel> {
    pixmap.data().as_chunks().0.to_vec()
}

fn average(pixels: &[Pixel]) -> Pixel {
    let total = |channel: usize| pixels.iter().map(|pixel| usize::from(pixel[channel])).sum::<usize>();
    std::array::from_fn(|channel| (total(channel) / pixels.len()) as u8)
}

/// `over` laid on `under`.
#[inline]
pub fn blend(under: Pixel, over: Pixel) -> Pixel {
    let through = 255 - u16::from(over[3]);
    std::array::from_fn(|channel| {
        over[channel].saturating_add(((u16::from(under[channel]) * through + 127) / 255) as u8)
    })
}
