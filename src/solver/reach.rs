//! Where one person can walk while the other stands still.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use crate::level::{Cell, Direction, Person};
use crate::rules::{Move, Outcome, Position, Referee};

/// How many cells a walk may consider, so that pointing at a huge board stays instant.
const MOST_CELLS: usize = 30_000;

/// For each cell that was reached, the last step to it.
type Ways = HashMap<Cell, Option<Direction>>;

/// A cell-by-cell search of up to `most` cells, over the steps that `may_step` allows from a cell at some depth.
pub(super) fn explore(start: Cell, most: usize, mut may_step: impl FnMut((Cell, u32), Cell) -> bool) -> Ways {
    let mut ways = HashMap::from_iter([(start, None)]);
    let mut queue = std::collections::VecDeque::from([(start, 0)]);
    while let Some((cell, steps)) = queue.pop_front().filter(|_| ways.len() < most) {
        for direction in Direction::ALL {
            let next = cell.toward(direction);
            if let Entry::Vacant(entry) = ways.entry(next)
                && may_step((cell, steps), next)
            {
                entry.insert(Some(direction));
                queue.push_back((next, steps + 1));
            }
        }
    }
    ways
}

fn may_step(referee: &Referee, mut position: Position, person: Person, from: Cell, to: Cell) -> bool {
    position.cells[person] = from;
    referee.outcome(position) == Outcome::Playing
        && position.may_enter(&referee.level.board, to).is_ok()
        && !referee.haunts(position, to)
}

/// The other cells that the person can reach alive with the steps they have left.
pub fn reachable(referee: &Referee, position: Position, person: Person) -> impl Iterator<Item = Cell> + use<> {
    let (start, left) = (position.cells[person], u32::from(position.steps_left[person]));
    let ways =
        explore(start, usize::MAX, |(from, steps), to| steps < left && may_step(referee, position, person, from, to));
    ways.into_keys().filter(move |&cell| cell != start)
}

/// Those cells, each with whether it is fatal to stop there after [`walk`]'s way to it.
pub fn reach_marks(referee: &Referee, position: Position, person: Person) -> Vec<(Cell, bool)> {
    let board = &referee.level.board;
    let is_fatal = |cell: Cell| {
        let mut after = position;
        if !board.sleepers().is_empty() {
            for way in walk(referee, position, person, cell).unwrap_or_default() {
                after = after.after(board, Move::Step(person, way)).unwrap_or(after);
            }
        }
        referee.is_doomed(after, cell)
    };
    reachable(referee, position, person).map(|cell| (cell, is_fatal(cell))).collect()
}

/// A shortest way to `target` as the board is now, however many steps it takes. It goes round creaky boards if
/// that is no longer, or still within this turn's steps.
pub fn walk(referee: &Referee, position: Position, person: Person, target: Cell) -> Option<Vec<Direction>> {
    let board = &referee.level.board;
    let shortest = walk_over(referee, position, person, target, |_| true)?;
    if board.sleepers().is_empty() {
        return Some(shortest);
    }
    let is_quiet = |cell: Cell| cell == target || position.woken.roused_from(board, cell).next().is_none();
    let longest = shortest.len().max(position.steps_left[person].into());
    walk_over(referee, position, person, target, is_quiet).filter(|quiet| quiet.len() <= longest).or(Some(shortest))
}

fn walk_over(
    referee: &Referee,
    position: Position,
    person: Person,
    target: Cell,
    may_use: impl Fn(Cell) -> bool,
) -> Option<Vec<Direction>> {
    let mut found = !referee.level.board.is_open(target);
    let ways = explore(position.cells[person], MOST_CELLS, |(from, _), to| {
        let allowed = !found && may_use(to) && may_step(referee, position, person, from, to);
        found |= allowed && to == target;
        allowed
    });
    way_to(&ways, target)
}

/// The steps to a cell, if it was reached.
pub(super) fn way_to(ways: &Ways, target: Cell) -> Option<Vec<Direction>> {
    let (mut route, mut cell) = (Vec::new(), target);
    while let Some(last) = *ways.get(&cell)? {
        route.push(last);
        cell = cell.toward(last.opposite());
    }
    route.reverse();
    Some(route)
}
