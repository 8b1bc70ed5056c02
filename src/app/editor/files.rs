//! Saving, reloading and recovering, so that no work is lost.

use bevy::prelude::*;

use super::findings::Findings;
use super::{Editor, Open};
use crate::app::flow::{
    AskToLeave, ChooseFile, CloseDialog, Closing, Depart, Dialog, Go, Mode, Notice, Route, SaveTo, Screen, Tone, ask,
};
use crate::app::game::{Current, Library, OldPar};
use crate::app::platform::{Backup, Files, FilesChanged, FrameSystems, OnDisk, Progress, Storage, Watcher};
use crate::store::{Document, SaveError};

pub(super) fn plugin(app: &mut App) {
    let is_open = || in_state(Mode::Draft);
    app.add_observer(ask_to_save.run_if(is_open())).add_observer(save.run_if(is_open()));
    app.add_observer(save_to.run_if(is_open())).add_observer(save_afresh.run_if(is_open()));
    app.add_observer(notice_change.run_if(is_open())).add_observer(reload.run_if(is_open())).add_observer(recover);
    app.add_systems(Update, (back_up, follow_file).run_if(is_open()).in_set(FrameSystems::Follow));
}

/// Saves to the draft's own file or asks for one, and then perhaps leaves.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct Save(pub Option<Go>);

/// Gives up the file's layout, and tries that save again.
#[derive(Event, Clone, Debug, PartialEq)]
struct SaveAfresh(SaveTo);

/// Takes in the file as it is now. Undo brings the draft back.
#[derive(Event, Clone, Debug, PartialEq)]
struct Reload;

#[derive(Event, Clone, Debug, PartialEq)]
enum Recovery {
    Take,
    Discard,
}

/// This editor's copy of its unsaved work.
#[derive(Resource)]
pub struct BackedUp {
    pub backup: Backup,
    /// The editor's version that it holds, unless it is out of date for another reason.
    version: Option<(u64, u64)>,
}

impl BackedUp {
    pub fn in_backup(backup: Backup) -> Self {
        Self { backup, version: None }
    }
}

/// The work of an editor that was killed, while it is being offered.
#[derive(Resource)]
struct Abandoned(Open);

fn back_up(editor: Res<Editor>, storage: Res<Storage>, mut backed_up: ResMut<BackedUp>) {
    let version = Some((editor.commits, editor.revision));
    if editor.is_stroking() || backed_up.version == version {
        return;
    }
    backed_up.version = version;
    if editor.document.has_unsaved_work() {
        backed_up.backup.keep(editor.document.clone(), &storage);
    } else {
        backed_up.backup.clear(&storage);
    }
}

fn follow_file(
    editor: Res<Editor>,
    screen: Res<State<Screen>>,
    current: Option<ResMut<Current>>,
    mut watcher: ResMut<Watcher>,
) {
    if let Some(path) = &editor.document.path {
        watcher.follow(path);
    }
    // A test shows a broken file's errors too.
    if let Some(mut current) = current.filter(|_| *screen != Screen::Editor) {
        current.broken.clone_from(&editor.broken);
    }
}

fn ask_to_save(event: On<AskToLeave>, files: Res<Files>, mut editor: ResMut<Editor>, mut commands: Commands) {
    let to = event.0.clone();
    editor.finish_typing();
    // The file may have gone with no word from the watcher, as when a folder far above it is moved.
    files.check_document(&mut editor.document);
    if !editor.document.has_unsaved_work() {
        return commands.trigger(Depart(to));
    }
    let why =
        if editor.document.is_edited() { "It has changes that are not saved." } else { "Its file has been removed." };
    let answers = vec![
        ("Save", Closing::then(Save(Some(to.clone())))),
        ("Discard", Closing::then(Depart(to))),
        ("Cancel", CloseDialog.into()),
    ];
    commands.trigger(ask(format!("Save “{}”?", editor.draft().about.name), why, answers));
}

fn save(event: On<Save>, mut editor: ResMut<Editor>, mut commands: Commands) {
    editor.finish_typing();
    match editor.document.path.clone() {
        Some(path) => commands.trigger(SaveTo { path, replace: false, then: event.0.clone() }),
        None => commands.trigger(ChooseFile::Save(event.0.clone())),
    }
}

