//! The search view: the solver's plain search, one layer at a time.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Programme, View};
use crate::app::game::Current;
use crate::app::game::board::{BoardView, Figure, middle};
use crate::app::game::sim::Game;
use crate::app::game::stage::Stage;
use crate::app::platform::{Job, Jobs, Meter, Work};
use crate::level::{Level, Person};
use crate::look::{Art, Mood, Scene, SearchLook};
use crate::solver::{Cancelled, Ending, Search, Trace};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(View::Search), open).add_systems(OnExit(View::Search), close);
}

#[derive(Resource)]
pub struct SearchView {
    job: Option<Job<Trace>>,
    pub look: Option<SearchLook>,
}

#[derive(Serialize, Deserialize)]
struct RecordSearch(Arc<Level>);

impl Work for RecordSearch {
    type Answer = Trace;
    const NAME: &str = "The search";

    fn run(self, meter: &Meter) -> Result<Trace, Cancelled> {
        Search::new(&self.0, &meter.cancel).trace()
    }
}

fn open(
    current: Res<Current>,
    jobs: Res<Jobs>,
    mut programme: ResMut<Programme>,
    mut board: ResMut<BoardView>,
    mut commands: Commands,
) {
    board.show(Scene::clone(&current.scene), programme.is_framed);
    board.has_rulers = true;
    programme.is_framed = true;
    commands.remove_resource::<Stage>();
    commands.insert_resource(SearchView { job: Some(jobs.start(RecordSearch(current.level.clone()))), look: None });
}

fn close(mut commands: Commands) {
    commands.remove_resource::<SearchView>();
}

pub fn follow(
    game: Res<Game>,
    mut search: ResMut<SearchView>,
    mut programme: ResMut<Programme>,
    mut board: ResMut<BoardView>,
) {
    if let Some(trace) = Job::finish(&mut search.job) {
        search.look = Some(SearchLook::new(&game.level, trace, &mut board.scene));
    }
    let at_start = |person| Figure::new(Art::person(person, Mood::Calm), middle(game.level.starts[person]));
    board.figures = Person::BOTH.map(at_start).into();
    let Some(ending) = search.look.as_ref().and_then(SearchLook::ending) else { return };
    programme.is_par_secret = false;
    if let Ending::Met(solution) = ending {
        board.figures.push(Figure { scale: 0.7, ..Figure::new(Art::Heart, middle(solution.meeting)) });
    }
}
