//! The pieces that screens are made of.

use bevy::prelude::*;

use super::type_style::{self, TypeStyle};
use super::{Content, Element, Field, Room, art, colour, column, row, text};
use crate::app::flow::{Closing, Intent};
use crate::level::printable;
use crate::look::{Art, palette};
use crate::store::Medal;

/// No line is measured past this many characters.
const LONGEST_LINE: usize = 400;

/// The least side of whatever a finger presses.
pub const TARGET: f32 = 44.0;
/// What a dialog leaves between itself and the window, and between its edge and its content.
const DIALOG_MARGIN: f32 = 6.0;
const DIALOG_PADDING: f32 = 16.0;

/// Text on one line, shortened if it is wider than `width`.
pub fn fit(words: &str, style: TypeStyle, width: f32) -> Element {
    let words: String = words.chars().take(LONGEST_LINE).collect();
    text(style.lettering().fit(&printable(&words), width), style).one_line()
}

/// Text on up to `lines` lines of `width`.
pub fn wrapped(words: &str, style: TypeStyle, width: f32, lines: u8) -> Element {
    let words: String = words.chars().take(3 * LONGEST_LINE).collect();
    // Lines end short, by about half a word.
    let length = (width - 3.0 * style.size) * f32::from(lines);
    text(style.lettering().fit(&printable(&words), length), style).with(|node| node.max_width = px(width))
}

pub fn heading(words: impl AsRef<str>) -> Element {
    text(words, type_style::HEADING)
}

pub fn spacer() -> Element {
    Element::default().grow()
}

pub fn pill(words: impl AsRef<str>) -> Element {
    let words = text(words, type_style::LARGE.bold()).one_line();
    row([words]).fill(palette::BUTTON).radius(16.0).pad(16.0, 0.0).height(32.0)
}

pub fn button(label: impl AsRef<str>, intent: impl Into<Intent>) -> Element {
    let label = text(label, type_style::LARGE.bold()).one_line();
    row([label]).centred().does(intent).pad(13.0, 0.0).height(40.0).least_width(40.0)
}

/// A button that closes the dialogs as it acts.
pub fn menu_item(label: &str, intent: impl Into<Intent>) -> Element {
    button(label, Closing::then(intent))
}

pub fn icon_button(icon: Art, intent: impl Into<Intent>) -> Element {
    row([art(icon, 30.0)]).centred().does(intent).radius(12.0).size(42.0, 42.0)
}

pub fn field(field: Field, value: impl Into<String>) -> Element {
    let entry = Element::new(Content::Field { field, value: value.into() }).grow();
    row([entry]).does(field).radius(7.0).pad(7.0, 0.0).height(32.0)
}

/// Small pictures, each with its meaning.
pub fn legend(entries: impl IntoIterator<Item = (Vec<Art>, String)>) -> Element {
    let entry = |(pictures, meaning): (Vec<Art>, String)| {
        let pictures = row(pictures.into_iter().map(|picture| art(picture, 20.0))).gap(0.0);
        row([pictures, text(meaning, type_style::CAPTION.muted()).one_line()]).gap(5.0)
    };
    row(entries.into_iter().map(entry)).gap(20.0).centred().height(22.0)
}

pub fn stars(medal: Option<Medal>, side: f32) -> Element {
    let earned = medal.map_or(0, Medal::stars);
    row((0..3).map(|star| art(Art::Star { earned: star < earned }, side))).gap(side / 6.0)
}

/// A panel in the middle of the window, over a dimmed screen. It narrows to fit, and scrolls if it is too tall.
pub fn dialog(width: f32, children: impl IntoIterator<Item = Element>) -> Element {
    let content = column(children).gap(10.0).pad(DIALOG_PADDING, DIALOG_PADDING).scrolling();
    let panel = column([content]).fill(palette::PANEL).outline(palette::OUTLINE).radius(16.0).with(|node| {
        node.width = px(width);
        node.max_width = percent(100);
        node.max_height = percent(100);
    });
    let layer = Element::default().cover().pad(DIALOG_MARGIN, DIALOG_MARGIN).centred().child(panel);
    Element { fill: colour(palette::NIGHT).with_alpha(0.95), ..layer }
}

/// The room for content in a dialog of this width.
pub fn dialog_line(width: f32, room: Room) -> f32 {
    width.min(room.size.x - 2.0 * DIALOG_MARGIN) - 2.0 * (DIALOG_PADDING + 2.0)
}
