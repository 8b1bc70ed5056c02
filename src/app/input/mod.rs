//! Takes presses from the keyboard, the pointer and gamepads in the order they came, and drops none.

mod bindings;
mod gamepad;
mod keyboard;
mod pointer;

use std::collections::VecDeque;

use bevy::input::InputSystems;
use bevy::input_focus::InputFocusSystems;
use bevy::prelude::*;
use bevy::text::EditableText;
use bevy::window::WindowEvent;

pub use bindings::{BINDINGS, Context, key_for, keys_of, reset_keys};
pub use pointer::Pointer;

use super::action::{Action, perform_with};
use super::navigation::{Dialog, Dialogs, Go, Screen};
use super::notice::Notice;
use super::pace::Pace;
use super::sim::{Care, Orders};
use super::theme::{Field, Focus, TextField};
use super::{editor, play, screens};
use pointer::Gesture;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inputs>().init_resource::<Pointer>().add_plugins(gamepad::plugin);
    app.add_systems(
        PreUpdate,
        (gather, gamepad::gather, read_fields, dispatch).chain().after(InputSystems).after(InputFocusSystems::Dispatch),
    );
}

#[derive(Clone, Debug)]
enum Input {
    /// The names that a key or a gamepad button goes by, the best first.
    Press {
        names: Vec<String>,
        care: Care,
    },
    Pointer(Gesture),
    Action(Action),
}

#[derive(Resource, Default)]
pub struct Inputs {
    queue: VecDeque<Input>,
    /// What the last press did, which is all that holding it may do.
    last: Option<Action>,
    /// Whether the last press came from a gamepad, so that buttons name its controls.
    from_gamepad: bool,
}

fn gather(
    mut events: MessageReader<WindowEvent>,
    windows: Query<&Window>,
    mut held: Local<keyboard::Modifiers>,
    mut inputs: ResMut<Inputs>,
) {
    let scale = windows.iter().next().map_or(1.0, Window::scale_factor);
    for event in events.read() {
        let input = match event {
            WindowEvent::KeyboardInput(key) => held.press(key).inspect(|_| inputs.from_gamepad = false),
            WindowEvent::KeyboardFocusLost(_) => {
                *held = default();
                None
            }
            WindowEvent::WindowCloseRequested(_) => Some(Input::Action(Action::from(Go::Quit).closing())),
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                Some(Input::Action(Action::from(Go::Path(path_buf.clone())).closing()))
            }
            other => Gesture::of(other, scale, held.command()).map(Input::Pointer),
        };
        inputs.queue.extend(input);
    }
}

/// Passes on what has been typed into fields.
fn read_fields(world: &mut World) {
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

/// Which parts of the key table apply, the first that matches winning.
fn contexts(world: &World) -> &'static [Context] {
    use Context::{Board, Card, Editor, Everywhere, Menu, Picker, Play, Typing, Watch};
    let focus = world.resource::<Focus>();
    match world.resource::<Screen>() {
        _ if focus.field().is_some() => &[Typing],
        _ if world.resource::<Dialogs>().top().is_some() => &[Card, Menu, Everywhere],
        Screen::Title => &[Card, Menu, Everywhere],
        Screen::Picker => &[Card, Picker, Menu, Everywhere],
        Screen::Play if play::shows_win(world) => &[Card, Play, Board, Everywhere],
        _ if focus.on.is_some() => &[Card, Menu, Everywhere],
        Screen::Play => &[Play, Board, Everywhere],
        Screen::Watch => &[Watch, Board, Everywhere],
        Screen::Editor => &[Editor, Board, Everywhere],
    }
}

/// Moves flow straight into the game's queue. Anything else waits until they are made, and may
/// change what the next press means, so that press waits for the next frame.
fn dispatch(world: &mut World) {
    let is_typing = world.query::<&EditableText>().iter(world).any(|text| !text.pending_edits.is_empty());
    while let Some(input) = world.resource::<Inputs>().queue.front().filter(|_| !is_typing).cloned() {
        let action = match &input {
            Input::Press { names, care } => {
                // A key that is still held when the screen changes does nothing on the new one.
                let repeats =
                    |action: &Action| action.repeats() && world.resource::<Inputs>().last.as_ref() == Some(action);
                bindings::resolve(world, contexts(world), names)
                    .filter(|action| *care == Care::Pressed || repeats(action))
            }
            Input::Action(action) => Some(action.clone()),
            Input::Pointer(_) => None,
        };
        let flows = match (&input, &action) {
            (Input::Pointer(gesture), _) => !matches!(gesture, Gesture::Pressed(_) | Gesture::Released(_)),
            (_, Some(Action::Play(play))) => play.is_order(),
            (_, action) => action.is_none(),
        };
        if !flows && !world.resource::<Orders>().is_empty() {
            break;
        }
        world.resource_mut::<Inputs>().queue.pop_front();
        let rebinding = world.resource::<Dialogs>().top().and_then(Dialog::rebinding);
        let (action, care) = match (input, rebinding) {
            (Input::Press { names, care: Care::Pressed }, Some(binding)) => {
                (Some(bindings::rebind(world, binding, &names)), Care::Pressed)
            }
            (Input::Press { care, .. }, _) => {
                world.resource_mut::<Pointer>().is_idle = true;
                if care == Care::Pressed {
                    world.resource_mut::<Inputs>().last.clone_from(&action);
                }
                (action, care)
            }
            (Input::Pointer(gesture), _) => (pointer::act(world, gesture), Care::Pressed),
            (Input::Action(_), _) => (action, Care::Pressed),
        };
        if let Some(action) = action {
            world.resource_mut::<Notice>().0 = None;
            let is_stroke = matches!(&action, Action::Edit(edit) if edit.repeats());
            perform_with(world, action, care);
            if (!flows || rebinding.is_some()) && !is_stroke {
                break;
            }
        }
    }
    let is_waiting = is_typing || !world.resource::<Inputs>().queue.is_empty();
    world.resource_mut::<Pace>().keep_awake_if(is_waiting);
}
