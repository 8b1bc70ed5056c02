//! Everything that needs Bevy.
//!
//! A frame goes one way. `input` turns presses into actions, and moves into orders; `sim` carries
//! out the orders in the fixed schedule; the `Follow` systems bring the solver and the board up to
//! date; and `screens` describes the interface, which `theme` makes the entities match.

mod action;
mod board;
mod editor;
mod endless;
mod input;
mod launch;
mod library;
mod navigation;
mod notice;
mod pace;
mod play;
mod reload;
mod replay;
mod saves;
mod screens;
mod settings;
mod share;
mod sim;
mod solver;
mod sound;
mod stage;
#[cfg(test)]
mod tests;
mod theme;

use bevy::prelude::*;

pub use launch::run;

/// The stages of `Update`, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FrameSystems {
    /// Takes in what other threads have done.
    Receive,
    /// Asks the solver about whatever has changed.
    Solve,
    /// Reacts to the game and to the solver's answers.
    Follow,
    /// Moves figures and the camera.
    Animate,
    /// Brings the interface and the board's textures up to date.
    Show,
}

/// The whole game, apart from its window and renderer.
fn plugin(app: &mut App) {
    use FrameSystems::{Animate, Follow, Receive, Show, Solve};
    app.configure_sets(Update, (Receive, Solve, Follow, Animate, Show).chain());
    app.add_plugins((
        pace::plugin,
        notice::plugin,
        saves::plugin,
        settings::plugin,
        library::plugin,
        navigation::plugin,
    ));
    app.add_plugins((input::plugin, sim::plugin, solver::plugin, board::plugin, stage::plugin, theme::plugin));
    app.add_plugins((play::plugin, replay::plugin, editor::plugin, endless::plugin, reload::plugin));
    app.add_plugins((screens::plugin, sound::plugin));
}
