//! Finds the moves of a pair search: A* backwards from the meeting, for the fewest steps at par.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use arrayvec::ArrayVec;
use foldhash::HashMap;

use super::{Meeting, Pair, Pairs};
use crate::solver::general::Gait;
use crate::solver::{Cancelled, Search, Solution};

use crate::level::limits::SLEEPERS;
use crate::level::{Cell, Direction, Person};
use crate::rules::{Move, Moves, Position, Wakings};

/// States tried before settling for a route that is at par but perhaps not the shortest.
const EXACT_EFFORT: usize = 200_000;
/// States tried between later settlings: more than one turn has.
const LATER_EFFORT: usize = 1_500;

/// A point on the way back. Its `steps_left` are those not yet taken back within its turn.
type State = Position;

struct Backwards<'a> {
    search: &'a Search<'a>,
    /// For each turn and each of its branches, the pairs that it starts from. Both are sorted.
    starts: Vec<Vec<(Wakings, Vec<Pair>)>>,
    /// Each person's distance to each cell with every door open: a bound on the steps to it.
    bounds: [Vec<u32>; 2],
    /// Each state's steps to the meeting, and the state that comes after it.
    known: HashMap<Key, (u32, Option<Key>)>,
    keys: Keys,
    /// By the least steps that a whole route through the state can have, and then by those still to find.
    queue: BinaryHeap<Reverse<(u64, Key)>>,
    /// The part of the route that is fixed, from the meeting backwards.
    settled: Vec<State>,
}

/// A state in a form that is small, quick to hash, and sorts, so that ties always break the same way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Key {
    /// The turn, and a byte for each person's steps left.
    time: u64,
    /// A byte for the row and the column of each person, and the number of the wakings.
    place: u64,
}

/// Two numbers as one that sorts as they do.
fn join(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn split(both: u64) -> (u32, u32) {
    ((both >> 32) as u32, both as u32)
}

/// Numbers the wakings that come up, and so turns states into keys and back.
#[derive(Default)]
struct Keys {
    /// Nobody woken is number 0, and these are numbered from 1.
    wakings: Vec<Wakings>,
    numbers: HashMap<Wakings, u32>,
}

impl Keys {
    fn of(&mut self, State { cells: [m, g], steps_left, turn, woken }: State) -> Key {
        let number = || {
            self.wakings.push(woken);
            self.wakings.len() as u32
        };
        let woken = if woken == Wakings::default() { 0 } else { *self.numbers.entry(woken).or_insert_with(number) };
        let cells = [m.row, m.col, g.row, g.col].map(|along| along as u8);
        Key { time: join(turn, u16::from_be_bytes(steps_left).into()), place: join(u32::from_be_bytes(cells), woken) }
    }

    fn state(&self, key: Key) -> State {
        let ((turn, steps_left), (cells, woken)) = (split(key.time), split(key.place));
        let [m_row, m_col, g_row, g_col] = cells.to_be_bytes().map(usize::from);
        State {
            cells: [Cell::new(m_row, m_col), Cell::new(g_row, g_col)],
            steps_left: (steps_left as u16).to_be_bytes(),
            turn,
            woken: woken.checked_sub(1).map_or(Wakings::default(), |index| self.wakings[index as usize]),
        }
    }
}

/// What a turn's pairs are sorted by.
fn order(pair: &Pair) -> u64 {
    join(pair.g.into(), pair.block)
}

impl Pairs<'_> {
    /// The pairs that the last turn started from, by branch.
    fn starts(&self) -> Vec<(Wakings, Vec<Pair>)> {
        self.branches.iter().map(|branch| (branch.woken, branch.layers[0].clone())).collect()
    }
}

impl Search<'_> {
    pub(in crate::solver) fn solve_by_pairs(&self) -> Result<Option<Solution>, Cancelled> {
        let mut starts = Vec::new();
        let Some(meeting) = Pairs::new(self, Gait::Free).meet_watched(|pairs| starts.push(pairs.starts()))? else {
            return Ok(None);
        };
        for branches in &mut starts {
            branches.sort_unstable_by_key(|&(woken, _)| woken);
            for (_, pairs) in branches {
                pairs.sort_unstable_by_key(order);
            }
        }

        let bounds = self.from.cells.map(|start| self.distances_from(start));
        Backwards {
            search: self,
            starts,
            bounds,
            known: HashMap::default(),
            keys: Keys::default(),
            queue: BinaryHeap::new(),
            settled: Vec::new(),
        }
        .run(&meeting)
        .map(Some)
    }
}

