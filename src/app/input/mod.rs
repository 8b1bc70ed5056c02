//! Takes presses from the keyboard, the pointer, fingers and gamepads in the order they came, and drops none.

mod bindings;
mod dispatch;
mod gamepad;
mod key_names;
mod keyboard;
mod pointer;
mod touch;

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy::window::WindowEvent;

pub use bindings::{AddBindings, Binding, Context, Keys, ResetKeys};
pub use dispatch::{AnyPress, Attention, Typed};
pub use pointer::{Gesture, Pointed, Pointer};

use super::flow::{Closing, Go, Intent};
use super::platform::FrameSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inputs>().init_resource::<Pointer>().init_resource::<Attention>();
    app.init_resource::<gamepad::Held>().add_plugins(bindings::plugin);
    app.add_systems(PreUpdate, (gather, gamepad::gather, dispatch::dispatch).chain().in_set(FrameSystems::Input));
}

/// A key or a gamepad's control going down, or repeating.
#[derive(Clone, Debug)]
struct Press {
    /// The names that it goes by, the best first.
    names: Vec<String>,
    /// What it types.
    text: Option<String>,
    is_repeat: bool,
}

#[derive(Clone, Debug)]
enum Input {
    Press(Press),
    Pointer(Gesture),
    /// From the window itself.
    Intent(Intent),
}

#[derive(Resource, Default)]
pub struct Inputs {
    queue: VecDeque<Input>,
    /// What the last press did, which is all that holding it may do.
    last: Option<Intent>,
    /// Whether the last press came from a gamepad, so that buttons name its controls.
    from_gamepad: bool,
    is_waiting: bool,
}

impl Inputs {
    /// Keeps presses in their queue for this frame, since what came before them has yet to take effect.
    pub fn wait(&mut self) {
        self.is_waiting = true;
    }
}

fn gather(
    mut events: MessageReader<WindowEvent>,
    windows: Query<&Window>,
    mut modifiers: Local<keyboard::Modifiers>,
    mut fingers: Local<touch::Fingers>,
    mut inputs: ResMut<Inputs>,
) {
    let scale = windows.iter().next().map_or(1.0, Window::scale_factor);
    for event in events.read() {
        let input = match event {
            WindowEvent::KeyboardInput(key) => modifiers.press(key).map(Input::Press),
            WindowEvent::KeyboardFocusLost(_) => {
                *modifiers = default();
                None
            }
            WindowEvent::TouchInput(touch) => {
                inputs.queue.extend(fingers.follow(touch, scale).into_iter().map(Input::Pointer));
                None
            }
            WindowEvent::WindowCloseRequested(_) => Some(Input::Intent(Closing::then(Go::Quit))),
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                Some(Input::Intent(Closing::then(Go::Open(path_buf.clone()))))
            }
            other => Gesture::of(other, scale, modifiers.has_command()).map(Input::Pointer),
        };
        if matches!(input, Some(Input::Press(_))) {
            inputs.from_gamepad = false;
        }
        inputs.queue.extend(input);
    }
}
