//! Keeps progress up to date with the game in play.

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use super::Session;
use crate::app::editor::Editor;
use crate::app::library::{self, Current};
use crate::app::saves::Kept;
use crate::app::sim::{Game, Happening};
use crate::app::solver::Solver;
use crate::rules::{Haunting, History, Moves, Outcome, Position, Referee};
use crate::store::{Medal, Progress};

/// How the game stood when it was last saved.
#[derive(Default)]
pub struct Recorded {
    state: (usize, Position, bool),
    happenings: MessageCursor<Happening>,
}

impl Recorded {
    pub fn of(game: &Game, hinted: bool) -> Self {
        Self { state: (game.history.cursor(), game.history.position(), hinted), ..default() }
    }
}

/// The current level's unfinished game, and whether it has had a hint.
pub fn unfinished(world: &World) -> (Option<History>, bool) {
    let Some(level) = world.resource::<Current>().level() else { return (None, false) };
    let Some(record) = world.resource::<Kept<Progress>>().record(level.fingerprint()) else { return (None, false) };
    let (moves, mut history) =
        (record.unfinished.parse::<Moves>().unwrap_or_default(), History::new(Position::start(&level)));
    history.play(&Referee { level: &level, haunting: &Haunting::of(&level) }, &moves);
    ((history.cursor() > 0).then_some(history), record.hinted)
}

pub fn follow(world: &mut World) {
    world.resource_scope(|world, mut session: Mut<Session>| {
        let (game, hinted) = (world.resource::<Game>(), session.is_hinted(world.resource()));
        let (level, outcome, is_kept) = (game.level.clone(), game.outcome, !world.contains_resource::<Editor>());
        let state = Recorded::of(game, hinted).state;
        let has_moved = std::mem::replace(&mut session.recorded.state, state) != state;
        let unfinished = (has_moved && outcome != Outcome::Met).then(|| game.history.moves().write(&level));
        let known_par = world.resource::<Solver>().best(game).and_then(|best| best.as_ref().ok()).map(|best| best.par);
        let happenings = session.recorded.happenings.read(world.resource::<Messages<Happening>>());
        let wins: Vec<_> = happenings
            .filter_map(|happening| {
                if let Happening::Met { turn, moves } = happening { Some((*turn, moves.write(&level))) } else { None }
            })
            .collect();
        for (turn, moves) in wins.into_iter().filter(|_| is_kept) {
            let medal = Medal::earned(turn, known_par.or_else(|| crate::par(&level)).unwrap_or(turn), hinted);
            let (fingerprint, current) = (level.fingerprint(), world.resource::<Current>());
            let next = current.pack.after(current.index);
            world
                .resource_mut::<Kept<Progress>>()
                .change(move |progress| progress.win(fingerprint, medal, turn, &moves));
            next.into_iter().for_each(|next| library::note_place(world, next));
        }
        if let Some(moves) = unfinished.filter(|_| is_kept) {
            let fingerprint = level.fingerprint();
            world.resource_mut::<Kept<Progress>>().change(move |progress| progress.pause(fingerprint, &moves, hinted));
            library::note_place(world, world.resource::<Current>().index);
        }
    });
}
