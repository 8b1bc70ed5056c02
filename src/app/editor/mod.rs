//! The level editor.

mod files;
mod state;
mod tools;
mod verdict;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

pub use files::{Then, asks_to_save, close, offer_recovery, reload};
pub use state::Editor;
pub use tools::Tool;
pub use view::view;

use super::action::Action;
use super::board::BoardView;
use super::library::Current;
use super::navigation::{self, Dialogs, Screen};
use super::notice::{Tone, tell};
use super::screens::{Browse, browse};
use super::theme::{Field, Focus};
use super::{FrameSystems, play};
use crate::level::{Cell, Direction, Draft, Kind, Level, Pack};
use crate::store::Document;

pub(super) fn plugin(app: &mut App) {
    let is_showing = || resource_exists::<Editor>.and_then(resource_equals(Screen::Editor));
    app.add_systems(Update, (leave_field, verdict::solve).chain().run_if(is_showing()).in_set(FrameSystems::Solve));
    app.add_systems(
        Update,
        (verdict::draw.run_if(is_showing()), files::back_up.run_if(resource_exists::<Editor>))
            .in_set(FrameSystems::Follow),
    );
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Brush(Kind),
    Tool(Tool),
    Cursor(Direction),
    /// Paints at the cursor, or starts or ends a line, a rectangle or a carry there.
    Paint {
        erase: bool,
    },
    Resize(Direction, isize),
    Undo,
    Redo,
    Test,
    /// From a test play.
    Return,
    Save(Then),
    SaveTo {
        path: PathBuf,
        replace: bool,
        then: Then,
    },
    /// Gives up the file's layout, and tries that save again.
    Afresh(Box<Edit>),
    Discard(Box<Action>),
    Reload,
    Recover {
        keep: bool,
    },
}

impl Edit {
    pub fn repeats(&self) -> bool {
        matches!(self, Self::Cursor(_) | Self::Undo | Self::Redo)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Stroke {
    Begin { cell: Cell, erase: bool },
    To(Cell),
    End,
}

pub fn begin(world: &mut World, document: Document) {
    close(world);
    world.insert_resource(Editor::new(document));
    world.init_resource::<files::Backup>();
    resume(world);
}

/// Shows the editor that is open.
pub fn resume(world: &mut World) {
    navigation::enter(world, Screen::Editor);
    world.resource_mut::<Editor>().verdict.shown = None;
}

pub fn stroke(world: &mut World, stroke: Stroke) {
    if let Some(mut editor) = world.get_resource_mut::<Editor>() {
        editor.shows_cursor = false;
        editor.stroke(stroke);
    }
}

/// Puts a pasted level in the draft's place, as one step of undo.
pub fn paste(world: &mut World, level: &Level) {
    let mut editor = world.resource_mut::<Editor>();
    editor.commit();
    editor.change(|draft| {
        let old = std::mem::replace(draft, Draft::from(level));
        // A plain map has no words of its own.
        if level.about.name == crate::level::Source::Stdin.stem() {
            draft.about = old.about;
        }
    });
    editor.commit();
    tell(world, Tone::Good, "Pasted. Undo brings the old level back.");
}

pub fn type_into(world: &mut World, field: Field, text: String) {
    if world.get_resource::<Editor>().is_some_and(|editor| editor.typing.as_ref().is_some_and(|(old, _)| *old != field))
    {
        finish_typing(world);
    }
    let Some(mut editor) = world.get_resource_mut::<Editor>() else { return };
    editor.change(|draft| match field {
        Field::Name => draft.about.name.clone_from(&text),
        Field::Author => draft.about.author.clone_from(&text),
        Field::Intro => draft.about.intro.clone_from(&text),
        Field::Rule(rule) => text.trim().parse().into_iter().for_each(|value| draft.rules.set(rule, value)),
        // Typing 20 passes through 2, which would cut the map, so a size waits for the end.
        Field::Width | Field::Height | Field::FileName => {}
    });
    editor.typing = Some((field, text));
}

/// Makes what was typed into a field one step of undo.
pub fn finish_typing(world: &mut World) {
    let Some(mut editor) = world.get_resource_mut::<Editor>() else { return };
    let Some((field, text)) = editor.typing.take() else { return };
    let size = editor.draft().size();
    match (field, text.trim().parse::<u32>()) {
        (Field::Width, Ok(width)) => editor.resize(Direction::Right, width as isize - size.width as isize),
        (Field::Height, Ok(height)) => editor.resize(Direction::Down, height as isize - size.height as isize),
        _ => editor.commit(),
    }
}

fn leave_field(world: &mut World) {
    if world.resource::<Editor>().typing.as_ref().map(|&(field, _)| field) != world.resource::<Focus>().field() {
        finish_typing(world);
    }
}

pub fn act(world: &mut World, action: Edit) {
    finish_typing(world);
    if let Edit::Recover { keep } = action {
        return files::recover(world, keep);
    }
    if action == Edit::Save(None) && world.resource_mut::<Dialogs>().browser().is_some() {
        // Under a file name, the key that saves means that name.
        return browse(world, Browse::Accept);
    }
    let Some(mut editor) = world.get_resource_mut::<Editor>() else { return };
    let cursor = editor.cursor;
    match action {
        Edit::Brush(kind) => editor.brush = kind,
        Edit::Tool(tool) => editor.tool = tool,
        Edit::Cursor(way) => {
            let cell = Some(cursor.toward(way)).filter(|&next| editor.draft().size().contains(next)).unwrap_or(cursor);
            (editor.cursor, editor.shows_cursor) = (cell, true);
            editor.stroke(Stroke::To(cell));
            world.resource_mut::<BoardView>().camera.follow(cell);
        }
        Edit::Paint { .. } if editor.is_stroking() => editor.stroke(Stroke::End),
        Edit::Paint { erase } => {
            editor.shows_cursor = true;
            editor.stroke(Stroke::Begin { cell: cursor, erase });
            if editor.is_dab() {
                editor.stroke(Stroke::End);
            }
        }
        Edit::Resize(edge, by) => editor.resize(edge, by),
        Edit::Undo => editor.step(-1),
        Edit::Redo => editor.step(1),
        Edit::Test => {
            editor.commit();
            match editor.level.clone() {
                Ok(level) => {
                    world.insert_resource(Current::new(Arc::new(Pack::of(level)), 0));
                    play::begin_at(world, None, false);
                }
                Err(faults) => tell(world, Tone::Bad, format!("It cannot be played yet: {}.", faults[0].message)),
            }
        }
        Edit::Return => resume(world),
        Edit::Save(then) => files::save(world, then),
        Edit::SaveTo { path, replace, then } => files::save_to(world, path, replace, then),
        Edit::Afresh(save) => {
            editor.document.forget_layout();
            act(world, *save);
        }
        Edit::Discard(then) => files::discard(world, *then),
        Edit::Reload => files::take_file(world),
        Edit::Recover { .. } => {}
    }
}
