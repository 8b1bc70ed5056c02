//! Typing in fields. Keys reach a field through the game's own queue, since Bevy's dispatch reads
//! modifiers once a frame, and would type an `s` for a fast Ctrl+S.

use bevy::input_focus::InputFocus;
use bevy::prelude::*;
use bevy::text::{EditableText, TextEdit};

use crate::app::theme::{Field, TextField};
use crate::app::{editor, screens};

/// Gives a press that no command has claimed to the focused field, if there is one.
pub(super) fn press(world: &mut World, names: &[String], text: Option<&str>) {
    let selects = names.iter().any(|name| name.contains("Shift+"));
    let edit = match (names.last().map_or("", String::as_str), text) {
        ("Backspace", _) => TextEdit::Backspace,
        ("Delete", _) => TextEdit::Delete,
        ("ArrowLeft", _) => TextEdit::Left(selects),
        ("ArrowRight", _) => TextEdit::Right(selects),
        ("Home", _) => TextEdit::TextStart(selects),
        ("End", _) => TextEdit::TextEnd(selects),
        ("Ctrl+Backspace", _) => TextEdit::BackspaceWord,
        ("Ctrl+Delete", _) => TextEdit::DeleteWord,
        ("Ctrl+ArrowLeft", _) => TextEdit::WordLeft(selects),
        ("Ctrl+ArrowRight", _) => TextEdit::WordRight(selects),
        ("Ctrl+a", _) => TextEdit::SelectAll,
        ("Ctrl+c", _) => TextEdit::Copy,
        ("Ctrl+x", _) => TextEdit::Cut,
        ("Ctrl+v", _) => TextEdit::Paste,
        (_, Some(text)) if !text.contains(char::is_control) => TextEdit::Insert(text.into()),
        _ => return,
    };
    if let Some(mut field) =
        world.resource::<InputFocus>().get().and_then(|entity| world.get_mut::<EditableText>(entity))
    {
        field.queue_edit(edit);
    }
}

/// Whether a field has edits that it will apply later in this frame.
pub(super) fn is_pending(world: &mut World) -> bool {
    world.query::<&EditableText>().iter(world).any(|text| !text.pending_edits.is_empty())
}

/// Passes on what has been typed.
pub(super) fn read_fields(world: &mut World) {
    let mut typed = Vec::new();
    for (mut field, text) in world.query::<(&mut TextField, &EditableText)>().iter_mut(world) {
        if text.value() != &field.1 {
            field.1 = text.value().to_string();
            typed.push((field.0, field.1.clone()));
        }
    }
    for (field, text) in typed {
        match field {
            Field::FileName => screens::name_file(world, text),
            _ => editor::type_into(world, field, text),
        }
    }
}
