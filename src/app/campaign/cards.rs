//! The cards that open and close a chapter.

use bevy::prelude::*;

use super::story::{STORY, Story};
use crate::app::flow::{CloseDialog, Closing, Dialog, Go, Mode, OpenDialog, Screen};
use crate::app::game::sim::Game;
use crate::app::game::{Current, Library, OpenLevel, Tally};
use crate::app::platform::{FrameSystems, Progress, Slot};
use crate::app::ui::{
    Element, Interface, Room, Shape, button, column, dialog, fit, menu_item, row, spacer, stars, text, thumbnail,
    type_style,
};
use crate::look::palette;

const WIDTH: f32 = 580.0;

pub(super) fn plugin(app: &mut App) {
    let has_begun = in_state(Screen::Play).and_then(in_state(Mode::Pack)).and_then(resource_added::<Game>);
    app.add_systems(Update, greet.run_if(has_begun).in_set(FrameSystems::Follow)).add_observer(play);
    let cards =
        (describe_start.run_if(in_state(Dialog::ChapterStart)), describe_end.run_if(in_state(Dialog::ChapterEnd)));
    app.add_systems(Update, cards.in_set(FrameSystems::DescribeDialog));
}

/// Plays the campaign's level at this index.
#[derive(Event, Clone, Debug, PartialEq)]
struct PlayLevel(usize);

fn play(event: On<PlayLevel>, library: Res<Library>, mut commands: Commands) {
    commands.trigger(OpenLevel { pack: library.campaign().clone(), index: event.0, showing: None });
}

/// A chapter's card comes with a new game of its first level, but not twice running. `greeted` is the last to have come.
fn greet(
    current: Res<Current>,
    library: Res<Library>,
    game: Res<Game>,
    mut greeted: Local<Option<usize>>,
    mut commands: Commands,
) {
    let is_first = current.pack.chapter_of(current.index).start == current.index;
    if library.is_campaign(&current.pack) && is_first && game.history.end() == 0 && *greeted != Some(current.index) {
        *greeted = Some(current.index);
        commands.trigger(OpenDialog(Dialog::ChapterStart));
    }
}

/// The lines that both cards begin with.
fn head(current: &Current, label: fn(usize) -> String, words: fn(&Story) -> &str) -> Vec<Element> {
    let Some((number, title)) = current.chapter() else { return Vec::new() };
    vec![
        text(label(number), type_style::SMALL.bold().coloured(palette::GOLD)).centre_text(),
        text(title, type_style::TITLE).centre_text(),
        text(STORY.get(number - 1).map_or("", words), type_style::LARGE.muted()).centre_text(),
    ]
}

fn describe_start(current: Res<Current>, mut interface: ResMut<Interface>) {
    let mut lines = head(&current, |number| format!("Chapter {number}"), |story| &story.opening);
    lines.push(row([button("Begin", CloseDialog).primary().width(160.0)]).centred().pad(0.0, 8.0));
    interface.dialog = Some(dialog(WIDTH, lines).see_through());
}

fn describe_end(current: Res<Current>, progress: Res<Progress>, room: Res<Room>, mut interface: ResMut<Interface>) {
    let (pack, chapter) = (&current.pack, current.pack.chapter_of(current.index));
    let mut lines = head(&current, |number| format!("End of chapter {number}"), |story| &story.closing);
    let tallies = [("here", &pack.entries[chapter.clone()]), ("in all", &pack.entries[..])];
    lines.push(
        row(tallies.map(|(what, entries)| Tally::of(entries, &progress).badge(what))).gap(14.0).wrapping().centred(),
    );

    let optional = chapter.filter(|&index| pack.entries[index].is_optional);
    let height = if room.shape == Shape::Low { 56.0 } else { 120.0 };
    lines.push(
        row(optional.filter_map(|index| detour(&current, index, &progress, height))).gap(12.0).wrapping().centred(),
    );
    let onward = pack.next_on_path(current.index).map(|next| menu_item("Next chapter", PlayLevel(next)).primary());
    lines.push(row([menu_item("Levels", Go::Levels), spacer()]).children(onward).pad(0.0, 4.0));
    interface.dialog = Some(dialog(WIDTH, lines).see_through());
}

/// The button for one of the chapter's optional levels.
fn detour(current: &Current, index: usize, progress: &Progress, height: f32) -> Option<Element> {
    let entry = &current.pack.entries[index];
    let (level, fingerprint) = (entry.level.as_ref().ok()?, entry.fingerprint?);
    let picture =
        row([thumbnail(level, fingerprint, entry.scenery, Vec2::new(220.0, height))]).centred().height(height);
    let name = fit(&format!("Optional: {}", level.about.name), type_style::SMALL.bold(), 230.0);
    let face = column([picture, name, stars(progress.medal(Slot::Level(fingerprint)), 14.0)]).gap(5.0).centred();
    Some(face.does(Closing::then(PlayLevel(index))).radius(14.0).width(256.0).pad(8.0, 8.0))
}
