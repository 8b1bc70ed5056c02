//! The pages of keys, and the wait for a new one.

use bevy::prelude::*;

use super::footer;
use crate::app::flow::{Dialog, KeyPage, OpenDialog, SwapDialog};
use crate::app::input::{Binding, Keys, ResetKeys};
use crate::app::ui::{Element, Interface, Room, button, column, dialog, fit, heading, row, spacer, text, type_style};
use crate::look::palette;

pub fn describe(top: Res<State<Dialog>>, keys: Keys, room: Res<Room>, mut interface: ResMut<Interface>) {
    match *top.get() {
        Dialog::Keys(page) => interface.dialog = Some(table(page, &keys, *room)),
        Dialog::Rebind(command) => {
            let label = keys.command(command).and_then(|binding| binding.name).map_or("", |name| name.label);
            let help = text("Press its new key, or Esc to leave it as it is.", type_style::BODY.muted());
            interface.dialog = Some(dialog(440.0, [heading(label), help, footer([])]));
        }
        _ => {}
    }
}

fn table(shown: KeyPage, keys: &Keys, room: Room) -> Element {
    let pages = [
        ("Playing", KeyPage::Playing),
        ("Watching", KeyPage::Watching),
        ("Editor", KeyPage::Editor),
        ("Everywhere", KeyPage::Everywhere),
    ];
    let tabs = pages.map(|(name, page)| {
        button(name, SwapDialog(Dialog::Keys(page))).chosen_if(page == shown).focused_if(page == shown)
    });
    let commands = keys
        .all()
        .iter()
        .filter(|binding| binding.context.page() == shown)
        .filter_map(|binding| command(binding, keys));
    let help = text("Choose a command to give it another key.", type_style::SMALL.muted());
    let lines = [
        row([heading("Keys"), spacer()]).children(tabs).wrapping(),
        if room.is_small() {
            row(commands).gap(6.0).wrapping()
        } else {
            column(commands).gap(6.0).wrapping().height(9.0 * 38.0)
        },
        footer([button("Reset all keys", ResetKeys), help]),
    ];
    dialog(860.0, lines)
}

/// The button for a command, if it can be rebound.
fn command(binding: &Binding, keys: &Keys) -> Option<Element> {
    let name = binding.name?;
    let mut labels = keys.labels(binding);
    labels.truncate(2);
    let labels = if labels.is_empty() { "none".into() } else { labels.join(", ") };
    let labels = fit(&labels, type_style::CAPTION.coloured(palette::GOLD), 105.0);
    let line = row([text(name.label, type_style::SMALL).one_line(), spacer(), labels]).gap(2.0);
    Some(line.does(OpenDialog(Dialog::Rebind(name.stored))).size(264.0, 32.0).pad(8.0, 0.0))
}
