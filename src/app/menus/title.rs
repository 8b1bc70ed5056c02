//! The title screen.

use bevy::prelude::*;

use crate::app::flow::{Dialog, Go, OpenDialog};
use crate::app::game::board::{self, BoardView};
use crate::app::game::{Library, Tally};

use crate::app::platform::{Device, Progress};
use crate::app::ui::{Chrome, Element, Interface, ScreenView, Shape, art, button, column, row, text, type_style};
use crate::look::Art;

const TAGLINE: &str = "Find each other before the ghosts find you.";
const MENU_WIDTH: f32 = 360.0;
/// The most room that the maze takes.
const MAZE: f32 = 500.0;

pub fn describe(
    progress: Res<Progress>,
    library: Res<Library>,
    chrome: Chrome,
    device: Res<Device>,
    view: Res<BoardView>,
    mut interface: ResMut<Interface>,
) {
    let has_played = progress.bookmark().is_some() || progress.is_in_endless();
    let pair = |left: Element, right: Element| row([left.grow(), right.grow()]);
    let menu = column([
        button(if has_played { "Continue" } else { "Play" }, Go::Continue).primary().height(50.0),
        pair(button("Levels", Go::Levels), button("Today", OpenDialog(Dialog::Daily))),
        pair(button("Endless", OpenDialog(Dialog::Endless)), button("Editor", Go::NewLevel)),
        pair(
            button("Watch", Go::WatchWins),
            button(super::rules::title(chrome.keys.hand()), OpenDialog(Dialog::Rules)),
        ),
        pair(button("Settings", OpenDialog(Dialog::Settings)), button("Licences", OpenDialog(Dialog::Licences(0))))
            .children((!device.is_page).then(|| button("Quit", Go::Quit).grow())),
    ]);
    let tally = Some(Tally::of(&library.campaign().entries, &progress)).filter(|tally| tally.earned > 0);
    let tally = tally.map(|tally| tally.badge("in the campaign"));
    let name = |height: f32, style| {
        column([art(Art::Logo, height), text(TAGLINE, style).centre_text()]).gap(6.0).centred().rigid()
    };
    let maze = column([board::element(&view)]);
    let notice = chrome.notice.remark();
    let root = match chrome.room.shape {
        Shape::Wide => {
            let left = column([name(112.0, type_style::TAGLINE), menu.width(MENU_WIDTH)])
                .children(tally)
                .gap(24.0)
                .centred()
                .rigid();
            let maze = maze.height(MAZE).with(|node| node.width = px(MAZE)).with(|node| node.flex_shrink = 1.0);
            chrome.page([row([left, maze]).gap(32.0).grow().centred(), chrome.sentence(notice)])
        }
        Shape::Upright | Shape::Low => {
            let tally = tally.map(|tally| row([tally]).centred());
            let news = notice.map(|remark| chrome.sentence(Some(remark))).or(tally);
            let show = column([name(80.0, type_style::BODY), maze.grow().least_height(0.0)]).children(news).grow();
            if chrome.room.shape == Shape::Upright {
                chrome.page([show.least_height(0.0), menu.rigid()])
            } else {
                let menu = menu.width(280.0).with(|node| node.align_self = AlignSelf::Center);
                chrome.page([row([show, menu]).grow().aligned(AlignItems::Stretch).least_height(0.0)])
            }
        }
    };
    interface.screen = ScreenView { root, ..default() };
}
