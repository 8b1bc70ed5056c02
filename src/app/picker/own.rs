//! Making, changing and sending packs.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::{Packs, Picker};
use crate::app::flow::{Errand, Go, Notice, Screen, Tone};
use crate::app::platform::{ChangePack, Changed, Clipboard, Device, Files, Jobs, PackChange, Work};
use crate::level::{Pack, linked};
use crate::store::LevelChange;

pub(super) fn plugin(app: &mut App) {
    let is_showing = || in_state(Screen::Picker);
    app.add_observer(manage.run_if(is_showing())).add_observer(take_change.run_if(is_showing()));
    app.add_observer(new_level.run_if(is_showing())).add_observer(reorder.run_if(is_showing()));
    app.add_observer(send.run_if(is_showing()));
}

/// What is done to the pack that is shown.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum Manage {
    /// Makes an empty one with this title instead.
    New(String),
    /// Makes a copy that is the author's own.
    Copy,
    Retitle(String),
    Delete,
    UndoDelete,
    /// To the level that was last chosen.
    Level(LevelChange),
}

/// Opens the editor on a new level at the end of the chapter that is shown.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct NewLevel;

/// Moves the pack this many places down the list.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct Reorder(pub isize);

#[derive(Event, Clone, Debug, PartialEq)]
pub enum CopyPack {
    AsText,
    AsLink,
}

#[derive(Event)]
struct ChangeMade(io::Result<Changed>);

impl Picker {
    pub(super) fn chosen_file(&self) -> Option<PathBuf> {
        self.shown.pack.as_ref()?.entries.get(self.shown.level?)?.file.clone()
    }
}

fn manage(event: On<Manage>, files: Res<Files>, jobs: Res<Jobs>, mut picker: ResMut<Picker>, mut commands: Commands) {
    let pack = PathBuf::from(&picker.shown.key);
    let change = match event.clone() {
        Manage::New(title) => Some(PackChange::Make(Arc::new(Pack { title, ..default() }))),
        Manage::Copy => picker.shown.pack.clone().map(PackChange::Make),
        Manage::Retitle(title) => Some(PackChange::Retitle { pack, title }),
        Manage::Delete => Some(PackChange::Delete(pack)),
        Manage::UndoDelete => picker.deleted.take().map(PackChange::Restore),
        Manage::Level(change) => picker.chosen_file().map(|file| PackChange::Level { pack, file, change }),
    };
    if let Some(change) = change {
        let job = jobs.start_here(ChangePack(change, files.clone()));
        commands.insert_resource(Errand::new(ChangePack::NAME, job, ChangeMade));
    }
}

fn take_change(event: On<ChangeMade>, mut packs: Packs, mut picker: ResMut<Picker>, mut notice: ResMut<Notice>) {
    let mut key = Some(picker.shown.key.clone());
    match &event.0 {
        Ok(Changed::Done) => {}
        Ok(Changed::Added(path)) => {
            packs.progress.add_pack(path.clone());
            key = Some(path.to_string_lossy().into());
        }
        Ok(Changed::Deleted(deleted)) => {
            if packs.files.is_made_pack(&deleted.was) {
                packs.progress.forget_pack(&deleted.was);
                key = None;
            }
            picker.deleted = Some(deleted.clone());
        }
        Err(error) => notice.tell(Tone::Bad, format!("The pack could not be changed: {error}.")),
    }
    match key {
        Some(key) if key == picker.shown.key && packs.library.held(&key).is_none() => {
            picker.shown.reading = Some(packs.read(&key));
            picker.shown.waited = 0.0;
        }
        Some(key) => picker.shown = packs.show(&key, None),
        None => picker.shown = packs.show_campaign(),
    }
    list_again(&packs, &mut picker);
}

fn list_again(packs: &Packs, picker: &mut Picker) {
    picker.shelves = packs.library.shelves(&packs.progress, &packs.files);
    picker.headings = Some(packs.read_headings(&picker.shelves));
}

fn new_level(_: On<NewLevel>, files: Res<Files>, picker: Res<Picker>, mut commands: Commands) {
    let shown = &picker.shown;
    let last = shown.pack.as_ref().zip(shown.pages.get(shown.page));
    let last = last.and_then(|(pack, page)| pack.entries[pack.chapter_of(page.start).end - 1].file.as_deref());
    commands.trigger(Go::NewLevelAt(files.path_for_new_level(last, shown.key.as_ref())));
}

fn reorder(event: On<Reorder>, mut packs: Packs, mut picker: ResMut<Picker>) {
    for made in packs.files.made_packs() {
        packs.progress.add_pack(made);
    }
    let (own, kept) = (PathBuf::from(&picker.shown.key), packs.progress.packs());
    let place = kept.iter().position(|path| *path == own).and_then(|place| place.checked_add_signed(event.0));
    if let Some(other) = place.and_then(|place| kept.get(place)).cloned() {
        packs.progress.swap_packs([own, other]);
        list_again(&packs, &mut picker);
    }
}

fn send(
    event: On<CopyPack>,
    picker: Res<Picker>,
    device: Res<Device>,
    mut clipboard: Clipboard,
    mut notice: ResMut<Notice>,
) {
    let Some(pack) = &picker.shown.pack else { return };
    if pack.entries.is_empty() || pack.entries.iter().any(|entry| entry.level.is_err()) {
        return notice.tell(Tone::Bad, "A pack can be sent once it has levels, and each can be read.");
    }
    let text = match (&*event, &device.site) {
        (CopyPack::AsLink, Some(site)) => linked::of_pack(pack).map(|fragment| format!("{site}#{fragment}")),
        _ => pack.to_codes(),
    };
    match text.map(|text| clipboard.copy(text)) {
        Some(Ok(())) => notice.tell(Tone::Good, format!("Copied “{}”.", pack.title)),
        Some(Err(error)) => notice.tell(Tone::Bad, format!("The pack could not be copied: {error}")),
        None => notice.tell(Tone::Bad, "One of its levels is too large for a share code."),
    }
}
