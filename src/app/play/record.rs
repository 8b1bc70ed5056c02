//! Keeps progress up to date with the game in play.

use std::sync::Arc;

use bevy::prelude::*;

use super::Session;
use crate::app::flow::Mode;
use crate::app::game::sim::{Game, Happening};
use crate::app::game::{Library, Par, Records, Solver};
use crate::rules::{History, Outcome, Position};
use crate::store::{Best, Medal, Record};

/// How the game stood when it was last saved.
#[derive(Resource, PartialEq)]
pub struct Recorded {
    cursor: usize,
    position: Position,
    hinted: bool,
}

impl Recorded {
    pub fn of(history: &History, hinted: bool) -> Self {
        Self { cursor: history.cursor(), position: history.position(), hinted }
    }
}

pub fn follow(
    game: Res<Game>,
    session: Res<Session>,
    solver: Res<Solver>,
    library: Res<Library>,
    mut happenings: MessageReader<Happening>,
    mut recorded: ResMut<Recorded>,
    mut records: Records,
) {
    let Some(slot) = records.slot() else { return };
    let hinted = session.is_hinted(&game);
    let index = records.current.index;
    // Continue passes by an optional level. It can lead to one only if that was on the main path in an earlier release.
    let pack = &records.current.pack;
    let bookmarked = records.progress.bookmark().and_then(|bookmark| library.find(bookmark));
    let is_bookmarked = bookmarked.is_some_and(|(held, at)| Arc::ptr_eq(held, pack) && at == index);
    let moves_bookmark = is_bookmarked || !pack.entries[index].is_optional;
    // The level that Continue is to lead to.
    let mut place = game.is_added().then_some(index);
    for happening in happenings.read() {
        let Happening::Met { turn, moves } = happening else { continue };
        let par = match solver.par(&game) {
            Some(Par::Turn(par)) => par,
            // The player has been quicker than the search, and may leave before it ends.
            _ => crate::par(&game.level).unwrap_or(*turn),
        };
        let best = Best { medal: Medal::earned(*turn, par, hinted), turn: *turn, moves: moves.write(&game.level) };
        records.progress.note(slot, Record::won(best));
        place = records.current.pack.next_on_path(index).or(place);
    }
    if recorded.set_if_neq(Recorded::of(&game.history, hinted)) && game.outcome != Outcome::Met {
        records.progress.note(slot, Record::paused(game.history.moves().write(&game.level), hinted));
        place = Some(index);
    }
    if *records.mode == Mode::Pack
        && moves_bookmark
        && let Some(bookmark) = place.and_then(|index| library.bookmark(&records.current.pack, index))
    {
        records.progress.note_bookmark(bookmark);
    }
}
