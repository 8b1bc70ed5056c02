//! The picture that fills a window, or an export, behind the board.

use resvg::tiny_skia::Pixmap;
use serde::{Deserialize, Serialize};

use super::recipe::Recipe;
use crate::level::Scenery;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Backdrop {
    Night(Scenery),
    Sunrise,
}

impl Backdrop {
    pub fn draw(self, width: u32, height: u32) -> Pixmap {
        let recipe = match self {
            Self::Night(scenery) => Recipe::new(scenery.file("backdrop.svg"), &[]),
            Self::Sunrise => Recipe::of_art("sunrise", &[]),
        };
        recipe.render(width, height)
    }
}
