//! The font, and text drawn with it on the CPU.

use ab_glyph::{Font, FontRef, ScaleFont, VariableFont, point};
use resvg::tiny_skia::Pixmap;

use super::blend;
use super::palette::Rgb;

/// Inter, which covers Latin, Greek and Cyrillic.
#[cfg(not(has_cut_font))]
pub static FONT: &[u8] = damascene_fonts_inter::INTER_VARIABLE;
/// The same, as `scripts/web` has cut it down.
#[cfg(has_cut_font)]
pub static FONT: &[u8] = include_bytes!(env!("NIGHTMAZE_FONT"));

/// The font at one size and weight.
pub struct Lettering(ab_glyph::PxScaleFont<FontRef<'static>>);

impl Lettering {
    pub fn new(height: f32, weight: f32) -> Self {
        let mut font = FontRef::try_from_slice(FONT).expect("the font is valid");
        font.set_variation(b"wght", weight);
        Self(font.into_scaled(height))
    }

    pub fn width(&self, text: &str) -> f32 {
        text.chars().map(|letter| self.0.h_advance(self.0.glyph_id(letter))).sum()
    }

    /// As much of the text as fits in `width`, with an ellipsis if that is not all.
    pub fn fit(&self, text: &str, width: f32) -> String {
        if self.width(text) <= width {
            return text.into();
        }
        let mut used = self.width("…");
        let fits = |letter: &char| {
            used += self.0.h_advance(self.0.glyph_id(*letter));
            used <= width
        };
        text.chars().take_while(fits).chain(['…']).collect()
    }

    pub fn write(&self, pixmap: &mut Pixmap, text: &str, mut left: f32, baseline: f32, [red, green, blue]: Rgb) {
        let (width, height) = (pixmap.width(), pixmap.height());
        let pixels = pixmap.data_mut().as_chunks_mut::<4>().0;
        for letter in text.chars() {
            let mut glyph = self.0.scaled_glyph(letter);
            glyph.position = point(left, baseline.round());
            left += self.0.h_advance(glyph.id);
            let Some(outline) = self.0.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let (x, y) = (x.wrapping_add_signed(corner.x as i32), y.wrapping_add_signed(corner.y as i32));
                if x < width && y < height {
                    let pixel = &mut pixels[(y * width + x) as usize];
                    *pixel = blend(
                        *pixel,
                        [red, green, blue, 255].map(|value| (f32::from(value) * coverage.min(1.0)) as u8),
                    );
                }
            });
        }
    }
}
