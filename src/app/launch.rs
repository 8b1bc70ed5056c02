//! Opens the window, or says in one sentence why it cannot be opened.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};

use bevy::app::{PanicHandlerPlugin, PluginGroupBuilder, TerminalCtrlCHandlerPlugin};

use bevy::ecs::system::NonSendMarker;
use bevy::input_focus::InputDispatchPlugin;
use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};

use bevy::render::RenderPlugin;
use bevy::window::{WindowCreated, WindowResizeConstraints};
use bevy::winit::WINIT_WINDOWS;

use super::saves::Saves;
use super::{board, navigation, pace, theme};
use crate::look::Art;
use crate::opening::Opening;
use crate::store::Home;

/// What went wrong, from whichever thread found it first.
static TROUBLE: Mutex<Option<String>> = Mutex::new(None);

fn note_trouble(trouble: String) {
    TROUBLE.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(trouble);
}

/// Runs the game until its window closes, and gives any last news of saving.
pub fn run(opening: Opening) -> Result<Option<String>, String> {
    // No display, no GPU and a missing library all reach us as panics, so those are silent until the first frame.
    let usual_hook = Arc::new(panic::take_hook());
    panic::set_hook(Box::new(|info| note_trouble(explain(info.payload_as_str().unwrap_or_default()))));
    let saves = Saves::new(Home::find());
    let finished = panic::catch_unwind(AssertUnwindSafe(|| {
        let mut app = window();
        app.insert_resource(saves.clone()).add_plugins((super::plugin, pace::window_plugin, board::render_plugin));
        app.add_systems(Startup, move || {
            let usual_hook = usual_hook.clone();
            panic::set_hook(Box::new(move |info| usual_hook(info)));
        });
        app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));

        navigation::open(app.world_mut(), opening);
        app.run()
    }));
    let unsaved = saves.flush();
    match TROUBLE.lock().unwrap_or_else(PoisonError::into_inner).take() {
        _ if matches!(finished, Ok(AppExit::Success)) => Ok(unsaved),
        trouble => Err(trouble.unwrap_or("the window closed unexpectedly".into())),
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
pub(super) fn engine() -> PluginGroupBuilder {
    // The first asks the app to exit, which a sleeping window would not hear. `input` does the second's work.
    DefaultPlugins.build().disable::<TerminalCtrlCHandlerPlugin>().disable::<InputDispatchPlugin>()
}

fn window() -> App {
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
    let mut app = App::new();
    app.add_plugins(plugins).insert_resource(ClearColor(theme::colour(crate::look::palette::NIGHT)));
    app.insert_resource(RenderErrorHandler(|error, world, _| {
        note_trouble(format!("the graphics driver failed: {}", error.description.trim()));
        world.write_message(AppExit::error());
        RenderErrorPolicy::StopRendering
    }));
    app.world_mut().spawn((Camera2d, Msaa::Off));
    app
}

fn set_icon(_: NonSendMarker) {
    const SIDE: u32 = 64;
    let icon = winit::window::Icon::from_rgba(Art::GHOST.draw(SIDE).take_demultiplied(), SIDE, SIDE).ok();
    WINIT_WINDOWS
        .with_borrow(|windows| windows.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
}
