//! Every tile drawn at one size.

use std::sync::LazyLock;

use rayon::prelude::*;

use super::tile::Content;
use super::{Lettering, Tile, art, palette};

/// How cells are drawn at some scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// As tiles of this many pixels.
    Tiles(u32),
    /// As flat colours, one for each square of this many cells a side.
    Colours(usize),
}

impl Detail {
    /// The smallest cell, in pixels, that shows tiles.
    pub const SMALLEST_TILE: f32 = 7.0;

    pub fn at(pixels_a_cell: f32) -> Self {
        if pixels_a_cell >= Self::SMALLEST_TILE {
            Self::Tiles(pixels_a_cell as u32)
        } else {
            // A power of two, so that squares never straddle chunks.
            Self::Colours(((1.0 / pixels_a_cell).ceil() as usize).next_power_of_two().min(super::CHUNK))
        }
    }
}

/// Premultiplied sRGB with alpha.
pub type Pixel = [u8; 4];

pub struct Atlas {
    pub side: usize,
    /// Tile after tile by number, each row by row.
    pub pixels: Vec<Pixel>,
}

impl Atlas {
    pub fn new(side: u32) -> Self {
        let lettering = Lettering::new(side as f32 * 0.5, 650.0);
        Self::build(side as usize, |content, pixels| {
            let pixmap = match *content {
                Content::Art(art) => art.draw(side),
                Content::Digit(digit, offset) => {
                    let (mut pixmap, text) = (art::square(side), digit.to_string());
                    let left = side as f32 * (0.5 + 0.135 * f32::from(offset)) - lettering.width(&text) / 2.0;
                    lettering.write(&mut pixmap, &text, left, side as f32 * 0.65, palette::TEXT);
                    pixmap
                }
            };
            pixels.copy_from_slice(pixmap.data().as_chunks().0);
        })
    }

    /// One pixel a tile: its colour from afar.
    pub fn colours() -> &'static Self {
        static COLOURS: LazyLock<Atlas> = LazyLock::new(|| {
            Atlas::build(1, |content, pixels| {
                if let Content::Art(art) = content {
                    pixels.copy_from_slice(art.draw_from_afar().data().as_chunks().0);
                }
            })
        });
        &COLOURS
    }

    fn build(side: usize, draw: impl Fn(&Content, &mut [Pixel]) + Sync) -> Self {
        let mut pixels = vec![[0; 4]; Tile::COUNT * side * side];
        let mut tiles = Tile::all();
        tiles.sort_by_key(|(tile, _)| tile.0);
        pixels.par_chunks_mut(side * side).skip(1).zip(&tiles).for_each(|(pixels, (_, content))| draw(content, pixels));
        Self { side, pixels }
    }

    pub fn tile(&self, tile: Tile) -> &[Pixel] {
        &self.pixels[usize::from(tile.0) * self.side * self.side..][..self.side * self.side]
    }
}

/// `over` laid on `under`.
#[inline]
pub fn blend(under: Pixel, over: Pixel) -> Pixel {
    let through = 255 - u16::from(over[3]);
    std::array::from_fn(|channel| {
        over[channel].saturating_add(((u16::from(under[channel]) * through + 127) / 255) as u8)
    })
}
