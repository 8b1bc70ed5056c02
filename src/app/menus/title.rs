//! The title screen.

use bevy::prelude::*;

use crate::app::flow::{Dialog, Go, OpenDialog};
use crate::app::game::board::{self, BoardView};
use crate::app::game::{Library, Tally};
use crate::app::platform::Progress;
use crate::app::ui::{Chrome, Element, Interface, ScreenView, art, button, column, page, row, text, type_style};
use crate::look::Art;

const MENU_WIDTH: f32 = 360.0;
/// The most room that the maze takes.
const MAZE: f32 = 500.0;

pub fn describe(
    progress: Res<Progress>,
    library: Res<Library>,
    chrome: Chrome,
    view: Res<BoardView>,
    mut interface: ResMut<Interface>,
) {
    let has_played = progress.bookmark().is_some() || progress.is_in_endless();
    let pair = |left: Element, right: Element| row([left.grow(), right.grow()]);
    let menu = column([
        button(if has_played { "Continue" } else { "Play" }, Go::Continue).primary().height(50.0),
        pair(button("Levels", Go::Levels), button("Today", OpenDialog(Dialog::Daily))),
        pair(button("Endless", OpenDialog(Dialog::Endless)), button("Editor", Go::NewLevel)),
        pair(button("Watch", Go::WatchWins), button("Rules and keys", OpenDialog(Dialog::Rules))),
        pair(button("Settings", OpenDialog(Dialog::Settings)), button("Quit", Go::Quit)),
    ]);
    let tagline = text("Find each other before the ghosts find you.", type_style::TAGLINE).one_line();
    let words = column([art(Art::Logo, 112.0), tagline]).gap(6.0).centred();
    let tally = Some(Tally::of(&library.campaign().entries, &progress)).filter(|tally| tally.earned > 0);
    let left = column([words, menu.width(MENU_WIDTH)])
        .children(tally.map(|tally| tally.badge("in the campaign")))
        .gap(24.0)
        .centred()
        .rigid();
    let maze = column([board::element(&view)]).height(MAZE).with(|node| node.width = px(MAZE));
    let middle = row([left, maze.with(|node| node.flex_shrink = 1.0)]).gap(32.0).grow().centred();
    interface.screen = ScreenView { root: page([middle, chrome.sentence(chrome.notice.remark())]), ..default() };
}
