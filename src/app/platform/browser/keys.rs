//! Which keys are the game's, and which stay the browser's.

use bevy::prelude::*;
use web_sys::{Event, KeyboardEvent, MouseEvent};

use super::{canvas, controls, news, window};

pub(super) fn plugin(_: &mut App) {
    news::listen(&window(), "keydown", |event: &KeyboardEvent| {
        if controls::is_typing() {
            return;
        }
        let key = event.key().to_lowercase();
        let has_command = event.ctrl_key() || event.meta_key();
        let is_browsers = match key.as_str() {
            "f5" | "f11" | "f12" => true,
            // Reloading, zooming and pasting, which reaches the game as an event of its own.
            "r" | "+" | "=" | "-" | "0" | "v" => has_command && !event.alt_key(),
            _ => false,
        };
        let is_games = match key.as_str() {
            "s" | "o" | "z" | "y" | "a" | "arrowup" | "arrowdown" | "arrowleft" | "arrowright" if has_command => true,
            "c" if has_command => event.shift_key(),
            _ => !has_command && !event.alt_key(),
        };
        if is_browsers {
            event.stop_propagation();
        } else if is_games && event.target().as_ref() == Some(canvas().as_ref()) {
            event.prevent_default();
        }
    });
    news::listen(
        &window(),
        "wheel",
        |event: &MouseEvent| {
            if event.ctrl_key() { event.stop_propagation() } else { event.prevent_default() }
        },
    );
    // The right button erases, and a finger that is held points.
    news::listen(&canvas(), "contextmenu", Event::prevent_default);
}
