//! The level editor.

mod arrange;
mod controls;
mod fields;
mod files;
mod findings;
mod gesture;
mod report;
mod state;
mod suggest;
#[cfg(test)]
mod tests;
mod tools;
mod view;

use bevy::prelude::*;

use super::flow::{BackToEditor, Depart, Dialog, Go, Launch, Mode, NextLevel, Notice, Route, Screen, Tone};
use super::game::Current;
use super::platform::{Backup, Files, FrameSystems, Storage};
use crate::level::{Level, Scenery};
use crate::link::{Link, View};
use crate::opening::Opening;
use crate::store::Document;
use findings::Findings;
pub use state::Editor;

pub(super) fn plugin(app: &mut App) {
    let is_showing = || in_state(Screen::Editor);
    app.add_plugins((arrange::plugin, suggest::plugin, controls::plugin, fields::plugin, files::plugin))
        .add_systems(Startup, launch);
    app.add_observer(depart).add_observer(open);
    app.add_observer(end_test::<BackToEditor>.run_if(in_state(Mode::Draft)));
    app.add_observer(end_test::<NextLevel>.run_if(in_state(Mode::Draft)));
    app.add_systems(OnEnter(Mode::Draft), begin).add_systems(OnExit(Mode::Draft), end);
    app.add_systems(OnEnter(Screen::Editor), show);
    app.add_systems(
        Update,
        (fields::leave_field, findings::solve).chain().run_if(is_showing()).in_set(FrameSystems::Solve),
    );
    app.add_systems(Update, (findings::draw, findings::announce_par).run_if(is_showing()).in_set(FrameSystems::Follow));
    app.add_systems(Update, view::describe.run_if(is_showing()).in_set(FrameSystems::DescribeScreen));
    let has_details = is_showing().and_then(in_state(Dialog::Details));
    app.add_systems(Update, view::describe_details.run_if(has_details).in_set(FrameSystems::DescribeDialog));
}

/// Opens a document in place of any that is open.
#[derive(Event, Resource, Clone)]
struct Open {
    document: Document,
    /// Where it is backed up already, if it has been recovered.
    backup: Backup,
    /// What its pack draws it as.
    scenery: Option<Scenery>,
}

impl Open {
    fn new(document: Document) -> Self {
        Self { document, backup: Backup::default(), scenery: None }
    }
}

fn launch(launch: Res<Launch>, mut commands: Commands) {
    if let Opening::Edit(document) = &launch.0 {
        commands.trigger(Open::new(Document::clone(document)));
    }
    let is_for_editor = |fragment| matches!(Link::from_fragment(fragment), Ok(Link::Levels { view: View::Edit, .. }));
    if matches!(launch.0, Opening::Title | Opening::Edit(_))
        || matches!(&launch.0, Opening::Link(it) if is_for_editor(it))
    {
        commands.run_system_cached(files::offer_recovery);
    }
}

fn depart(
    event: On<Depart>,
    current: Option<Res<Current>>,
    files: Res<Files>,
    mut notice: ResMut<Notice>,
    mut commands: Commands,
) {
    let mut scenery = None;
    let document = match (&event.0, &current) {
        (Go::NewLevel, _) => Ok(Document::blank(None)),
        (Go::NewLevelAt(path), _) => Ok(Document::untitled_at(path.clone())),
        (Go::EditCurrent, Some(current)) if let Some(file) = current.ron_file() => {
            scenery = Some(current.scene.scenery());
            files.open_document(file)
        }
        (Go::EditCurrent, Some(current)) => {
            // It keeps the look that its pack gave it.
            let level = Level { scenery: Some(current.scene.scenery()), ..Level::clone(&current.level) };
            Ok(Document::copy_of(&level))
        }
        (Go::EditLevel(level), _) => Ok(Document::copy_of(level)),
        (Go::EditFile(path), _) => files.open_document(path),
        _ => return,
    };
    match document {
        Ok(document) => commands.trigger(Open { scenery, ..Open::new(document) }),
        Err(error) => notice.tell(Tone::Bad, format!("That cannot be edited: {}", error.summary())),
    }
}

fn open(event: On<Open>, mut route: Route, mut commands: Commands) {
    commands.insert_resource(event.clone());
    route.begin(Mode::Draft);
    route.show(Screen::Editor);
}

fn begin(open: Res<Open>, mut commands: Commands) {
    commands.insert_resource(Editor::new(open.document.clone(), open.scenery));
    commands.insert_resource(files::BackedUp::in_backup(open.backup.clone()));
    commands.remove_resource::<Open>();
}

/// Closes the editor, with whatever it has not saved.
fn end(mut backed_up: ResMut<files::BackedUp>, storage: Res<Storage>, mut commands: Commands) {
    backed_up.backup.clear(&storage);
    commands.remove_resource::<Editor>();
    commands.remove_resource::<Findings>();
    commands.remove_resource::<suggest::Suggestions>();
}

fn show(mut commands: Commands) {
    commands.insert_resource(Findings::default());
    commands.insert_resource(suggest::Suggestions::default());
}

fn end_test<E: Event>(_: On<E>, mut route: Route) {
    route.show(Screen::Editor);
}
