//! The editor's keys, buttons and strokes, and its clipboard.

use bevy::prelude::*;

use super::Editor;
use super::arrange::Take;
use super::files::Save;
use super::suggest::Suggestions;
use super::tools::Tool;
use crate::app::flow::{ChooseFile, Go, Notice, PastedOnScreen, Screen, Share, Sharing, Shown, StartPlay, Tone};
use crate::app::game::Current;
use crate::app::game::board::{BoardView, Brushing};
use crate::app::input::{AddBindings, Binding, Context};
use crate::app::ui::NextButton;
use crate::level::Direction::{self, Down, Left, Right, Up};
use crate::level::{Cell, Clip, Kind, has_own_rules};

pub(super) fn plugin(app: &mut App) {
    let is_showing = || in_state(Screen::Editor);
    app.add_observer(edit.run_if(is_showing())).add_observer(brush.run_if(is_showing()));
    app.add_observer(test.run_if(is_showing())).add_observer(paste.run_if(is_showing()));
    app.add_observer(share.run_if(is_showing()));

    let key = |edit: Edit, keys, pad| Binding::new(Context::Editor, edit, keys, pad);
    app.add_bindings(Kind::ALL.into_iter().filter_map(|kind| {
        let brush = kind.facts().brush?;
        Some(key(Edit::Brush(kind), brush.key, "").named(kind.facts().name, brush.stored_as))
    }));
    let repeating = |edit: Edit, keys, pad| key(edit, keys, pad).repeats().immediate();
    app.add_bindings([
        key(Edit::Tool(Tool::Pencil), "p", "").named("Pencil", "Editor: Pencil"),
        key(Edit::Tool(Tool::Line), "l", "").named("Line", "Editor: Line"),
        key(Edit::Tool(Tool::Rectangle), "r", "").named("Rectangle", "Editor: Rectangle"),
        key(Edit::Tool(Tool::Fill), "b", "").named("Fill", "Editor: Fill"),
        key(Edit::Tool(Tool::Select), "v", "").named("Select", "Editor: Select"),
        repeating(Edit::Cursor(Up), "ArrowUp", "Up"),
        repeating(Edit::Cursor(Down), "ArrowDown", "Down"),
        repeating(Edit::Cursor(Left), "ArrowLeft", "Left"),
        repeating(Edit::Cursor(Right), "ArrowRight", "Right"),
        key(Edit::Paint { erase: false }, "Space", "A").named("Paint at the cursor", "Editor: Paint at the cursor"),
        key(Edit::Paint { erase: true }, "Delete", "X").named("Erase at the cursor", "Editor: Erase at the cursor"),
        repeating(Edit::Undo, "u Backspace Ctrl+z", "B").named("Undo", "Editor: Undo"),
        repeating(Edit::Redo, "y Ctrl+y Ctrl+Shift+z", "RB").named("Redo", "Editor: Redo"),
        Binding::new(Context::Editor, Test, "t F5", "Y").named("Test play", "Editor: Test play"),
        Binding::new(Context::Editor, Save(None), "Ctrl+s", "").named("Save", "Editor: Save"),
        Binding::new(Context::Editor, ChooseFile::Save(None), "Ctrl+Shift+s", "").named("Save as", "Editor: Save as"),
        Binding::new(Context::Editor, ChooseFile::Edit, "Ctrl+o", "").named("Open", "Editor: Open"),
        Binding::new(Context::Editor, Go::NewLevel, "Ctrl+n", "").named("New level", "Editor: New level"),
        Binding::new(Context::Editor, NextButton(1), "Tab", "Select")
            .named("Go to the buttons", "Editor: Go to the buttons"),
        Binding::new(Context::EditorFields, Save(None), "Ctrl+s", ""),
    ]);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    Brush(Kind),
    Tool(Tool),
    Cursor(Direction),
    /// Takes the cursor to this cell.
    Show(Cell),
    Set(Cell, Kind),
    /// Paints at the cursor, or starts or ends a line, a rectangle or a carry there.
    Paint {
        erase: bool,
    },
    /// Moves an edge out by this many cells, or in.
    Resize(Direction, isize),
    /// Goes on through the sceneries, or back.
    Scenery(isize),
    Undo,
    Redo,
}

