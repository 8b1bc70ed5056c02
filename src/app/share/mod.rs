//! Ways in and out of the window: the clipboard, exported pictures, and progress.

mod export;
mod links;
mod progress;

use bevy::prelude::*;

use super::flow::{
    ChooseFile, CloseDialog, Dialog, Go, Notice, Paste, PastedOnScreen, Screen, Share, Sharing, Shown, Tone, WatchMoves,
};
use super::game::board::BoardView;
use super::game::sim::Game;
use super::input::{AddBindings, Binding, Context};
use super::platform::{Clipboard, Device, FrameSystems, Page};
use super::ui::{Interface, button, dialog, heading, menu_item};
use crate::level::{Clip, Draft, Level, Scenery, code, has_own_rules};
use crate::link::Link;
use crate::picture::Format;
use crate::rules::{Moves, Verdict, verify};

const NOT_A_LEVEL: &str = "Only a complete level can be shared.";

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((export::plugin, links::plugin, progress::plugin))
        .add_observer(copy)
        .add_observer(paste.run_if(not(in_state(Screen::Editor))));
    app.add_systems(Update, describe.run_if(in_state(Dialog::Share)).in_set(FrameSystems::DescribeDialog));
    app.add_bindings([
        Binding::new(Context::Board, Share::Copy, "Ctrl+c", "").named("Copy", "Board: Copy"),
        Binding::new(Context::Board, Share::CopyMap, "Ctrl+Shift+c", "").named("Copy the map", "Board: Copy the map"),
        Binding::new(Context::Screens, Paste, "Ctrl+v", "").named("Paste", "Everywhere: Paste"),
    ]);
}

fn copy(
    event: On<Sharing>,
    device: Res<Device>,
    view: Res<BoardView>,
    mut page: ResMut<Page>,
    mut clipboard: Clipboard,
    mut notice: ResMut<Notice>,
) {
    let Sharing(share, shown) = &*event;
    let map = |draft: &Draft| (if has_own_rules(draft) { "map with its rules" } else { "map" }, Clip::write(draft));
    let (what, text) = match (share, shown) {
        (Share::Export(_) | Share::ExportStill(_), _) => return,
        (Share::Copy, Shown::Game { level, moves, .. }) => ("moves", moves.write(level)),
        (Share::CopyMap, Shown::Game { level, .. }) => map(&Draft::from(&**level)),
        (Share::CopyMap, Shown::Draft { draft, .. }) => map(draft),
        (Share::CopyLink | Share::SendLink, Shown::Game { level, .. }) => {
            ("link", link(&as_seen(level, &view), &device))
        }
        (Share::CopyLink | Share::SendLink, Shown::Draft { level: Some(level), .. }) => ("link", link(level, &device)),
        (_, Shown::Game { level, .. } | Shown::Draft { level: Some(level), .. }) => {
            ("share code", code::write(level).unwrap_or_default())
        }

        (_, Shown::Draft { level: None, .. }) => return notice.tell(Tone::Bad, NOT_A_LEVEL),
    };
    if text.is_empty() {
        return notice.tell(Tone::Bad, format!("No {what} to copy yet."));
    }
    if *share == Share::SendLink {
        page.shares = Some(text);
        return;
    }
    match clipboard.copy(text) {
        Ok(()) => notice.tell(Tone::Good, format!("Copied the {what}.")),
        Err(error) => notice.tell(Tone::Bad, format!("The {what} could not be copied: {error}")),
    }
}

/// It is empty if there is no such link.
fn link(level: &Level, device: &Device) -> String {
    device.site.as_ref().zip(code::write(level)).map_or_default(|(site, code)| format!("{site}#{code}"))
}

/// The level, naming the scenery that its chapter gave it if it would otherwise open in another.
fn as_seen(level: &Level, view: &BoardView) -> Level {
    let alone = Scenery::choose(level.scenery, None, level.fingerprint());
    let shown = Some(view.scene.scenery()).filter(|&shown| shown != alone);
    Level { scenery: shown.or(level.scenery), ..level.clone() }
}

/// Moves are watched on the level that is open, and anything else is played.
fn paste(
    event: On<PastedOnScreen>,
    screen: Res<State<Screen>>,
    game: Option<Res<Game>>,
    mut notice: ResMut<Notice>,
    mut commands: Commands,
) {
    let text = &event.0.text;
    if let Some(fragment) = Link::fragment_of(text) {
        return commands.trigger(Go::Link(fragment.into()));
    }
    let (Ok(moves), Some(game)) = (text.parse::<Moves>(), game.filter(|_| screen.has_board())) else {
        return commands.trigger(Go::Pasted(text.clone()));
    };
    match verify(&game.level, &moves) {
        illegal @ Verdict::Illegal { .. } => {
            notice.tell(Tone::Bad, format!("Those moves cannot be played: {}.", illegal.describe(game.level.style)));
        }
        _ => commands.trigger(WatchMoves(moves)),
    }
}

fn describe(
    screen: Res<State<Screen>>,
    device: Res<Device>,
    choices: Res<export::Choices>,
    mut interface: ResMut<Interface>,
) {
    let mut lines = vec![heading("Share and export")];
    lines.extend(device.has_share_sheet.then(|| menu_item("Share a link…", Share::SendLink).primary()));
    lines.extend(device.site.is_some().then(|| menu_item("Copy link", Share::CopyLink)));
    lines.extend([menu_item("Copy the share code", Share::CopyCode), menu_item("Copy the map", Share::CopyMap)]);

    if *screen == Screen::Editor {
        lines.push(menu_item("Paste a level", Paste));
    } else {
        lines.push(menu_item("Copy the moves", Share::Copy));
        lines.push(menu_item("Paste a level or moves", Paste));
    }
    lines.push(menu_item("Export a GIF…", ChooseFile::Export(Format::Gif)));
    lines.push(menu_item("Export a PNG…", ChooseFile::Export(Format::Png)));
    lines.push(menu_item("Export what is on screen…", ChooseFile::ExportStill));
    lines.push(choices.buttons());
    lines.push(button("Back", CloseDialog));
    interface.dialog = Some(dialog(380.0, lines));
}