impl Backwards<'_> {
    fn run(mut self, meeting: &Meeting) -> Result<Solution, Cancelled> {
        for &(cell, woken) in &meeting.ends {
            self.offer(self.end_of_turn([cell; 2], woken, meeting.turn), 0, None);
        }
        let (mut effort, mut earliest) = (EXACT_EFFORT, None);
        loop {
            self.search.cancel.check()?;
            let Reverse((_, key)) = self.queue.pop().expect("a pair that the search reached has a way to it");
            let state @ State { cells, turn, woken, .. } = self.keys.state(key);
            let steps = self.known[&key].0;

            if self.starts_its_turn(state) {
                if turn == self.search.from.turn {
                    return Ok(self.solution(key, meeting.turn));
                }
                let before = self.end_of_turn(cells, woken, turn - 1);
                self.offer(before, steps, Some(key));
                if earliest.is_none_or(|known: State| before.turn < known.turn) {
                    earliest = Some(before);
                }
            }
            self.step_back(state, key, steps);
            effort = effort.saturating_sub(1);
            // Any pair that starts a turn leads back to the start, so settling on one is safe.
            if let Some(settled) = earliest.take_if(|_| effort == 0) {
                self.settle(settled);
                effort = LATER_EFFORT;
            }
        }
    }

    fn end_of_turn(&self, cells: [Cell; 2], woken: Wakings, turn: u32) -> State {
        State { cells, woken, turn, steps_left: self.search.allowance(turn).steps }
    }

    fn starts_its_turn(&self, state: State) -> bool {
        let pair = Pair::of(&self.search.level.board, state.cells);
        let branches = &self.starts[(state.turn - self.search.from.turn) as usize];
        let Ok(branch) = branches.binary_search_by_key(&state.woken, |&(woken, _)| woken) else { return false };
        let starts = &branches[branch].1;
        let found = starts.binary_search_by_key(&order(&pair), order);
        found.is_ok_and(|found| starts[found].bits & pair.bits != 0)
    }

    /// The wakings that there may have been before a step onto the cell.
    fn wakings_before(&self, state: State, cell: Cell) -> ArrayVec<Wakings, { 1 << SLEEPERS }> {
        let mut before = ArrayVec::from_iter([state.woken]);
        for sleeper in self.search.level.board.sleepers_of(cell) {
            match state.woken.of(sleeper) {
                None => return ArrayVec::new(),
                Some(turn) if turn < state.turn => {}
                Some(_) => {
                    for mut asleep in before.clone() {
                        asleep.set(sleeper, None);
                        before.push(asleep);
                    }
                }
            }
        }
        before
    }

    fn step_back(&mut self, state: State, key: Key, steps: u32) {
        let referee = self.search.referee();
        let board = &referee.level.board;
        for person in Person::BOTH.into_iter().rev().filter(|&person| state.steps_left[person] > 0) {
            for woken in self.wakings_before(state, state.cells[person]) {
                for way in Direction::ALL {
                    let before = State { woken, ..state.spend(Move::Step(person, way)) };
                    let (cell, is_apart) = (before.cells[person], before.cells[0] != before.cells[1]);
                    let leads_here = board.is_open(cell) && before.may_enter(board, state.cells[person]).is_ok();
                    if leads_here && is_apart && !referee.haunts(before, cell) {
                        self.offer(before, steps + 1, Some(key));
                    }
                }
            }
        }
    }

    fn offer(&mut self, state: State, steps: u32, then: Option<Key>) {
        let size = self.search.level.size();
        let bound = Person::BOTH.map(|person| self.bounds[person][size.index(state.cells[person])]);
        let key = self.keys.of(state);
        match self.known.entry(key) {
            _ if bound.contains(&u32::MAX) => return,
            Entry::Occupied(known) if known.get().0 <= steps => return,
            entry => entry.insert_entry((steps, then)),
        };
        let to_find = bound[0] + bound[1];
        self.queue.push(Reverse((join(steps + to_find, to_find), key)));
    }

    /// Goes on from this state alone.
    fn settle(&mut self, state: State) {
        self.queue.clear();
        if let Some((steps, then)) = self.known.remove(&self.keys.of(state)) {
            let route: Vec<_> = self.route(then).collect();
            self.settled.extend(route.into_iter().rev());
            self.known.clear();
            self.known.shrink_to(4 * LATER_EFFORT);
            self.offer(state, steps, None);
        }
    }

    fn route(&self, from: Option<Key>) -> impl Iterator<Item = State> {
        std::iter::successors(from, |key| self.known[key].1).map(|key| self.keys.state(key))
    }

    fn solution(&self, start: Key, par: u32) -> Solution {
        let mut moves = Vec::new();
        let mut state = self.keys.state(start);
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