/// Plays the draft.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct Test;

fn edit(edit: On<Edit>, mut editor: ResMut<Editor>, mut view: ResMut<BoardView>) {
    editor.finish_typing();
    match *edit {
        Edit::Brush(kind) => {
            editor.brush = kind;
            if editor.tool == Tool::Select {
                editor.take_tool(Tool::Pencil);
            }
        }
        Edit::Tool(tool) => editor.take_tool(tool),
        Edit::Show(cell) => {
            editor.cursor = cell;
            editor.shows_cursor = true;
            view.camera.follow(cell);
        }
        Edit::Set(cell, kind) => editor.edit(|draft| draft.set(cell, kind)),
        Edit::Paint { erase: true } if let Some(area) = editor.selection => editor.edit(|draft| draft.clear(area)),
        Edit::Cursor(way) => {
            editor.move_cursor(way);
            view.camera.follow(editor.cursor);
        }
        Edit::Paint { erase } => editor.paint_at_cursor(erase),
        Edit::Resize(edge, by) => editor.resize(edge, by),
        Edit::Scenery(by) => editor.step_scenery(by),
        Edit::Undo => editor.undo(),
        Edit::Redo => editor.redo(),
    }
}

fn brush(stroke: On<Brushing>, suggestions: Res<Suggestions>, mut editor: ResMut<Editor>) {
    editor.finish_typing();
    editor.shows_cursor = false;
    match *stroke {
        Brushing::Begin { cell, erase: false } if let Some(kind) = suggestions.at(cell) => {
            editor.edit(|draft| draft.set(cell, kind))
        }
        stroke => editor.stroke(stroke),
    }
}

fn test(_: On<Test>, mut editor: ResMut<Editor>, mut notice: ResMut<Notice>, mut commands: Commands) {
    editor.finish_typing();
    editor.commit();
    match &editor.level {
        Ok(level) => {
            commands.insert_resource(Current::alone(level.clone(), Some(editor.scenery())));
            commands.trigger(StartPlay::Saved);
        }
        Err(faults) => notice.tell(Tone::Bad, format!("It cannot be played yet: {}.", faults[0].message)),
    }
}

/// Puts what was pasted in the draft's place, or with the Select tool on its map, as one step of undo.
fn paste(event: On<PastedOnScreen>, mut editor: ResMut<Editor>, mut notice: ResMut<Notice>) {
    let mut clip = match Clip::read(&event.0.text) {
        Ok(clip) => clip,
        Err(error) => return notice.tell(Tone::Bad, format!("That cannot be pasted: {}", error.summary())),
    };
    if editor.tool == Tool::Select {
        let part = clip.over(editor.draft());
        editor.commit();
        return editor.lay_down(&part);
    }
    // The game copies a map as plain rows only if it has the usual rules.
    clip.has_rules |= event.0.is_own;
    let keeps_rules = !clip.has_rules && has_own_rules(editor.draft());
    editor.edit(|draft| *draft = clip.over(draft));
    let what = if keeps_rules { "Pasted the map, and kept this level’s rules." } else { "Pasted." };
    notice.tell(Tone::Good, format!("{what} Undo brings the old level back."));
}

fn share(event: On<Share>, editor: Res<Editor>, mut commands: Commands) {
    if *event == Share::Copy && editor.selection.is_some() {
        return commands.trigger(Take::Copy);
    }
    commands.trigger(Sharing(
        event.clone(),
        Shown::Draft { draft: editor.draft().clone(), level: editor.level.clone().ok() },
    ));
}
