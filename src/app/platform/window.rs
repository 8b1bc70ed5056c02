//! Opens the window, or says in one sentence why it cannot be opened.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex};

use bevy::app::{PanicHandlerPlugin, PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::ecs::system::NonSendMarker;
use bevy::input_focus::InputDispatchPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::window::{OnMonitor, WindowCreated, WindowResizeConstraints};
use bevy::winit::WINIT_WINDOWS;

use super::frame::lock;
use super::{Storage, calendar, pace, sound};
use crate::look::{Art, palette};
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
        let mut app = with_window();
        app.insert_resource(storage.clone());
        build(&mut app);
        app.add_plugins((calendar::window_plugin, pace::window_plugin, sound::window_plugin));
        app.add_systems(Startup, move || {
            let usual_hook = usual_hook.clone();
            panic::set_hook(Box::new(move |info| usual_hook(info)));
        });
        app.add_systems(Update, finish_window.run_if(on_message::<WindowCreated>));
        #[cfg(has_gamepads)]
        super::gamepads::listen(storage.inbox.clone());
        app.run()
    }));
    storage.flush();
    storage.jobs.wait();
    match finished {
        Ok(AppExit::Success) => Ok(storage.inbox.take_trouble()),
        _ => Err(lock(&FAILURE).take().unwrap_or("the window closed unexpectedly".into())),
    }
}

fn explain(panic: &str) -> String {
    let cause = if panic.contains("Unable to find a GPU") {
        "no graphics driver was found (Vulkan, Metal or DirectX 12)"
    } else if panic.contains("event loop") && !panic.contains("cannot open shared object") {
        "there is no display"
    } else {
        panic.lines().next().unwrap_or_default()
    };
    format!("cannot open a window: {cause}")
}

/// Bevy, without the parts that the game has no use for even in its tests.
pub fn engine() -> PluginGroupBuilder {
    // The first asks the app to exit, which a sleeping window would not hear. `input` does the second's work.
    DefaultPlugins.build().disable::<TerminalCtrlCHandlerPlugin>().disable::<InputDispatchPlugin>()
}

fn with_window() -> App {
    let window = Window {
        title: "Nightmaze".into(),
        name: Some("nightmaze".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 640.0, min_height: 480.0, ..default() },
        ..default()
    };
    let plugins = engine()
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PanicHandlerPlugin>();
    let [red, green, blue] = palette::NIGHT;
    let mut app = App::new();
    app.add_plugins(plugins).insert_resource(ClearColor(Color::srgb_u8(red, green, blue)));
    app.insert_resource(RenderErrorHandler(|error, world, _| {
        note_failure(format!("the graphics driver failed: {}", error.description.trim()));
        world.write_message(AppExit::error());
        RenderErrorPolicy::StopRendering
    }));
    app.world_mut().spawn((Camera2d, Msaa::Off));
    app
}

/// Gives the new window its icon, and on macOS its menu.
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
}

/// Bevy despawns a window with the monitor that it is linked to, so closing a laptop's lid would quit the game.
pub(super) fn outlive_monitor(linked: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(linked.entity).try_remove::<OnMonitor>();
}
