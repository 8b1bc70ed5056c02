//! Which ideas a game uses, and which a level needs. Each need is proved by a search with that idea banned.

use super::pairs::{Pairs, Turn};
use super::{Cancel, Cancelled, Search, Solution};
use crate::level::{Cell, Level, Person};
use crate::rules::{Idea, Ideas, Move, Moves, Outcome, Position};

/// Ideas are not looked for on a board with a longer side.
pub const LONGEST_SIDE: usize = 64;

/// A board with a longer side than this has room for many more pairs than its best games pass.
const ROOMY: usize = 32;

/// The most words of up to 64 pairs that the searches for one level's ideas may go through.
pub const MOST_WORK: u64 = 50_000_000;

/// The ideas that a level needs. There is no answer if it cannot be won, is over 64 cells a side, or takes
/// too much work.
pub fn ideas(level: &Level) -> Option<Ideas> {
    Cancel::never(|cancel| Search::new(level, cancel).ideas())
}

/// What the bans have to know of the moves so far.
#[derive(Default)]
struct Past {
    came_from: [Option<Cell>; 2],
    /// Who has stepped in this turn, and who did last.
    has_stepped: [bool; 2],
    last_to_step: Option<Person>,
}

impl Search<'_> {
    /// The ideas that it takes to win from here.
    pub fn ideas(&self) -> Result<Option<Ideas>, Cancelled> {
        if self.level.size().longest_side() > LONGEST_SIDE {
            return Ok(None);
        }
        self.solve()?.map_or(Ok(None), |best| self.ideas_given(&best))
    }

    /// The same, on a board that is not too large, when a best game is known.
    pub fn ideas_given(&self, best: &Solution) -> Result<Option<Ideas>, Cancelled> {
        let mut needed = Ideas::default();
        let at_par = self.until(best.par);
        if at_par.par_without_ghosts()? != Some(best.par) {
            needed.insert(Idea::LongWay);
        }
        // What one win does without is not needed.
        let used = self.all_uses(&best.moves);
        let mut work_left = MOST_WORK;
        for idea in used.iter() {
            // On a large board, a win at par is far quicker to find than just any.
            if self.level.size().longest_side() > ROOMY && at_par.wins_without(idea, &mut work_left)? == Some(true) {
                continue;
            }
            match self.wins_without(idea, &mut work_left)? {
                Some(true) => {}
                Some(false) => needed.insert(idea),
                None => return Ok(None),
            }
        }
        Ok(Some(needed))
    }

    /// Par with every ghost, sleeper and creaky board as floor.
    pub fn par_without_ghosts(&self) -> Result<Option<u32>, Cancelled> {
        let level = self.level.without(|_, kind| kind.is_ghostly());
        Search { from: self.from, horizon: self.horizon, ..Search::new(&level, self.cancel) }.par()
    }

    /// Whether a game in play can be won with the idea banned, unless the work runs out first.
    pub fn wins_without(&self, idea: Idea, work_left: &mut u64) -> Result<Option<bool>, Cancelled> {
        let mut pairs = Pairs::banning(self, idea);
        let wins = loop {
            match pairs.next_turn()? {
                Turn::Met(_) => break Some(true),
                Turn::Stuck => break Some(false),
                Turn::Apart if pairs.work() > *work_left => break None,
                Turn::Apart => {}
            }
        };
        *work_left = work_left.saturating_sub(pairs.work());
        Ok(wins)
    }

    /// The ideas whose ban any of these legal moves breaks.
    pub fn all_uses(&self, moves: &Moves) -> Ideas {
        self.uses(moves).into_iter().flat_map(Ideas::iter).collect()
    }

    /// For each of these legal moves, the ideas whose ban it breaks.
    pub fn uses(&self, moves: &Moves) -> Vec<Ideas> {
        let distances = self.from.cells.map(|start| self.distances_from(start));
        let mut past = Past::default();
        let mut position = self.from;
        let mut uses = Vec::new();
        for &next in &moves.0 {
            let Ok(after) = self.referee().play(position, next) else { break };
            uses.push(match next {
                Move::EndTurn => Person::BOTH
                    .into_iter()
                    .filter(|&person| position.steps_left[person] > 0)
                    .map(Idea::Waits)
                    .collect(),
                Move::Step(person, _) => {
                    let used = self.used_by_step(person, position, after, &past, &distances[person]);
                    past.came_from[person] = Some(position.cells[person]);
                    past.has_stepped[person] = true;
                    past.last_to_step = Some(person);
                    used
                }
            });
            if after.turn > position.turn {
                past = Past { came_from: past.came_from, ..Past::default() };
            }
            position = after;
        }
        uses
    }

    /// `distances` are from the person's start.
    fn used_by_step(&self, person: Person, before: Position, after: Position, past: &Past, distances: &[u32]) -> Ideas {
        let (referee, board, size) = (self.referee(), &self.level.board, self.level.size());
        let (from, to) = (before.cells[person], after.cells[person]);
        let is_dead_end = size.neighbours(from).filter(|&next| board.is_open(next)).count() == 1;
        let tests = [
            (Idea::Dash, referee.is_doomed(before, to) && referee.outcome(after) != Outcome::Met),
            (Idea::Detour(person), distances[size.index(to)] < distances[size.index(from)]),
            (Idea::Holds(person.other()), board.door(to).is_some() && board.door(to) != board.plate(from)),
            (Idea::InPassing, past.has_stepped[person] && past.last_to_step != Some(person)),
            (Idea::Waits(person), past.came_from[person] == Some(to) && !is_dead_end),
            (Idea::Wake, after.woken != before.woken),
        ];
        tests.into_iter().filter(|&(_, is_used)| is_used).map(|(idea, _)| idea).collect()
    }

    /// Each cell's walking distance from `start` with all but walls as floor, or `u32::MAX`.
    pub(super) fn distances_from(&self, start: Cell) -> Vec<u32> {
        let (board, size) = (&self.level.board, self.level.size());
        let mut distances = vec![u32::MAX; size.area()];
        for (cell, steps) in size.walk(start, |_, next| board.is_open(next)) {
            distances[size.index(cell)] = steps;
        }
        distances
    }
}
