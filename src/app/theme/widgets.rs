//! The pieces that screens are made of.

use bevy::prelude::*;

use super::{Content, El, Field, art, column, row, text};
use crate::app::action::Action;
use crate::app::input::key_for;
use crate::level::printable;
use crate::look::palette::{self, Rgb};
use crate::look::{Art, Lettering};
use crate::store::Medal;

/// The font's line height over its size.
const LINE: f32 = 1.21;

/// Text on one line, shortened if it is wider than `width`.
pub fn fit(words: &str, size: f32, colour: Rgb, bold: bool, width: f32) -> El {
    let words: String = printable(words).chars().take(400).collect();
    let line =
        text(Lettering::new(size * LINE, if bold { 650.0 } else { 400.0 }).fit(&words, width), size, colour).one_line();
    if bold { line.bold() } else { line }
}

/// Text on up to `lines` lines of `width`.
pub fn wrapped(words: &str, size: f32, colour: Rgb, width: f32, lines: u8) -> El {
    let words: String = printable(words).chars().take(1200).collect();
    // Lines end short, by about half a word.
    text(Lettering::new(size * LINE, 400.0).fit(&words, (width - 3.0 * size) * f32::from(lines)), size, colour)
        .with(|node| node.max_width = px(width))
}

pub fn heading(words: impl AsRef<str>) -> El {
    text(words, 24.0, palette::TEXT).bold()
}

pub fn spacer() -> El {
    El::default().grow()
}

pub fn pill(words: impl AsRef<str>) -> El {
    row([text(words, 16.0, palette::TEXT).bold().one_line()])
        .fill(palette::BUTTON)
        .radius(16.0)
        .pad(16.0, 0.0)
        .height(32.0)
}

pub fn button(label: impl AsRef<str>, action: impl Into<Action>) -> El {
    row([text(label, 16.0, palette::TEXT).bold().one_line()])
        .centred()
        .does(action)
        .pad(12.0, 0.0)
        .height(40.0)
        .with(|node| node.min_width = px(40))
}

/// A button that also names its key.
pub fn key_button(world: &World, label: &str, action: impl Into<Action>) -> El {
    let action = action.into();
    let lines = [text(label, 15.0, palette::TEXT).bold(), text(key_for(world, &action), 12.0, palette::MUTED)];
    column(lines.map(El::one_line))
        .gap(1.0)
        .centred()
        .does(action)
        .pad(8.0, 0.0)
        .height(52.0)
        .with(|node| node.min_width = px(62))
}

pub fn icon_button(icon: Art, action: impl Into<Action>) -> El {
    row([art(icon, 30.0)]).centred().does(action).size(42.0, 42.0)
}

pub fn field(field: Field, value: impl Into<String>) -> El {
    let entry = El::new(Content::Field(field, value.into())).grow();
    row([entry]).does(Action::Focus(field)).radius(7.0).pad(7.0, 0.0).height(32.0)
}

/// Small pictures, each with its meaning.
pub fn legend(entries: impl IntoIterator<Item = (Vec<Art>, String)>) -> El {
    let entry = |(pictures, meaning): (Vec<Art>, String)| {
        let pictures = row(pictures.into_iter().map(|picture| art(picture, 20.0))).gap(0.0);
        row([pictures, text(meaning, 13.0, palette::MUTED).one_line()]).gap(5.0)
    };
    row(entries.into_iter().map(entry)).gap(20.0).centred().height(22.0)
}

pub fn stars(medal: Option<Medal>, side: f32) -> El {
    let earned = [Medal::Met, Medal::AtPar, Medal::Unaided].map(|needed| medal >= Some(needed));
    row(earned.map(|earned| art(Art::Star { earned }, side))).gap(side / 6.0)
}

/// A panel in the middle of the window, over a dimmed screen.
pub fn dialog(width: f32, children: impl IntoIterator<Item = El>) -> El {
    let panel = column(children)
        .gap(10.0)
        .width(width)
        .pad(24.0, 20.0)
        .fill(palette::PANEL)
        .outline(palette::OUTLINE)
        .radius(16.0);
    El { fill: super::colour(palette::NIGHT).with_alpha(0.95), ..El::default().cover().centred().children([panel]) }
}
