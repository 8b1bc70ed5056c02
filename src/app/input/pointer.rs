//! The mouse, the trackpad and fingers. Places are in physical pixels.

use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use crate::app::platform::Device;

const PIXELS_A_NOTCH: f32 = 100.0;

#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    Moved(Vec2),
    /// It has left the window.
    Left,
    Pressed(MouseButton),
    /// A finger has come down here, and presses as the left button does.
    Touched(Vec2),
    Released(MouseButton),
    /// What was pressed is let go without effect.
    Cancelled,
    /// The wheel has turned this many notches away from the player.
    Wheeled(f32),
    Zoomed(f32),
    Panned(Vec2),
}

impl Gesture {
    /// The button that it presses, if any.
    pub fn pressed(self) -> Option<MouseButton> {
        match self {
            Self::Pressed(button) => Some(button),
            Self::Touched(_) => Some(MouseButton::Left),
            _ => None,
        }
    }
    pub(super) fn of(event: &WindowEvent, scale: f32, has_command: bool, device: &Device) -> Option<Self> {
        Some(match event {
            WindowEvent::CursorMoved(moved) => Self::Moved(moved.position * scale),
            WindowEvent::CursorLeft(_) => Self::Left,
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => Self::Pressed(input.button),
            WindowEvent::MouseButtonInput(input) => Self::Released(input.button),
            WindowEvent::MouseWheel(wheel) if wheel.unit == MouseScrollUnit::Line => Self::Wheeled(wheel.y),
            // A browser gives even a wheel in pixels, and keeps Ctrl with it for its own zoom.
            WindowEvent::MouseWheel(wheel) if device.is_page => Self::Wheeled(wheel.y / (PIXELS_A_NOTCH * scale)),
            WindowEvent::MouseWheel(wheel) if has_command => Self::Zoomed(1.005_f32.powf(wheel.y)),
            WindowEvent::MouseWheel(wheel) => Self::Panned(Vec2::new(wheel.x, wheel.y)),
            WindowEvent::PinchGesture(pinch) => Self::Zoomed(1.0 + pinch.0),
            _ => return None,
        })
    }
}

/// A gesture, with where the pointer was last seen as it ended.
#[derive(Event)]
pub struct Pointed {
    pub gesture: Gesture,
    pub at: Vec2,
}

#[derive(Resource, Default)]
pub struct Pointer {
    at: Vec2,
    is_in_window: bool,
    /// A key has been pressed since it last moved, so it points at nothing.
    pub(super) is_idle: bool,
}

impl Pointer {
    pub fn point(&self) -> Option<Vec2> {
        (self.is_in_window && !self.is_idle).then_some(self.at)
    }

    pub(super) fn follow(&mut self, gesture: Gesture) -> Pointed {
        self.is_idle = false;
        match gesture {
            Gesture::Moved(to) | Gesture::Touched(to) => {
                self.at = to;
                self.is_in_window = true;
            }
            Gesture::Left => self.is_in_window = false,
            _ => {}
        }
        Pointed { gesture, at: self.at }
    }
}
