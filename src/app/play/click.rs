//! What a click on a cell does.

use crate::level::{Cell, Direction, Person, Style};
use crate::rules::{Move, Moves, Outcome, Position, Referee};
use crate::solver::walk;

pub enum Click {
    Choose(Person),
    /// It is empty if there is no way there.
    Walk(Moves),
    /// Every cell on which the walk could stop is fatal.
    Unsafe,
}

/// It walks whoever can get there, the active person first.
pub fn click(referee: &Referee, position: Position, active: Person, cell: Cell) -> Click {
    let is_in_reach =
        |person: Person, route: &[Direction]| (1..=position.steps_left[person].into()).contains(&route.len());
    let own_route = walk(referee, position, active, cell);
    let own_is_in_reach = own_route.as_ref().is_some_and(|route| is_in_reach(active, route));
    let other = active.other();
    if cell == position.cells[active] {
        return Click::Choose(active);
    }
    if cell == position.cells[other] && position.steps_left[other] > 0 && !own_is_in_reach {
        return Click::Choose(other);
    }
    if !own_is_in_reach
        && let Some(route) = walk(referee, position, other, cell)
        && is_in_reach(other, &route)
    {
        return follow(referee, position, other, &route);
    }
    follow(referee, position, active, &own_route.unwrap_or_default())
}

/// As much of the route as one click walks: this turn's steps, and in a maze on to the next fork. It stops on a
/// fatal cell only if that is the route's end.
fn follow(referee: &Referee, mut position: Position, person: Person, route: &[Direction]) -> Click {
    let level = referee.level;
    let is_maze = level.style == Style::Maze && level.rules.steps[person.other()] == 0;
    let is_fork = |cell: Cell| level.size().neighbours(cell).filter(|&next| level.board.is_open(next)).count() > 2;
    let this_turn = usize::from(position.steps_left[person]);
    let mut moves = Vec::new();
    let mut safe_length = 0;
    let mut has_seen_fork = false;
    for &way in route {
        if moves.len() >= this_turn && (!is_maze || has_seen_fork) {
            break;
        }
        let step = Move::Step(person, way);
        let Ok(after) = referee.play(position, step) else { break };
        moves.push(step);
        let cell = after.cells[person];
        let is_fatal = referee.outcome(after) != Outcome::Met
            && referee.is_doomed(Position { woken: after.woken, ..position }, cell);
        // A later turn's step can run into ghosts that were not there at the click.
        let is_as_clicked = moves.len() == route.len() && !referee.haunts(position, cell);
        if !is_fatal || is_as_clicked {
            safe_length = moves.len();
        }
        has_seen_fork |= is_fork(cell) || after.woken != position.woken;
        position = after;
    }
    if safe_length == 0 && !moves.is_empty() {
        return Click::Unsafe;
    }
    moves.truncate(safe_length);
    Click::Walk(Moves(moves))
}
