//! What each screen and dialog shows, and the window's title.

mod browser;
mod frame;
mod menus;
mod options;
mod picker;
mod title;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

pub use browser::{Browse, Browser, Task, browse, name_file};
pub use frame::{BoardScreen, capitalised, game_header, header, menu_button, quoted};
pub use picker::{Pick, Picker, open_picker, pick};

use super::editor::{self, Editor};
use super::input::Pointer;
use super::navigation::{Dialog, Dialogs, Screen};
use super::replay::{self, Replay};
use super::sim::Game;
use super::theme::{El, present, pressable_at};
use super::{FrameSystems, play};
use crate::level::printable;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (show, name_window).in_set(FrameSystems::Show));
}

fn show(world: &mut World) {
    let which = *world.resource::<Screen>();
    let screen = match which {
        Screen::Title => title::view(world),
        Screen::Picker => picker::view(world),
        Screen::Play => play::view(world),
        Screen::Watch => replay::view(world),
        Screen::Editor => editor::view(world),
    };
    let dialog = world.resource::<Dialogs>().top().map(|top| dialog(world, top));
    let needs_focus = dialog.is_some() || !which.has_board() || play::shows_win(world);
    let pointed = world.resource::<Pointer>().point().and_then(|point| pressable_at(world, point));
    present(world, screen, dialog, needs_focus, pointed);
}

fn dialog(world: &World, dialog: &Dialog) -> El {
    match dialog {
        Dialog::Menu => menus::main(world),
        Dialog::Share => menus::share(world),
        Dialog::Endless => menus::endless(),
        Dialog::Ending => menus::ending(world),
        Dialog::Question(question) => menus::question(question),
        Dialog::Settings => options::settings(world),
        Dialog::Rules => options::rules(world),
        Dialog::Keys(context) => options::keys(world, *context),
        Dialog::Rebind(binding) => options::rebind(*binding),
        Dialog::Browser(browser) => browser.view(),
    }
}

fn name_window(
    game: Option<Res<Game>>,
    replay: Option<Res<Replay>>,
    editor: Option<Res<Editor>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let subject = match (&game, &replay, &editor) {
        (Some(game), Some(replay), _) => Some((&game.level.about.name, replay.describe(game))),
        (Some(game), None, _) => Some((&game.level.about.name, game.outcome.describe(game.history.position().turn))),
        (None, _, Some(editor)) => Some((&editor.draft().about.name, editor.describe())),
        (None, _, None) => None,
    };
    let title = subject.map_or("Nightmaze".into(), |(name, state)| {
        format!("{} · {state} · Nightmaze", printable(&name[..name.floor_char_boundary(400)]))
    });
    if window.title != title {
        window.title = title;
    }
}
