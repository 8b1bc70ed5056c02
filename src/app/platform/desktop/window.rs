//! Opens the window, or says in one sentence why it cannot be opened.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::window::{OnMonitor, WindowCreated, WindowResizeConstraints};
use bevy::winit::WINIT_WINDOWS;

use super::{layout, placement};
use crate::app::platform::frame::lock;
use crate::app::platform::{Layout, Storage, engine};
use crate::look::Art;
use crate::store::Home;

/// Why the window has gone or never came, from whichever thread found it first.
static FAILURE: Mutex<Option<String>> = Mutex::new(None);

fn note_failure(failure: String) {
    lock(&FAILURE).get_or_insert(failure);
}

/// Runs the app that `build` completes until its window closes, and gives any last news of saving.
pub fn run(build: impl FnOnce(&mut App)) -> Result<Option<String>, String> {
    // No display, no GPU and a missing library all reach us as panics, so those are silent until the first frame.
    let usual_hook = Arc::new(panic::take_hook());
    panic::set_hook(Box::new(|info| note_failure(explain(info.payload_as_str().unwrap_or_default()))));
    let storage = Storage::new(Home::find());
    let finished = panic::catch_unwind(AssertUnwindSafe(|| {
        let mut app = engine::in_window(window(), |app| build(app.insert_resource(storage.clone())));
        app.insert_resource(RenderErrorHandler(|error, world, _| {
            note_failure(format!("the graphics driver failed: {}", error.description.trim()));
            world.write_message(AppExit::error());
            RenderErrorPolicy::StopRendering
        }));

        app.add_systems(Startup, move || {
            let usual_hook = usual_hook.clone();
            panic::set_hook(Box::new(move |info| usual_hook(info)));
        });
        app.add_plugins(placement::plugin).add_systems(Update, finish_window.run_if(on_message::<WindowCreated>));
        for (place, letter) in layout::letters() {
            app.world_mut().resource_mut::<Layout>().learn(place, letter);
        }
        #[cfg(has_gamepads)]
        super::gamepads::listen(storage.inbox.clone());
        app.run()
    }));
    storage.writer.flush();
    storage.jobs.runner.wait();
    match finished {
        Ok(AppExit::Success) => Ok(storage.inbox.take_trouble()),
        _ => Err(lock(&FAILURE).take().unwrap_or("the window closed unexpectedly".into())),
    }
}

fn explain(panic: &str) -> String {
    let cause = if panic.contains("event loop") && !panic.contains("cannot open shared object") {
        "there is no display"
    } else {
        panic.lines().next().unwrap_or_default()
    };
    format!("cannot open a window: {cause}")
}

fn window() -> Window {
    let smallest = placement::SMALLEST.as_vec2();
    Window {
        name: Some("nightmaze".into()),

        resize_constraints: WindowResizeConstraints { min_width: smallest.x, min_height: smallest.y, ..default() },
        ..default()
    }
}

/// Gives the new window its icon, and tidies what the system has put around it.
fn finish_window(_: NonSendMarker) {
    const SIDE: u32 = 64;
    let icon = winit::window::Icon::from_rgba(Art::GHOST.draw(SIDE).take_demultiplied(), SIDE, SIDE).ok();
    WINIT_WINDOWS.with_borrow(|windows| {
        for window in windows.windows.values() {
            window.set_window_icon(icon.clone());
        }
    });
    #[cfg(target_os = "macos")]
    super::mac_menu::remove_quit();
    #[cfg(windows)]
    super::console::close_if_alone();
}

/// Bevy despawns a window with the monitor that it is linked to, so closing a laptop's lid would quit the game.
pub(super) fn outlive_monitor(linked: On<Insert<OnMonitor>>, mut commands: Commands) {
    commands.entity(linked.entity).try_remove::<OnMonitor>();
}
