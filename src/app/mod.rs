//! Everything that needs Bevy.
//!
//! Each of the five layers uses only those above it, and the features never use each other. They speak through
//! the events of `flow`. `tests/layers.rs` holds them to that.

mod platform;

mod flow;

mod input;

mod ui;

mod game;

mod campaign;
mod daily;
mod editor;
mod endless;
mod menus;
mod picker;
mod play;
mod share;
mod watch;

#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::opening::Opening;

/// Runs the game until its window closes, and gives any last news of saving.
#[cfg(not(browser))]
pub fn run(opening: Opening) -> Result<Option<String>, String> {
    platform::run(|app| launch(app, opening))
}

/// Starts the game in its page, or else serves that page as a worker.
#[cfg(browser)]
pub fn run_in_browser() {
    platform::run(launch);
}

fn launch(app: &mut App, opening: Opening) {
    app.insert_resource(flow::Launch(opening)).add_plugins((plugin, game::render_plugin));
}

/// The whole game, apart from its window and renderer.
fn plugin(app: &mut App) {
    app.add_plugins((platform::plugin, flow::plugin, input::plugin, ui::plugin, game::plugin));
    app.add_plugins((play::plugin, watch::plugin, editor::plugin, picker::plugin, endless::plugin));
    app.add_plugins((campaign::plugin, daily::plugin, share::plugin, menus::plugin));
}
