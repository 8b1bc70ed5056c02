//! Takes presses from the keyboard, the pointer and gamepads in the order they came, and drops none.

mod bindings;
mod gamepad;
mod keyboard;
mod pointer;
mod typing;

use std::collections::VecDeque;

use bevy::input::InputSystems;
use bevy::picking::PickingSystems;
use bevy::prelude::*;
use bevy::window::WindowEvent;

pub use bindings::{BINDINGS, Binding, Context, key_for, key_or_name, keys_of, reset_keys};
pub use pointer::Pointer;

use super::action::{Action, perform_with};
use super::navigation::{Dialog, Dialogs, Go, Screen};
use super::notice::Notice;
use super::pace::Pace;
use super::play;
use super::sim::{Care, Orders};
use super::theme::Focus;
use pointer::Gesture;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inputs>().init_resource::<Pointer>().add_plugins(gamepad::plugin);
    app.add_systems(
        PreUpdate,
        (gather, gamepad::gather, typing::read_fields, dispatch)
            .chain()
            .after(InputSystems)
            .before(PickingSystems::ProcessInput),
    );
}

#[derive(Clone, Debug)]
enum Input {
    /// The names that a key or a gamepad button goes by, the best first, and what it types.
    Press {
        names: Vec<String>,
        text: Option<String>,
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

/// What a press means now.
fn meaning(world: &World, names: &[String], care: Care) -> Option<Action> {
    // A key that is still held when the screen changes does nothing on the new one.
    let repeats = |action: &Action| action.repeats() && world.resource::<Inputs>().last.as_ref() == Some(action);
    bindings::resolve(world, contexts(world), names).filter(|action| care == Care::Pressed || repeats(action))
}

/// Moves and typing flow straight on. Anything else waits until they have taken effect, and may
/// change what the next press means, so that press waits for the next frame.
fn dispatch(world: &mut World) {
    while let Some(input) = world.resource::<Inputs>().queue.front().cloned() {
        let rebinding = world.resource::<Dialogs>().top().and_then(Dialog::rebinding);
        let (mut action, care) = match &input {
            Input::Press { names, care, .. } => (meaning(world, names, *care), *care),
            Input::Action(action) => (Some(action.clone()), Care::Pressed),
            Input::Pointer(_) => (None, Care::Pressed),
        };
        let flows = match (&input, &action) {
            (Input::Pointer(gesture), _) => !matches!(gesture, Gesture::Pressed(_) | Gesture::Released(_)),
            (_, Some(Action::Play(play))) => play.is_order(),
            (_, action) => action.is_none() && rebinding.is_none(),
        };
        if !flows && (!world.resource::<Orders>().is_empty() || typing::is_pending(world)) {
            break;
        }
        world.resource_mut::<Inputs>().queue.pop_front();
        match (input, rebinding.filter(|_| care == Care::Pressed)) {
            (Input::Press { names, .. }, Some(binding)) => action = Some(bindings::rebind(world, binding, &names)),
            (Input::Press { names, text, .. }, None) => {
                world.resource_mut::<Pointer>().is_idle = true;
                if care == Care::Pressed {
                    world.resource_mut::<Inputs>().last.clone_from(&action);
                }
                if action.is_none() {
                    typing::press(world, &names, text.as_deref());
                }
            }
            (Input::Pointer(gesture), _) => action = pointer::act(world, gesture),
            (Input::Action(_), _) => {}
        }
        if let Some(action) = action {
            world.resource_mut::<Notice>().0 = None;
            let is_stroke = matches!(&action, Action::Edit(edit) if edit.repeats());
            perform_with(world, action, care);
            if !flows && !is_stroke {
                break;
            }
        }
    }
    let is_waiting = typing::is_pending(world) || !world.resource::<Inputs>().queue.is_empty();
    world.resource_mut::<Pace>().keep_awake_if(is_waiting);
}
