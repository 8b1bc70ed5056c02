//! The title screen.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;

use crate::app::flow::{Dialog, Go, OpenDialog};
use crate::app::platform::Progress;
use crate::app::ui::{Chrome, Element, Interface, ScreenView, button, column, page, row, text, thumbnail, type_style};
use crate::level::Level;
use crate::look::palette;

static TABLEAU: LazyLock<Arc<Level>> = LazyLock::new(|| {
    Arc::new("..XX.....X.....\nZ....M.X.XG.X.Z\n...XXX.X....X..".parse().expect("the tableau is a level"))
});

pub fn describe(progress: Res<Progress>, chrome: Chrome, mut interface: ResMut<Interface>) {
    let has_played = progress.bookmark().is_some() || progress.is_in_endless();
    let pair = |left: Element, right: Element| row([left.grow(), right.grow()]);
    let menu = column([
        button(if has_played { "Continue" } else { "Play" }, Go::Continue).primary().height(50.0),
        pair(button("Levels", Go::Levels), button("Endless", OpenDialog(Dialog::Endless))),
        pair(button("Watch", Go::WatchCampaign), button("Editor", Go::NewLevel)),
        pair(button("Rules and keys", OpenDialog(Dialog::Rules)), button("Settings", OpenDialog(Dialog::Settings))),
        button("Quit", Go::Quit),
    ]);
    let tableau = row([thumbnail(&TABLEAU, TABLEAU.fingerprint(), Vec2::new(780.0, 156.0))]);
    let tableau = tableau.pad(5.0, 5.0).fill(palette::PANEL).outline(palette::BUTTON).radius(11.0);
    let words = column([
        text("Nightmaze", type_style::LOGO),
        text("Find each other before the ghosts find you.", type_style::TAGLINE),
    ]);
    let middle = column([words.gap(0.0).centred(), tableau, menu.width(360.0)]).gap(22.0).grow().centred();
    interface.screen = ScreenView { root: page([middle, chrome.sentence(chrome.notice.remark())]), ..default() };
}
