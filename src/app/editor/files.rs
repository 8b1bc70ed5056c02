//! Saving, reloading and recovering, so that no work is lost.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::{Edit, Editor, begin, finish_typing, resume};
use crate::app::action::{Action, perform};
use crate::app::library;
use crate::app::navigation::{Dialog, Dialogs, Go, Screen, ask};
use crate::app::notice::{Tone, tell};
use crate::app::reload::OldPar;
use crate::app::saves::Saves;
use crate::app::screens::{Browse, Task};
use crate::store::{Document, DraftSlot, SaveError};

/// What to do once a save has worked.
pub type Then = Option<Box<Action>>;

/// This editor's copy of its unsaved work.
#[derive(Resource, Default)]
pub struct Backup {
    slot: Option<Arc<DraftSlot>>,
    /// The commit and the revision that it holds, unless it is out of date for another reason.
    holds: Option<(u64, u64)>,
}

/// The author has agreed to lose their unsaved work.
#[derive(Resource)]
struct Discarding;

/// A draft that is being offered.
#[derive(Resource)]
struct Abandoned(Arc<DraftSlot>, Document);

pub fn back_up(editor: Res<Editor>, saves: Res<Saves>, mut backup: ResMut<Backup>) {
    let state = Some((editor.commits, editor.revision));
    if editor.is_stroking() || std::mem::replace(&mut backup.holds, state) == state {
        return;
    }
    if !editor.document.has_unsaved_work() {
        return clear(&saves, &mut backup);
    }
    if backup.slot.is_none() {
        backup.slot =
            DraftSlot::free(&saves.home).map_err(|error| saves.write("draft", || Err(error))).ok().map(Arc::new);
    }
    if let Some(slot) = backup.slot.clone() {
        let document = editor.document.clone();
        saves.write("draft", move || slot.keep(&document.recovery()));
    }
}

fn clear(saves: &Saves, backup: &mut Backup) {
    if let Some(slot) = backup.slot.take() {
        saves.write("draft", move || slot.clear());
    }
}

/// Closes the editor, if it is open, with whatever it has not saved.
pub fn close(world: &mut World) {
    world.remove_resource::<Editor>();
    if let Some(mut backup) = world.remove_resource::<Backup>() {
        clear(world.resource(), &mut backup);
    }
}

/// Asks first if going there would lose work, and says whether it has.
pub fn asks_to_save(world: &mut World, to: &Go) -> bool {
    finish_typing(world);
    let would_lose = |editor: &&Editor| editor.document.has_unsaved_work() && !world.contains_resource::<Discarding>();
    let Some(editor) = world.get_resource::<Editor>().filter(would_lose) else { return false };
    let (title, then) = (format!("Save “{}”?", editor.draft().about.name), Box::new(Action::from(to.clone())));
    let answers = vec![
        ("Save", Action::from(Edit::Save(Some(then.clone()))).closing()),
        ("Discard", Action::from(Edit::Discard(then)).closing()),
        ("Cancel", Action::Back),
    ];
    ask(world, title, "It has changes that are not saved.", answers);
    true
}

pub fn discard(world: &mut World, then: Action) {
    world.insert_resource(Discarding);
    perform(world, then);
    // If that failed, the editor is still there with its work, and will ask again.
    world.remove_resource::<Discarding>();
}

pub fn save(world: &mut World, then: Then) {
    match world.resource::<Editor>().document.path.clone() {
        Some(path) => save_to(world, path, false, then),
        None => perform(world, Browse::Begin(Task::SaveAs(then)).into()),
    }
}