fn save_to(
    event: On<SaveTo>,
    files: Res<Files>,
    mut editor: ResMut<Editor>,
    mut backed_up: ResMut<BackedUp>,
    mut progress: ResMut<Progress>,
    mut notice: ResMut<Notice>,
    mut commands: Commands,
) {
    let SaveTo { path, replace, then } = &*event;
    let is_own = editor.document.path.as_ref() == Some(path);
    let Err(error) = files.save_document(&mut editor.document, path, *replace) else {
        editor.broken = None;
        backed_up.version = None;
        Library::remember(path, &mut progress, &files);
        notice.tell(Tone::Good, format!("Saved {}", path.display()));
        if let Some(to) = then {
            commands.trigger(Depart(to.clone()));
        }
        return;
    };
    let name = path.file_name().unwrap_or_default().display();
    let cancel = ("Cancel", CloseDialog.into());
    let elsewhere = ("Save as…", Closing::then(ChooseFile::Save(then.clone())));
    commands.trigger(match error {
        SaveError::Conflict => {
            let title = format!("{name} {}", if is_own { "has changed on disk" } else { "already exists" });
            let replace = ("Replace", Closing::then(SaveTo { replace: true, ..event.clone() }));
            ask(title, "Replacing it loses what is in it now.", vec![cancel, elsewhere, replace])
        }
        SaveError::Layout => {
            let text = format!("Nothing was written: {error}. Writing it afresh drops its comments.");
            ask("Not saved", text, vec![cancel, ("Write it afresh", Closing::then(SaveAfresh(event.clone())))])
        }
        SaveError::Io(_) => ask("Not saved", format!("{name} could not be written: {error}."), vec![elsewhere, cancel]),
    });
}

fn save_afresh(event: On<SaveAfresh>, mut editor: ResMut<Editor>, mut commands: Commands) {
    editor.document.forget_layout();
    commands.trigger(event.0.clone());
}

/// Takes in a change to the file, but asks before that would discard painting.
fn notice_change(
    _: On<FilesChanged>,
    files: Res<Files>,
    dialog: Res<State<Dialog>>,
    mut editor: ResMut<Editor>,
    mut backed_up: ResMut<BackedUp>,
    mut notice: ResMut<Notice>,
    mut commands: Commands,
) {
    editor.broken = None;
    match files.check_document(&mut editor.document) {
        OnDisk::Same => {}
        OnDisk::Lost => {
            backed_up.version = None;
            notice.tell(Tone::Bad, "The file has been removed. Saving writes it again.");
        }
        OnDisk::Broken(error) => editor.broken = Some(error),
        OnDisk::Changed(_) if !editor.document.is_edited() => {
            notice.clear();
            commands.trigger(Reload);
        }
        OnDisk::Changed(_) if matches!(dialog.get(), Dialog::Question(_)) => {}
        OnDisk::Changed(_) => commands.trigger(ask(
            "The file has changed on disk",
            "You have unsaved changes here too. After reloading, Undo brings them back.",
            vec![("Keep mine", CloseDialog.into()), ("Reload", Closing::then(Reload))],
        )),
    }
}

fn reload(
    _: On<Reload>,
    files: Res<Files>,
    findings: Res<Findings>,
    screen: Res<State<Screen>>,
    mut editor: ResMut<Editor>,
    mut route: Route,
    mut commands: Commands,
) {
    let document = match files.check_document(&mut editor.document) {
        OnDisk::Changed(document) => document,
        OnDisk::Broken(error) => {
            editor.broken = Some(error);
            return;
        }
        OnDisk::Same | OnDisk::Lost => return,
    };
    let (old_par, old_puzzle) = (findings.par(&editor), editor.puzzle());
    editor.take_document(*document);
    if editor.puzzle() == old_puzzle {
        return;
    }
    if let Some(par) = old_par {
        commands.insert_resource(OldPar(par));
    }
    if *screen != Screen::Editor {
        route.show(Screen::Editor);
    }
}

pub fn offer_recovery(storage: Res<Storage>, mut commands: Commands) {
    let Some((backup, document)): Option<(Backup, Document)> = Backup::abandoned(&storage) else { return };
    let text = format!("“{}” was being edited when Nightmaze last stopped.", document.draft.about.name);
    commands.insert_resource(Abandoned(Open { document, backup, scenery: None }));
    let answers = vec![
        ("Recover", Closing::then(Recovery::Take)),
        ("Not now", CloseDialog.into()),
        ("Discard", Closing::then(Recovery::Discard)),
    ];
    commands.trigger(ask("Recover unsaved work?", text, answers));
}

fn recover(answer: On<Recovery>, mut abandoned: ResMut<Abandoned>, storage: Res<Storage>, mut commands: Commands) {
    match *answer {
        Recovery::Take => commands.trigger(abandoned.0.clone()),
        Recovery::Discard => abandoned.0.backup.clear(&storage),
    }
    commands.remove_resource::<Abandoned>();
}
