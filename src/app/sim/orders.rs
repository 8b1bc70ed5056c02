//! The one queue of moves, undo, redo, restart and seek.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{Game, Happening, Live};
use crate::rules::{Move, Outcome, Position};

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Orders(VecDeque<Order>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Play(Move, Care),
    /// Plays the move that comes next in the history, as a replay does.
    Advance,
    Undo(Care),
    UndoTurn(Care),
    Redo,
    RedoTurn,
    Restart,
    Seek(usize),
}

/// How far an order is taken at its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    /// From a key press or a click.
    Pressed,
    /// From a key that is held: never into danger, and never back past a restart.
    Held,
    /// From a replay: exactly as given.
    Scripted,
}

pub(super) fn carry_out(
    mut orders: ResMut<Orders>,
    mut game: ResMut<Game>,
    mut live: Live,
    mut happenings: MessageWriter<Happening>,
) {
    let Some(order) = orders.pop_front() else { return };
    let history = &game.history;
    let target = match order {
        Order::Play(Move::EndTurn, Care::Pressed) if game.turn_ended_itself && game.outcome == Outcome::Playing => {
            game.turn_ended_itself = false;
            happenings.write(Happening::TurnHasBegun);
            return;
        }
        Order::Play(next, care) => {
            return play(next, care, &mut game, &mut live)
                .into_iter()
                .for_each(|happening| _ = happenings.write(happening));
        }
        Order::Advance => {
            return history
                .next_move()
                .into_iter()
                .for_each(|next| orders.push_front(Order::Play(next, Care::Scripted)));
        }
        Order::Undo(Care::Held) | Order::UndoTurn(Care::Held) if history.cursor() == history.start() => return,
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
    restore(target, &mut game, &mut live);
}

/// Puts the people where the history has them. The next beat's spread does the same for the ghosts.
fn restore(index: usize, game: &mut Game, live: &mut Live) {
    game.note_cursor();
    game.history.seek(index);
    game.note_cursor();
    game.turn_ended_itself = false;
    live.set(game.history.position());
}

fn play(next: Move, care: Care, game: &mut Game, live: &mut Live) -> Option<Happening> {
    let before = Some(live.position()).filter(|_| game.outcome == Outcome::Playing)?;
    let after = match (before.after(&game.level.board, next), next) {
        (Ok(after), _) => after,
        (Err(why), Move::Step(person, way)) if care == Care::Pressed => {
            return Some(Happening::Blocked(person, way, why));
        }
        (Err(_), _) => return None,
    };
    if care == Care::Held && is_dangerous(game, before, after, next) {
        return Some(Happening::HeldBack);
    }
    live.set(after);
    game.made = Some(next);
    match next {
        Move::Step(person, _) => Some(Happening::Stepped(person)),
        Move::EndTurn => None,
    }
}

/// Whether the move gets someone caught, or leaves someone in the coming spread who was not, or cannot get out.
fn is_dangerous(game: &Game, before: Position, after: Position, next: Move) -> bool {
    let referee = game.referee();
    match (referee.play(before, next).map(|position| referee.outcome(position)), next) {
        (Ok(Outcome::Playing), Move::Step(person, _)) => {
            game.is_doomed(after.cells[person])
                && (after.steps_left[person] == 0 || !game.is_doomed(before.cells[person]))
        }
        (outcome, _) => matches!(outcome, Ok(Outcome::Caught(_))),
    }
}
