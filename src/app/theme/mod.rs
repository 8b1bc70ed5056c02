//! The interface's building blocks. A screen is a function from the world to a tree of [`El`]s.

mod element;
mod focus;
mod patch;
mod pictures;
mod widgets;

use bevy::prelude::*;

pub use element::{Content, El, Style, art, column, row, text};
pub use focus::{Field, Focus, Pressable, TextField, confirm, focus_on, navigate, next_field, pressable_at};
pub use patch::present;
pub use widgets::{button, dialog, field, fit, heading, icon_button, key_button, legend, pill, spacer, stars, wrapped};

use crate::look::FONT;
use crate::look::palette::Rgb;

pub(super) fn plugin(app: &mut App) {
    let font = Font::from_bytes(FONT.to_vec());
    let _ = app.world_mut().resource_mut::<Assets<Font>>().insert(AssetId::default(), font);
    app.init_resource::<pictures::Pictures>().init_resource::<Focus>();
}

pub fn colour([red, green, blue]: Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}
