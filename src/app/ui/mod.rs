//! The interface's building blocks. A screen describes itself as a tree of [`Element`]s, and the entities follow.

mod element;
mod fields;
mod focus;
mod interface;
mod mirror;
mod page;
mod patch;
mod pictures;
mod pointer;
mod room;
mod scroll;
pub mod type_style;
mod widgets;

use bevy::prelude::*;

pub use element::{Content, Element, Emphasis, Marker, art, column, row, text, thumbnail};
pub use fields::{Field, FieldConfirmed, FieldEdited};
use focus::Back;
#[cfg(test)]
pub use focus::Pressable;
pub use focus::{Focus, NextButton};
pub use interface::{Interface, ScreenView, Subject};
pub use page::Chrome;
#[cfg(test)]
pub use pointer::Slider;
pub use pointer::{OnBoard, Pointing, Slid};
pub use room::{Room, SIDE_PANEL, Shape};
pub use widgets::{
    TARGET, button, dialog, dialog_line, field, fit, heading, icon_button, legend, menu_item, pill, spacer, stars,
    wrapped,
};

use crate::look::FONT;
use crate::look::palette::Rgb;

pub(super) fn plugin(app: &mut App) {
    let font = Font::from_bytes(FONT.to_vec());
    let _ = app.world_mut().resource_mut::<Assets<Font>>().insert(AssetId::default(), font);
    app.add_plugins((room::plugin, interface::plugin, focus::plugin, fields::plugin, pointer::plugin));
    app.add_plugins((scroll::plugin, mirror::plugin));
}

fn colour([red, green, blue]: Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}
