//! Finds the moves for a board with doors: A* backwards from the meeting, for the fewest steps at par.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::general::Gait;
use super::pairs::{Meeting, Pair, Pairs};
use super::{Cancelled, Search, Solution};
use crate::level::{Cell, Direction, Person};
use crate::rules::{Move, Moves, Outcome, Position};

/// States tried before settling for a route that is at par but perhaps not the shortest.
const EXACT_EFFORT: usize = 200_000;
/// States tried between later settlings: more than one turn has.
const LATER_EFFORT: usize = 1_500;

/// A point on the way back. Its `steps_left` are those not yet taken back within its turn.
type State = Position;

struct Backwards<'a> {
    search: &'a Search<'a>,
    /// For each turn, sorted, the pairs that it can start from and no earlier turn can.
    starts: Vec<Vec<Pair>>,
    /// Each person's distance to each cell with every door open: a bound on the steps to it.
    bounds: [Vec<u32>; 2],
    /// Each state's steps to the meeting, and the state that comes after it.
    known: HashMap<State, (u32, Option<State>)>,
    queue: BinaryHeap<Reverse<(u32, u32, Key)>>,
    /// The part of the route that is fixed, from the meeting backwards.
    settled: Vec<State>,
}

/// A state in a form that sorts, so that ties always break the same way.
type Key = (u32, [u8; 2], [Cell; 2]);

impl Search<'_> {
    pub(super) fn solve_with_doors(&self) -> Result<Option<Solution>, Cancelled> {
        let mut starts = Vec::new();
        let Some(meeting) = Pairs::new(self, Gait::Free).meet_watched(|pairs| starts.push(pairs.starts().to_vec()))?
        else {
            return Ok(None);
        };
        for pairs in &mut starts {
            pairs.sort_unstable_by_key(|pair| pair.word);
        }
        let bounds = self.from.cells.map(|start| self.distances_from(start));
        Backwards {
            search: self,
            starts,
            bounds,
            known: HashMap::default(),
            queue: BinaryHeap::new(),
            settled: Vec::new(),
        }
        .run(&meeting)
        .map(Some)
    }

    fn distances_from(&self, start: Cell) -> Vec<u32> {
        let (board, size) = (&self.level.board, self.level.size());
        let mut distances = vec![u32::MAX; size.area()];
        for (cell, way) in super::reach::explore(start, usize::MAX, |_, next| board.is_open(next)) {
            distances[size.index(cell)] = way.steps;
        }
        distances
    }
}

impl Backwards<'_> {
    fn run(mut self, meeting: &Meeting) -> Result<Solution, Cancelled> {
        for &cell in &meeting.cells {
            self.offer(self.end_of_turn([cell; 2], meeting.turn), 0, None);
        }
        let (mut effort, mut earliest) = (EXACT_EFFORT, None);
        loop {
            self.search.cancel.check()?;
            let Reverse((_, _, (turn, steps_left, cells))) =
                self.queue.pop().expect("a pair that the search reached has a way to it");
            let state = State { cells, steps_left, turn };
            let steps = self.known[&state].0;
            if self.starts_its_turn(state) {
                if turn == self.search.from.turn {
                    return Ok(self.solution(state, meeting.turn));
                }
                let before = self.end_of_turn(cells, turn - 1);
                self.offer(before, steps, Some(state));
                if earliest.is_none_or(|known: State| before.turn < known.turn) {
                    earliest = Some(before);
                }
            }
            self.step_back(state, steps);
            effort = effort.saturating_sub(1);
            // Any pair that starts a turn leads back to the start, so settling on one is safe.
            if let Some(settled) = earliest.take_if(|_| effort == 0) {
                self.settle(settled);
                effort = LATER_EFFORT;
            }
        }
    }

    fn end_of_turn(&self, cells: [Cell; 2], turn: u32) -> State {
        State { cells, turn, steps_left: self.search.allowance(turn).steps }
    }

    fn starts_its_turn(&self, state: State) -> bool {
        let pair = Pairs::pair(self.search, state.cells);
        let starts = &self.starts[(state.turn - self.search.from.turn) as usize];
        starts.binary_search_by_key(&pair.word, |pair| pair.word).is_ok_and(|found| starts[found].bits & pair.bits != 0)
    }

    fn step_back(&mut self, state: State, steps: u32) {
        let referee = self.search.referee();
        let board = &referee.level.board;
        for person in Person::BOTH.into_iter().rev().filter(|&person| state.steps_left[person] > 0) {
            for way in Direction::ALL {
                let before = state.spend(Move::Step(person, way));
                let leads_here =
                    board.is_open(before.cells[person]) && before.may_enter(board, state.cells[person]).is_ok();
                if leads_here && referee.outcome(before) == Outcome::Playing {
                    self.offer(before, steps + 1, Some(state));
                }
            }
        }
    }

    fn offer(&mut self, state: State, steps: u32, then: Option<State>) {
        let size = self.search.level.size();
        let bound = Person::BOTH.map(|person| self.bounds[person][size.index(state.cells[person])]);
        match self.known.entry(state) {
            _ if bound.contains(&u32::MAX) => return,
            Entry::Occupied(known) if known.get().0 <= steps => return,
            entry => entry.insert_entry((steps, then)),
        };
        self.queue.push(Reverse((
            steps + bound[0] + bound[1],
            bound[0] + bound[1],
            (state.turn, state.steps_left, state.cells),
        )));
    }

    /// Goes on from this state alone.
    fn settle(&mut self, state: State) {
        self.queue.clear();
        if let Some((steps, then)) = self.known.remove(&state) {
            let route: Vec<_> = self.route(then).collect();
            self.settled.extend(route.into_iter().rev());
            self.known.clear();
            self.known.shrink_to(4 * LATER_EFFORT);
            self.offer(state, steps, None);
        }
    }

    fn route(&self, from: Option<State>) -> impl Iterator<Item = State> {
        std::iter::successors(from, |state| self.known[state].1)
    }

    fn solution(&self, start: State, par: u32) -> Solution {
        let mut moves = Vec::new();
        let mut state = start;
        let mut position = self.search.from;
        for next in self.route(Some(start)).chain(self.settled.iter().rev().copied()) {
            let step = Person::BOTH
                .into_iter()
                .find_map(|person| Some(Move::Step(person, state.cells[person].direction_to(next.cells[person])?)));
            if let Some(made) = step.or((position.turn < next.turn).then_some(Move::EndTurn)) {
                moves.push(made);
                position = position.spend(made).renewed(self.search.level.rules);
            }
            state = next;
        }
        Solution { par, moves: Moves(moves), meeting: state.cells[Person::M] }
    }
}
