//! The search view: the solver's plain search, one layer at a time.

use bevy::prelude::*;

use super::Replay;
use crate::app::board::{BoardView, Figure, middle};
use crate::app::sim::Game;
use crate::app::solver::{Job, Workers};
use crate::app::stage::{self, Stage};
use crate::level::Person;
use crate::look::{Art, Mood, Scene, SearchLook};
use crate::solver::{Ending, Search, Trace};

pub struct SearchView {
    job: Option<Job<Trace>>,
    pub look: Option<SearchLook>,
}

pub fn open(world: &mut World) {
    let level = world.resource::<Game>().level.clone();
    world.remove_resource::<Stage>();
    let mut view = world.resource_mut::<BoardView>();
    view.show(Scene::of(&level), true);
    view.rulers = true;
    let job = world.resource::<Workers>().spawn(move |cancel| Search::new(&level, cancel).trace());
    let mut replay = world.resource_mut::<Replay>();
    (replay.search, replay.speed) = (Some(SearchView { job: Some(job), look: None }), None);
}

pub fn close(world: &mut World) {
    let mut replay = world.resource_mut::<Replay>();
    // The optimal route is drawn again on the fresh board.
    (replay.search, replay.speed, replay.hides_par, replay.is_playing, replay.is_solved) =
        (None, None, false, false, false);
    stage::set(world, true);
}

pub fn seek(world: &mut World, stage: usize) {
    world.resource_scope(|world, mut replay: Mut<Replay>| {
        if let Some(look) = replay.search.as_mut().and_then(|search| search.look.as_mut()) {
            look.seek(stage, &mut world.resource_mut::<BoardView>().scene);
        }
    });
}

pub fn follow(game: Res<Game>, mut replay: ResMut<Replay>, mut view: ResMut<BoardView>) {
    let Some(search) = &mut replay.search else { return };
    if let Some(trace) = Job::take(&mut search.job) {
        search.look = Some(SearchLook::new(&game.level, trace, &mut view.scene));
    }
    let ending = search.look.as_ref().and_then(SearchLook::ending);
    view.figures = Person::BOTH
        .map(|person| Figure::new(Art::Person(person, Mood::Calm), middle(game.level.starts[person])))
        .into();
    if let Some(Ending::Met(solution)) = ending {
        view.figures.push(Figure { scale: 0.7, ..Figure::new(Art::Heart, middle(solution.meeting)) });
    }
    replay.hides_par &= ending.is_none();
}
