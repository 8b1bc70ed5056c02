//! Typing in fields. Keys reach a field through the game's own queue, since Bevy's dispatch reads
//! modifiers once a frame, and would type an `s` for a fast Ctrl+S.

use bevy::input_focus::{FocusCause, InputFocus};
use bevy::prelude::*;
use bevy::text::{EditableText, TextEdit};

use super::Focus;
use crate::app::flow::{Dialog, Paste, PastedOnScreen};
use crate::app::input::{AddBindings, Binding, Context, Inputs, Typed};
use crate::app::platform::{Clipboard, FrameSystems, Pasted};
use crate::level::printable;

/// More than this is not pasted into a field, since laying it out would stall the window.
const LONGEST_PASTE: usize = 4096;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, pass_on_edits.in_set(FrameSystems::Receive));
    app.add_observer(focus_field).add_observer(type_key).add_observer(ask_for_paste).add_observer(take_paste);
    app.add_bindings([Binding::new(Context::Typing, Paste, "Ctrl+v", "")]);
}

/// A place to type, by a name of its own. As an event it takes the focus there.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field(pub &'static str);

#[derive(Event)]
pub struct FieldEdited {
    pub field: Field,
    pub text: String,
}

/// Enter was pressed in it.
#[derive(Event)]
pub struct FieldConfirmed(pub Field);

/// A field's entity.
#[derive(Component)]
pub(super) struct TextField {
    pub field: Field,
    /// The text that it and the rest of the game last agreed on.
    pub agreed: String,
}

fn focus_field(field: On<Field>, mut focus: ResMut<Focus>) {
    focus.set(*field);
}

/// Sends typing to the focused field, and to nothing if none is. A field's text is selected as it gets the focus.
pub(super) fn give_keys_to_field(
    focus: Res<Focus>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut had_keys: Local<Option<Entity>>,
    mut input: ResMut<InputFocus>,
    mut fields: Query<(Entity, &TextField, &mut EditableText)>,
) {
    let Some((entity, _, mut text)) = fields.iter_mut().find(|(_, entry, _)| Some(entry.field) == focus.field()) else {
        *had_keys = None;
        if input.get().is_some() {
            input.clear();
        }
        return;
    };
    if input.get() != Some(entity) {
        input.set(entity, FocusCause::Navigated);
    }
    // While the button is down this may become a drag, so Bevy selects it on release instead.
    if had_keys.replace(entity) != Some(entity) && !mouse.pressed(MouseButton::Left) {
        text.queue_edit(TextEdit::SelectAll);
    }
}

fn type_key(typed: On<Typed>, input: Res<InputFocus>, mut fields: Query<&mut EditableText>) {
    let selects = typed.has_shift;
    let edit = match (typed.name.as_str(), typed.text.as_deref()) {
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
        (_, Some(text)) if !text.contains(char::is_control) => TextEdit::Insert(text.into()),
        _ => return,
    };
    if let Some(mut field) = input.get().and_then(|entity| fields.get_mut(entity).ok()) {
        field.queue_edit(edit);
    }
}

fn ask_for_paste(_: On<Paste>, mut clipboard: Clipboard) {
    clipboard.ask_for_text();
}

fn take_paste(
    pasted: On<Pasted>,
    input: Res<InputFocus>,
    dialog: Res<State<Dialog>>,
    mut fields: Query<&mut EditableText>,
    mut inputs: ResMut<Inputs>,
    mut commands: Commands,
) {
    if let Some(mut field) = input.get().and_then(|entity| fields.get_mut(entity).ok()) {
        let line: String = pasted.text.trim().chars().take(LONGEST_PASTE).collect();
        field.queue_edit(TextEdit::Insert(printable(&line).as_ref().into()));
    } else if *dialog == Dialog::None {
        commands.trigger(PastedOnScreen(pasted.clone()));
    }
    inputs.wait();
}

fn pass_on_edits(
    mut fields: Query<(&mut TextField, &EditableText)>,
    mut inputs: ResMut<Inputs>,
    mut commands: Commands,
) {
    for (mut entry, text) in &mut fields {
        if !text.pending_edits.is_empty() {
            inputs.wait();
        }
        if text.value() != &entry.agreed {
            entry.agreed = text.value().to_string();
            commands.trigger(FieldEdited { field: entry.field, text: entry.agreed.clone() });
        }
    }
}
