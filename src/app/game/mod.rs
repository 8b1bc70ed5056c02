//! What play, watching and the editor stand on: the packs, the live game, its solver, and the board that shows it.

mod backdrop;
pub mod board;
mod frame;
mod library;
mod opening;
mod reload;
pub mod sim;
mod solver;
mod sounds;
pub mod stage;
mod stars;

use bevy::prelude::*;

pub use backdrop::Behind;
pub use frame::{BoardScreen, GameView};
pub use library::{Current, Library, Shelved, first_unwon, key_of};
pub use opening::OpenLevel;
pub use reload::OldPar;
pub use solver::{FindBest, FindSlips, Par, Solver};
pub use stars::{Records, Tally, ask_about_star};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((library::plugin, opening::plugin, reload::plugin, sim::plugin, solver::plugin));
    app.add_plugins((board::plugin, backdrop::plugin, stage::plugin, sounds::plugin));
}

/// What needs a renderer.
pub(super) fn render_plugin(app: &mut App) {
    app.add_plugins((board::render_plugin, backdrop::render_plugin));
}
