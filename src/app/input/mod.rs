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
use super::platform::{Device, FrameSystems, FromPage};

pub(super) fn plugin(app: &mut App) {
    let hand = if app.world().resource::<Device>().is_handheld { Hand::Fingers } else { Hand::Keys };
    app.insert_resource(Inputs { hand, ..default() }).init_resource::<Pointer>().init_resource::<Attention>();
    app.init_resource::<gamepad::Held>().add_plugins(bindings::plugin);
    app.add_systems(
        PreUpdate,
        (gather, gather_from_page, gamepad::gather, dispatch::dispatch).chain().in_set(FrameSystems::Input),
    );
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

/// What the player is using, and so which controls the screens name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hand {
    #[default]
    Keys,
    Gamepad,
    /// On a device that may have nothing else.
    Fingers,
}

#[derive(Resource, Default)]
pub struct Inputs {
    queue: VecDeque<Input>,
    /// What the last press did, which is all that holding it may do.
    last: Option<Intent>,
    hand: Hand,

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
    device: Res<Device>,
    mut modifiers: Local<keyboard::Modifiers>,
    mut fingers: Local<touch::Fingers>,
    mut inputs: ResMut<Inputs>,
) {
    let scale = windows.iter().next().map_or(1.0, Window::scale_factor);
    for event in events.read() {
        let input = match event {
            WindowEvent::KeyboardInput(key) => modifiers.press(key, device.uses_cmd).map(Input::Press),
            WindowEvent::KeyboardFocusLost(_) => {
                *modifiers = default();
                None
            }
            WindowEvent::TouchInput(touch) => {
                if device.is_handheld {
                    inputs.hand = Hand::Fingers;
                }
                inputs.queue.extend(fingers.follow(touch, scale).into_iter().map(Input::Pointer));
                None
            }
            WindowEvent::WindowCloseRequested(_) => Some(Input::Intent(Closing::then(Go::Quit))),
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                Some(Input::Intent(Closing::then(Go::Open(path_buf.clone()))))
            }
            other => Gesture::of(other, scale, modifiers.has_command(device.uses_cmd), &device).map(Input::Pointer),
        };
        if matches!(input, Some(Input::Press(_))) {
            inputs.hand = Hand::Keys;
        }
        inputs.queue.extend(input);
    }
}

fn gather_from_page(mut news: MessageReader<FromPage>, window: Single<&Window>, mut inputs: ResMut<Inputs>) {
    for news in news.read() {
        match news {
            FromPage::Address(fragment) => {
                let to = if fragment.is_empty() { Go::Title } else { Go::Link(fragment.clone()) };
                inputs.queue.push_back(Input::Intent(Closing::then(to)));
            }
            FromPage::Pressed(at) => {
                let (at, left) = (*at * window.scale_factor(), MouseButton::Left);
                let click = [Gesture::Moved(at), Gesture::Pressed(left), Gesture::Released(left), Gesture::Left];
                inputs.queue.extend(click.map(Input::Pointer));
            }
            FromPage::Picked(_) | FromPage::Typed { .. } | FromPage::LeftField { .. } => {}
        }
    }
}
