//! The one queue of moves, undo, redo, restart and seek.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{Game, Ghosts, Happening, People};
use crate::rules::{Illegal, Move, Outcome, Position, Referee};

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Orders(VecDeque<Order>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Play(Move, Origin),
    /// Plays the move that comes next in the history, as a replay does.
    Advance,
    Undo(Origin),
    UndoTurn(Origin),
    Redo,
    RedoTurn,
    Restart,
    Seek(usize),
}

/// Where an order comes from, which decides how far it is taken at its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A key press or a click.
    Pressed,
    /// A key that is held: never into danger, and never back past a restart.
    Held,
    /// A replay: exactly as given.
    Scripted,
}

pub(super) fn carry_out(
    mut orders: ResMut<Orders>,
    mut game: ResMut<Game>,
    mut people: People,
    ghosts: Res<Ghosts>,
    mut happenings: MessageWriter<Happening>,
) {
    let Some(order) = orders.pop_front() else { return };
    let history = &game.history;
    let target = match order {
        Order::Play(next, origin) => {
            happenings.write_batch(play(next, origin, &mut game, &mut people, &ghosts));
            return;
        }
        Order::Advance => {
            if let Some(next) = history.next_move() {
                orders.push_front(Order::Play(next, Origin::Scripted));
            }
            return;
        }
        Order::Undo(Origin::Held) | Order::UndoTurn(Origin::Held) if history.cursor() == history.start() => return,
        Order::Undo(_) => history.cursor().saturating_sub(1),
        Order::UndoTurn(_) => history.turn_back(),
        Order::Redo => history.cursor() + 1,
        Order::RedoTurn => history.turn_on(),
        Order::Seek(index) => index,
        Order::Restart => {
            game.note_cursor();
            game.history.restart();
            game.history.cursor()
        }
    };
    restore(target, &mut game, &mut people);
}

/// Puts the people where the history has them. The next beat's spread does the same for the ghosts.
fn restore(index: usize, game: &mut Game, people: &mut People) {
    game.note_cursor();
    game.history.seek(index);
    game.note_cursor();
    game.turn_ended_itself = false;
    people.set(game.history.position());
}

/// Makes the move if it may be made, and gives what happened.
fn play(next: Move, origin: Origin, game: &mut Game, people: &mut People, ghosts: &Ghosts) -> Vec<Happening> {
    let before = people.position();
    let after = match (before.step(&game.level, next, |cell| ghosts.haunts(cell)), next) {
        (Ok(after), _) => after,
        (Err(why), Move::Step(person, way)) if origin == Origin::Pressed && why != Illegal::Over => {
            return vec![Happening::Blocked(person, way, why)];
        }
        (Err(_), _) => return Vec::new(),
    };
    if next == Move::EndTurn && origin == Origin::Pressed && game.turn_ended_itself {
        game.turn_ended_itself = false;
        return vec![Happening::TurnHasBegun];
    }
    if origin == Origin::Held && is_dangerous(&game.referee(), before, next, after) {
        return vec![Happening::HeldBack];
    }
    people.set(after);
    let ends_turn = after.turn > before.turn;
    game.turn_ended_itself = ends_turn && next != Move::EndTurn;
    game.note_cursor();
    game.history.record(next, after);

    let mut happenings = Vec::new();
    if let Move::Step(person, _) = next {
        happenings.push(Happening::Stepped(person));
    }
    if after.woken != before.woken {
        happenings.push(Happening::Woke);
    }
    if ends_turn && game.referee().spreads(after) {
        happenings.push(Happening::Spread);
    }
    happenings
}

/// Whether the move gets someone caught, wakes a sleeper, or leaves someone in the coming spread who was not, or
/// cannot get out.
fn is_dangerous(referee: &Referee, before: Position, next: Move, after: Position) -> bool {
    match (referee.outcome(after), next) {
        (Outcome::Playing, _) if after.woken != before.woken => true,
        (Outcome::Playing, Move::Step(person, _)) => {
            let was_last_step = before.steps_left[person] == 1;
            let was_safe = !referee.is_doomed(before, before.cells[person]);
            referee.is_doomed(before, after.cells[person]) && (was_last_step || was_safe)
        }
        (outcome, _) => matches!(outcome, Outcome::Caught(_)),
    }
}
