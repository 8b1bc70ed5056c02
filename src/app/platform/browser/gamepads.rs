//! A browser tells of no gamepad's press, so while one is connected it is looked at between frames.

use bevy::prelude::*;
use gloo_timers::callback::Interval;
use wasm_bindgen::JsCast;
use web_sys::Event;

use super::{news, window};

/// Milliseconds between looks.
const PERIOD: u32 = 16;

pub(super) fn plugin(_: &mut App) {
    let mut looking = None;
    news::listen(&window(), "gamepadconnected", move |_: &Event| {
        let mut seen = Vec::new();
        looking.get_or_insert_with(|| {
            Interval::new(PERIOD, move || {
                let changes = last_changes();
                if changes != seen {
                    seen = changes;
                    news::wake();
                }
            })
        });
    });
}

fn last_changes() -> Vec<f64> {
    let pads = window().navigator().get_gamepads().map_or_default(|pads| pads.to_vec());
    pads.iter().filter(|pad| pad.is_object()).map(|pad| pad.unchecked_ref::<web_sys::Gamepad>().timestamp()).collect()
}
