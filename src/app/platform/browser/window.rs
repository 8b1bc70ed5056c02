//! Starts the game on the page's canvas, and tells the page when it shows or fails.

use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use wasm_bindgen::prelude::*;

use super::{address, canvas, worker};
use crate::app::platform::{Pace, Storage, engine};
use crate::disk::Lock;
use crate::opening::Opening;
use crate::store::Home;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = showGame)]
    fn show_game();
    #[wasm_bindgen(js_name = showFailure)]
    fn show_failure(why: &str);
}

pub fn run(build: fn(&mut App, Opening)) {
    if web_sys::window().is_none() {
        return worker::serve();
    }
    std::panic::set_hook(Box::new(|info| show_failure(&format!("The game has stopped: {info}"))));
    wasm_bindgen_futures::spawn_local(async move {
        Lock::survey().await;
        let fragment = address::fragment();
        let opening = if fragment.is_empty() { Opening::Title } else { Opening::Link(fragment) };
        let window = Window {
            canvas: Some("#game".into()),
            fit_canvas_to_parent: true,
            resize_constraints: WindowResizeConstraints { min_width: 1.0, min_height: 1.0, ..default() },
            // `keys` decides which of them the browser keeps.
            prevent_default_event_handling: false,
            ..default()
        };
        let mut app = engine::in_window(window, |app| build(app.insert_resource(Storage::new(Home::find())), opening));
        app.insert_resource(RenderErrorHandler(|error, _, _| {
            show_failure(&format!("The graphics have failed: {}", error.description.trim()));
            RenderErrorPolicy::StopRendering
        }));
        app.add_systems(Last, show_when_drawn).run();
    });
}

fn show_when_drawn(pace: Res<Pace>, mut is_shown: Local<bool>) {
    if pace.has_drawn && !std::mem::replace(&mut *is_shown, true) {
        show_game();
        let _ = canvas().focus();
    }
}
