//! What every screen is framed by: its margins, its header, the sentence at its foot, and buttons that name keys.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Back, Element, Room, art, column, fit, row, text, type_style, wrapped};
use crate::app::flow::{Dialog, Intent, Notice, OpenDialog, Remark, Tone};
use crate::app::input::Keys;
use crate::look::{Art, palette};

pub const MARGIN: f32 = 20.0;

pub fn page(children: impl IntoIterator<Item = Element>) -> Element {
    column(children).cover().pad(MARGIN, 12.0)
}

/// What a screen needs to know to describe those parts.
#[derive(SystemParam)]
pub struct Chrome<'w> {
    pub keys: Keys<'w>,
    pub room: Res<'w, Room>,
    pub notice: Res<'w, Notice>,
}

impl Chrome<'_> {
    /// A button that also names its key.
    pub fn key_button(&self, label: &str, intent: impl Into<Intent>) -> Element {
        let intent = intent.into();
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

    /// One line across the page, which keeps its room when there is nothing to say.
    pub fn sentence(&self, remark: Option<Remark>) -> Element {
        let Remark { tone, words } = remark.unwrap_or_default();
        let colour = match tone {
            Tone::Plain => palette::TEXT,
            Tone::Good => palette::GOLD,
            Tone::Bad => palette::DANGER,
        };
        let sign = (tone == Tone::Bad).then(|| art(Art::Warning, 18.0));
        let width = self.room.size.x - 2.0 * MARGIN - 30.0;
        row([row(sign), fit(&words, type_style::BODY.coloured(colour), width)]).centred().height(24.0)
    }

    /// A name with a line under it, and at the right some things that take about `taken`.
    pub fn header(&self, name: &str, line: &str, right: Vec<Element>, taken: f32) -> Element {
        let width = self.room.size.x - 2.0 * MARGIN - taken;
        let lines = if width < 450.0 { 3 } else { 2 };
        let words =
            column([fit(name, type_style::LEVEL_NAME, width), wrapped(line, type_style::BODY.muted(), width, lines)]);
        row([words.gap(1.0).grow()]).children(right).gap(14.0).least_height(50.0).rigid()
    }
}
