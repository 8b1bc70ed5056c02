//! What play marks on the board: the cells in reach, and the route under the pointer.

use bevy::prelude::*;

use super::{Session, TurnNumbers};
use crate::app::board::BoardView;
use crate::app::input::Pointer;
use crate::app::navigation::Dialogs;
use crate::app::sim::Game;
use crate::app::solver::Solver;
use crate::app::stage::Stage;
use crate::level::{Cell, Person};
use crate::look::{Reach, Stroke};
use crate::rules::{Move, Moves, Outcome, Position};
use crate::solver::{reachable, walk};

/// What is drawn now, so that it can be erased.
#[derive(Default)]
pub struct Marks {
    /// What it was drawn for: the position, the cell pointed at, who is active, and a hinted move.
    drawn_for: Option<(Position, Option<Cell>, Person, Option<Move>)>,
    reach: Vec<(Person, Cell)>,
    guide: (Position, Moves),
}

pub enum Click {
    Choose(Person),
    Walk(Moves),
}

/// What a click on a cell does: it walks whoever can get there, the active person first.
pub fn click(game: &Game, active: Person, cell: Cell) -> Click {
    let (referee, position) = (game.referee(), game.history.position());
    let route = |person| walk(&referee, position, person, cell).map(|route| (person, route));
    let in_reach =
        |(person, route): &(Person, Vec<_>)| (1..=position.steps_left[*person].into()).contains(&route.len());
    let own = route(active);
    if let Some(person) = Person::BOTH.into_iter().find(|&person| position.cells[person] == cell) {
        let can_be_chosen = position.steps_left[person] > 0;
        if person == active || can_be_chosen && !own.as_ref().is_some_and(in_reach) {
            return Click::Choose(person);
        }
    }
    let Some((person, route)) = own.clone().filter(in_reach).or_else(|| route(active.other()).filter(in_reach)).or(own)
    else {
        return Click::Walk(Moves::default());
    };
    // Someone whose partner never moves walks on through later turns, as far as is safe.
    let most =
        if game.level.rules.steps[person.other()] == 0 { usize::MAX } else { position.steps_left[person].into() };
    let mut now = position;
    let is_safe = |step: &Move| {
        let was = now;
        now = referee.play(now, *step).unwrap_or(now);
        now != was
            && (was.turn == position.turn && most < usize::MAX || !matches!(referee.outcome(now), Outcome::Caught(_)))
    };
    Click::Walk(Moves(route.into_iter().take(most).map(|way| Move::Step(person, way)).take_while(is_safe).collect()))
}

pub fn follow(
    game: Res<Game>,
    solver: Res<Solver>,
    pointer: Res<Pointer>,
    dialogs: Res<Dialogs>,
    numbers: Res<TurnNumbers>,
    mut session: ResMut<Session>,
    mut stage: ResMut<Stage>,
    mut view: ResMut<BoardView>,
) {
    let (position, is_playing, active) =
        (game.history.position(), game.outcome == Outcome::Playing, session.active(&game));
    let pointed = pointer.cell(&view, &dialogs).filter(|&cell| is_playing && game.level.board.is_open(cell));
    let (rendezvous, hinted) = session.hint.shown(&game, &solver);
    (stage.pointed, stage.rendezvous, stage.active) = (pointed, rendezvous, is_playing.then_some(active));
    view.scene.show_turn_numbers(numbers.0);

    let (marks, scene) = (&mut session.marks, &mut view.scene);
    if marks.drawn_for.replace((position, pointed, active, hinted)) == Some((position, pointed, active, hinted)) {
        return;
    }
    marks.reach.drain(..).for_each(|(person, cell)| scene.edit(cell).reach[person] = Reach::No);
    for person in Person::BOTH.into_iter().filter(|_| is_playing) {
        for cell in reachable(&game.referee(), position, person).filter(|&cell| cell != position.cells[person.other()])
        {
            scene.edit(cell).reach[person] = if game.is_doomed(cell) { Reach::Fatal } else { Reach::Safe };
            marks.reach.push((person, cell));
        }
    }
    let route = match pointed.map(|cell| click(&game, active, cell)) {
        Some(Click::Walk(route)) if !route.0.is_empty() => route,
        _ => Moves(Vec::from_iter(hinted)),
    };
    scene.erase_steps(Stroke::Guide, marks.guide.1.footprints(marks.guide.0));
    scene.draw_steps(Stroke::Guide, route.footprints(position));
    marks.guide = (position, route);
}
