//! The scene of a sleeper waking, and its haunting as that grows.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{SPREADING, Stage, approach};
use crate::app::game::board::{BoardView, Figure, middle};
use crate::app::game::sim::Live;
use crate::app::platform::{Kept, Pace, Settings};
use crate::level::Cell;
use crate::look::Art;

/// How long a sleeper takes to wake, in seconds.
const WAKING: f32 = 0.7;

/// How far one sleeper is shown to have got.
#[derive(Clone, Copy, Default)]
pub(super) struct Stirring {
    /// From 0 while it sleeps, to 1 once it has woken.
    along: f32,
    radius: f32,
    is_moving: bool,
}

impl Stirring {
    /// A sleeper as the game has it now.
    pub fn at_rest(live: &Live, number: usize) -> Self {
        let position = live.position();
        let radius = position.woken.radii(live.game.level.rules.ghost_spread, position.turn)[number];
        Self { along: position.woken.of(number).is_some().into(), radius: radius.into(), is_moving: false }
    }

    fn follow(&mut self, goal: Self, cells_a_turn: f32, seconds: f32) {
        // Undo puts it back at once.
        if goal.along < self.along || goal.radius < self.radius {
            *self = goal;
        }
        let turns_behind = ((goal.radius - self.radius) / cells_a_turn.max(1.0)).max(1.0);
        let seconds = seconds * turns_behind.powi(2);
        self.is_moving = approach(&mut self.along, goal.along, seconds / WAKING)
            || approach(&mut self.radius, goal.radius, seconds * cells_a_turn / SPREADING);
    }

    /// The sleeper starting up on its cell, and a ring going out from it.
    pub fn figures(self, cell: Cell) -> Option<[Figure; 2]> {
        let along = Some(self.along).filter(|&along| along > 0.0 && along < 1.0)?;
        let leap = (along * PI).sin();
        let ring = Figure { scale: 1.0 + 3.0 * along, opacity: 1.0 - along, ..Figure::new(Art::Alert, middle(cell)) };
        let body = Figure {
            scale: 1.0 + 0.6 * leap,
            tilt: 0.25 * (along * 3.0 * TAU).sin() * (1.0 - along),
            nudge: Vec2::new(0.0, -0.15 * leap),
            ..Figure::new(Art::Startled, middle(cell))
        };
        Some([ring, body])
    }
}

impl Stage {
    pub(super) fn is_waking(&self) -> bool {
        self.sleepers.iter().any(|sleeper| sleeper.is_moving)
    }
}

pub(super) fn animate(
    time: Res<Time>,
    settings: Res<Kept<Settings>>,
    live: Live,
    mut stage: ResMut<Stage>,
    mut view: ResMut<BoardView>,
    mut pace: ResMut<Pace>,
) {
    let position = live.position();
    let cells_a_turn = live.game.level.rules.ghost_spread.into();
    let seconds = stage.seconds_shown(&time, &settings);
    for (number, sleeper) in stage.sleepers.iter_mut().enumerate() {
        sleeper.follow(Stirring::at_rest(&live, number), cells_a_turn, seconds);
    }
    view.scene.show_sleepers(position.turn, position.woken, stage.sleepers.map(|sleeper| sleeper.radius as u32));
    view.scene.show_stakes(stage.pointed.into_iter().chain(stage.boards_in_reach.iter().copied()));
    pace.keep_awake_if(stage.is_waking());
}
