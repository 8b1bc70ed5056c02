//! The dialogs about a pack, about one of its levels, and for a title.

use std::path::Path;

use bevy::prelude::*;

use super::own::{CopyPack, Manage, Reorder};
use super::{Pick, Picker};
use crate::app::flow::{CloseDialog, Closing, Dialog, Go, Intent, OpenDialog};
use crate::app::platform::{Device, Files, FrameSystems, Progress};
use crate::app::ui::{
    Element, Field, FieldConfirmed, FieldEdited, Interface, Room, button, dialog, dialog_line, field, fit, heading,
    menu_item, row, spacer, type_style,
};
use crate::level::printable;
use crate::store::LevelChange;

const WIDTH: f32 = 420.0;
const TITLE: Field = Field("Title");

pub(super) fn plugin(app: &mut App) {
    let is_asking = || in_state(Dialog::Title);
    app.add_observer(ask_title).add_observer(take_typing.run_if(is_asking()));
    app.add_observer(confirm.run_if(is_asking())).add_observer(accept.run_if(is_asking()));
    let dialogs = (
        describe_pack.run_if(in_state(Dialog::Pack)),
        describe_level.run_if(in_state(Dialog::PackLevel)),
        describe_title.run_if(is_asking()),
    );
    app.add_systems(Update, dialogs.run_if(resource_exists::<Picker>).in_set(FrameSystems::DescribeDialog));
}

/// Asks for a title, starting from some words.
#[derive(Event, Resource, Clone, Debug, PartialEq)]
pub struct AskTitle {
    pub of: Titled,
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Titled {
    NewPack,
    Pack,
    Chapter,
}

#[derive(Event, Clone, Debug, PartialEq)]
struct Accept;

fn ask_title(event: On<AskTitle>, mut commands: Commands) {
    commands.insert_resource(event.clone());
    commands.trigger(OpenDialog(Dialog::Title));
}

fn take_typing(event: On<FieldEdited>, mut asked: ResMut<AskTitle>) {
    asked.words.clone_from(&event.text);
}

fn confirm(_: On<FieldConfirmed>, mut commands: Commands) {
    commands.trigger(Accept);
}

fn accept(_: On<Accept>, asked: Res<AskTitle>, mut commands: Commands) {
    let title = printable(asked.words.trim()).into_owned();
    if title.is_empty() {
        return;
    }
    let change = match asked.of {
        Titled::NewPack => Manage::New(title),
        Titled::Pack => Manage::Retitle(title),
        Titled::Chapter => Manage::Level(LevelChange::StartChapter(title)),
    };
    Closing::then(change).trigger(&mut commands);
}

fn describe_title(asked: Res<AskTitle>, mut interface: ResMut<Interface>) {
    let what = if asked.of == Titled::Chapter { "The chapter’s title" } else { "The pack’s title" };
    let has_words = !asked.words.trim().is_empty();
    let done = button("Done", Accept).primary_if(has_words).focused_if(false).useful_if(has_words);
    let buttons = row([spacer(), done, button("Cancel", CloseDialog)]);
    interface.dialog = Some(dialog(WIDTH, [heading(what), field(TITLE, &asked.words).focused_if(true), buttons]));
}

fn pair(left: Element, right: Element) -> Element {
    row([left.grow(), right.grow()])
}

fn describe_pack(
    picker: Res<Picker>,
    files: Res<Files>,
    progress: Res<Progress>,
    device: Res<Device>,
    room: Res<Room>,
    mut interface: ResMut<Interface>,
) {
    let (title, path) = (picker.shown.pack.as_ref().map_or("", |pack| &pack.title), Path::new(&picker.shown.key));
    let (is_made, is_kept) = (files.is_made_pack(path), progress.packs().iter().any(|kept| kept == path));
    let mut lines =
        vec![fit(title, type_style::HEADING, dialog_line(WIDTH, *room)), menu_item("Copy as text", CopyPack::AsText)];
    lines.extend(device.site.is_some().then(|| menu_item("Copy link", CopyPack::AsLink)));
    lines.push(menu_item("Make my own copy", Manage::Copy));
    if is_made || is_kept {
        lines.push(pair(menu_item("Move up", Reorder(-1)), menu_item("Move down", Reorder(1))));
    }
    if is_made {
        lines.push(pair(
            button("Rename…", AskTitle { of: Titled::Pack, words: title.into() }),
            menu_item("Delete", Manage::Delete),
        ));
    } else if is_kept {
        lines.push(menu_item("Forget this pack", Pick::Forget));
    }
    lines.push(button("Back", CloseDialog));
    interface.dialog = Some(dialog(WIDTH, lines));
}

fn describe_level(picker: Res<Picker>, files: Res<Files>, room: Res<Room>, mut interface: ResMut<Interface>) {
    let width = dialog_line(WIDTH, *room);
    let mut lines = Vec::new();
    if let (Some(pack), Some(index), Some(file)) = (&picker.shown.pack, picker.shown.level, picker.chosen_file()) {
        let change = |change: LevelChange| -> Intent { Closing::then(Manage::Level(change)) };
        let (chapter, name) = (&pack.entries[index].chapter, pack.level(index).map_or("", |level| &level.about.name));
        lines.extend([
            fit(&format!("{}. {name}", index + 1), type_style::HEADING, width),
            pair(menu_item("Edit", Go::EditFile(file)), button("Duplicate", change(LevelChange::Duplicate))),
            pair(
                button("Earlier", change(LevelChange::Earlier)).useful_if(index > 0),
                button("Later", change(LevelChange::Later)).useful_if(index + 1 < pack.entries.len()),
            ),
        ]);
        if pack.chapter_of(index).start == index && !chapter.is_empty() {
            lines.push(button("Rename its chapter…", AskTitle { of: Titled::Chapter, words: chapter.clone() }));
            lines.push(button("Start no chapter here", change(LevelChange::EndChapter)));
        } else {
            lines.push(button("Start a chapter here…", AskTitle { of: Titled::Chapter, words: String::new() }));
        }
        let others = picker
            .shelves
            .iter()
            .filter(|other| other.key != picker.shown.key && files.is_own_pack(other.key.as_ref()));
        lines.extend(others.map(|other| {
            let label = fit(&format!("Move to {}", other.title), type_style::LARGE.bold(), width - 30.0);
            row([label]).centred().height(40.0).does(change(LevelChange::MoveTo(other.key.clone().into())))
        }));
        lines.push(button("Delete", change(LevelChange::Delete)));
    }
    lines.push(button("Back", CloseDialog));
    interface.dialog = Some(dialog(WIDTH, lines));
}
