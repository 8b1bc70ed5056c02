//! Marks the moves at which a player's own game lost par, and was lost.

use bevy::prelude::*;

use super::{Programme, Script};
use crate::app::game::FindSlips;
use crate::app::game::sim::Game;
use crate::app::game::stage::Stage;
use crate::app::platform::{Job, Jobs};
use crate::level::Person;
use crate::look::palette::{self, Rgb};
use crate::solver::Slips;

#[derive(Resource, Default)]
pub struct Review(Option<Job<Slips>>);

/// A move that lost something.
pub struct Slip {
    pub number: usize,
    /// What it lost.
    pub what: &'static str,
    pub colour: Rgb,
}

impl Review {
    /// In order. A level that never could be won has none.
    pub fn slips(&self) -> Vec<Slip> {
        let Slips { par_lost, game_lost } = self.0.as_ref().and_then(Job::answer).copied().unwrap_or_default();
        let slip =
            |number: Option<usize>, what, colour| Some(Slip { number: number.filter(|&it| it > 0)?, what, colour });
        [slip(par_lost, "par", palette::GOLD), slip(game_lost, "the game", palette::DANGER)]
            .into_iter()
            .flatten()
            .collect()
    }
}

pub fn follow(
    game: Res<Game>,
    programme: Res<Programme>,
    jobs: Res<Jobs>,
    mut review: ResMut<Review>,
    stage: Option<ResMut<Stage>>,
) {
    let history = &game.history;
    if review.0.is_none() && programme.script == Script::Own {
        review.0 = Some(jobs.start(FindSlips::of(&game, history.end())));
    }
    let Some(mut stage) = stage else { return };
    // The latest so far stays marked. Ending a turn moves nobody, so then both are.
    let latest = review.slips().into_iter().rfind(|slip| slip.number <= history.cursor());
    stage.slipped_at = latest.map_or(Vec::new(), |slip| {
        let (before, after) = (history.at(slip.number - 1).cells, history.at(slip.number).cells);
        let mover = Person::BOTH.into_iter().find(|&person| before[person] != after[person]);
        mover.map_or(after.into(), |person| vec![after[person]])
    });
}