pub fn save_to(world: &mut World, path: PathBuf, replace: bool, then: Then) {
    let mut editor = world.resource_mut::<Editor>();
    let (is_own, name) =
        (editor.document.path.as_ref() == Some(&path), path.file_name().unwrap_or_default().display().to_string());
    let again = |edit: Edit| Action::from(edit).closing();
    let elsewhere = ("Save as…", Action::from(Browse::Begin(Task::SaveAs(then.clone()))).closing());
    match editor.document.save(&path, replace) {
        Ok(()) => {
            editor.broken = None;
            world.resource_mut::<Backup>().holds = None;
            library::remember(world, &path);
            tell(world, Tone::Good, format!("Saved {}", path.display()));
            then.into_iter().for_each(|then| perform(world, *then));
        }
        Err(SaveError::Conflict) => {
            let title = format!("{name} {}", if is_own { "has changed on disk" } else { "already exists" });
            let replace = ("Replace", again(Edit::SaveTo { path, replace: true, then }));
            ask(
                world,
                title,
                "Replacing it loses what is in it now.",
                vec![("Cancel", Action::Back), elsewhere, replace],
            );
        }
        Err(error @ SaveError::Layout) => {
            let afresh = ("Write it afresh", again(Edit::Afresh(Box::new(Edit::SaveTo { path, replace, then }))));
            ask(
                world,
                "Not saved",
                format!("Nothing was written: {error}. Writing it afresh drops its comments."),
                vec![("Cancel", Action::Back), afresh],
            );
        }
        Err(error) => ask(
            world,
            "Not saved",
            format!("{name} could not be written: {error}."),
            vec![elsewhere, ("Cancel", Action::Back)],
        ),
    }
}

/// Takes in a change to the file, but asks before that would discard painting.
pub fn reload(world: &mut World) {
    let mut editor = world.resource_mut::<Editor>();
    if editor.document.lose_file() {
        world.resource_mut::<Backup>().holds = None;
        return tell(world, Tone::Bad, "The file has been removed. Saving writes it again.");
    }
    editor.broken = None;
    let Some(path) = editor.document.path.clone().filter(|_| editor.document.is_stale()) else { return };
    match Document::open_ron(&path) {
        Err(error) => editor.broken = Some(error),
        Ok(_) if editor.document.has_unsaved_work() => {
            let answers = vec![("Keep mine", Action::Back), ("Reload", Action::from(Edit::Reload).closing())];
            if !matches!(world.resource::<Dialogs>().top(), Some(Dialog::Question(_))) {
                ask(
                    world,
                    "The file has changed on disk",
                    "You have unsaved changes here too. After reloading, Undo brings them back.",
                    answers,
                );
            }
        }
        Ok(_) => take_file(world),
    }
}

pub fn take_file(world: &mut World) {
    let mut editor = world.resource_mut::<Editor>();
    let Some(opened) = editor.document.path.as_deref().map(Document::open_ron) else { return };
    let (old_par, old_puzzle) = (editor.par(), editor.level.as_ref().ok().map(|level| level.fingerprint()));
    editor.commit();
    match opened {
        Ok(document) => (editor.document, editor.typing) = (document, None),
        Err(error) => return editor.broken = Some(error),
    }
    editor.change(|_| {});
    editor.commit();
    if let Some(par) = old_par.filter(|_| editor.level.as_ref().ok().map(|level| level.fingerprint()) != old_puzzle) {
        world.insert_resource(OldPar(par));
        if *world.resource::<Screen>() != Screen::Editor {
            resume(world);
        }
    }
}

/// Offers the work of an editor that was killed.
pub fn offer_recovery(world: &mut World) {
    let Some((slot, recovery)) = DraftSlot::abandoned(&world.resource::<Saves>().home) else { return };
    let Ok(document) = Document::recover(recovery) else { return };
    let text = format!("“{}” was being edited when Nightmaze last stopped.", document.draft.about.name);
    world.insert_resource(Abandoned(Arc::new(slot), document));
    let answer = |keep| Action::from(Edit::Recover { keep }).closing();
    ask(
        world,
        "Recover unsaved work?",
        text,
        vec![("Recover", answer(true)), ("Not now", Action::Back), ("Discard", answer(false))],
    );
}

pub fn recover(world: &mut World, keep: bool) {
    let Some(Abandoned(slot, document)) = world.remove_resource() else { return };
    if keep {
        begin(world, document);
        world.resource_mut::<Backup>().slot = Some(slot);
    } else {
        world.resource::<Saves>().write("draft", move || slot.clear());
    }
}
