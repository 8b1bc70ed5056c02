//! Which ideas each move of a replay uses.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Programme;
use crate::app::game::sim::Game;
use crate::app::platform::{Job, Jobs, Meter, Work};
use crate::level::Level;
use crate::rules::{Ideas, Moves};
use crate::solver::{Cancelled, IDEAS_SIDE, Search};

#[derive(Resource, Default)]
pub struct Captions(Option<Job<Vec<Ideas>>>);

impl Captions {
    /// The ideas of the last of this many moves, in words, if it uses any.
    pub fn after(&self, moves: usize) -> Option<String> {
        self.0.as_ref()?.answer()?.get(moves.checked_sub(1)?)?.in_words()
    }
}

#[derive(Serialize, Deserialize)]
struct FindUses(Arc<Level>, Moves);

impl Work for FindUses {
    type Answer = Vec<Ideas>;
    const NAME: &str = "The search for ideas";

    /// Only the ideas that the level needs are named: most games leave a step unused somewhere.
    fn run(self, meter: &Meter) -> Result<Vec<Ideas>, Cancelled> {
        let search = Search::new(&self.0, &meter.cancel);
        let needed = search.ideas()?.unwrap_or_default();
        let those_needed = |used: Ideas| used.iter().filter(|&idea| needed.contains(idea)).collect();
        Ok(search.uses(&self.1).into_iter().map(those_needed).collect())
    }
}

pub fn follow(game: Res<Game>, programme: Res<Programme>, jobs: Res<Jobs>, mut captions: ResMut<Captions>) {
    if captions.0.is_none() && programme.has_moves && game.level.size().longest_side() <= IDEAS_SIDE {
        let mut history = game.history.clone();
        history.seek(history.end());
        captions.0 = Some(jobs.start(FindUses(game.level.clone(), history.moves())));
    }
}
