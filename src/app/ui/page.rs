//! What every screen is framed by: its margins, its header, the sentence at its foot, and buttons that name keys.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Back, Element, Room, Shape, TARGET, art, column, fit, row, spacer, text, type_style, wrapped};
use crate::app::flow::{Dialog, Intent, Notice, OpenDialog, Remark, Tone};
use crate::app::input::Keys;
use crate::look::{Art, palette};

/// What a screen needs to know to describe those parts.
#[derive(SystemParam)]
pub struct Chrome<'w> {
    pub keys: Keys<'w>,
    pub room: Res<'w, Room>,
    pub notice: Res<'w, Notice>,
}

impl Chrome<'_> {
    pub fn page(&self, children: impl IntoIterator<Item = Element>) -> Element {
        column(children).cover().pad(self.room.margin(), if self.room.shape == Shape::Low { 6.0 } else { 12.0 })
    }

    /// A button that also names its key. In a small room it has only its label, and shares its row.
    pub fn key_button(&self, label: &str, intent: impl Into<Intent>) -> Element {
        let intent = intent.into();
        if self.room.is_small() {
            let button = row([text(label, type_style::BODY.bold()).one_line()]).centred().does(intent);
            return button.pad(2.0, 0.0).height(TARGET).with(|node| node.flex_grow = 1.0);
        }
        let key = Some(self.keys.label(intent.clone())).filter(|key| !key.is_empty());
        column([text(label, type_style::BODY.bold()).one_line()])
            .children(key.map(|key| text(key, type_style::FINE).one_line()))
            .gap(1.0)
            .centred()
            .does(intent)
            .pad(8.0, 0.0)
            .height(52.0)
            .least_width(62.0)
    }

    pub fn menu_button(&self) -> Element {
        self.key_button("Menu", Back).does(OpenDialog(Dialog::Menu))
    }

    /// One line across the page, or three in a small room. It keeps its room when there is nothing to say.
    pub fn sentence(&self, remark: Option<Remark>) -> Element {
        let Remark { tone, words } = remark.unwrap_or_default();
        let colour = match tone {
            Tone::Plain => palette::TEXT,
            Tone::Good => palette::GOLD,
            Tone::Bad => palette::DANGER,
        };
        let sign = (tone == Tone::Bad).then(|| art(Art::Warning, 18.0));
        let width = self.room.line() - 30.0;
        if self.room.is_small() {
            let words = wrapped(&words, type_style::SMALL.coloured(colour), width, 3).centre_text();
            // Its height is measured at its parent's width, so that has to be its own.
            return row([row(sign), column([words]).width(width)]).centred().height(52.0);
        }
        row([row(sign), fit(&words, type_style::BODY.coloured(colour), width)]).centred().height(24.0)
    }

    /// A name with a line under it, and at the right some things that take about `taken`.
    pub fn header(&self, name: &str, line: &str, right: Vec<Element>, taken: f32) -> Element {
        let width = self.room.line() - taken;
        if self.room.is_small() {
            let top = row([fit(name, type_style::SMALL_HEADING, width), spacer()]).children(right).gap(6.0);
            return column([top, wrapped(line, type_style::CAPTION.muted(), self.room.line(), 3)]).gap(1.0).rigid();
        }
        let lines = if width < 450.0 { 3 } else { 2 };
        let words =
            column([fit(name, type_style::LEVEL_NAME, width), wrapped(line, type_style::BODY.muted(), width, lines)]);
        row([words.gap(1.0).grow()]).children(right).gap(14.0).least_height(50.0).rigid()
    }
}
