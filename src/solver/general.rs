//! The search that knows nothing but the rules: it tries every move from every position.
//!
//! Positions are taken in order of turn and then of steps. One that was reached before, no later and in no
//! more steps, is passed over, since time only ever helps the ghosts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::{Cancelled, Search, Solution};
use crate::level::{Cell, Person};
use crate::rules::{Move, Moves, Outcome, Position, Radii};

/// A position, and how the search got to it.
#[derive(Clone, Copy)]
pub struct Node {
    pub position: Position,
    /// Steps from the start, by both people.
    pub steps: u32,
    /// The number of the node before, and the move from there.
    pub came: Option<(usize, Move)>,
}

/// A position without its turn: the cells, the steps left, and how far the sleepers haunt after the next spread.
type Timeless = ([Cell; 2], [u8; 2], Radii);

/// How the two may move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gait {
    /// As the rules say.
    Free,
    /// With every step of every turn.
    FullSpeed,
    /// Also on through each other, as when they are only asked where they can get to.
    PassingThrough,
}

pub struct General<'a> {
    search: &'a Search<'a>,
    gait: Gait,
    /// Every position that a move has led to.
    pub nodes: Vec<Node>,
    /// The turn, the steps and the number of each node that is yet to be taken.
    queue: BinaryHeap<Reverse<(u32, u32, usize)>>,
    /// The fewest steps with which each position has been taken, whatever its turn.
    fewest_steps: HashMap<Timeless, u32>,
    /// The turn of the last node that was taken.
    pub turn: u32,
}

impl<'a> General<'a> {
    pub fn new(search: &'a Search<'a>, gait: Gait) -> Self {
        let mut general = Self {
            search,
            gait,
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            fewest_steps: HashMap::default(),
            turn: search.from.turn,
        };
        general.offer(Node { position: search.from, steps: 0, came: None });
        general
    }

    /// Searches on to the next meeting, unless there is none up to the end of turn `last`.
    pub fn next_meeting(&mut self, last: u32) -> Result<Option<Node>, Cancelled> {
        while let Some(Reverse((turn, _, number))) = self.queue.pop() {
            self.search.cancel.check()?;
            let node = self.nodes[number];
            if turn > last {
                break;
            }
            if !self.is_new(node) {
                continue;
            }
            self.turn = turn;
            self.fewest_steps.insert(self.timeless(node.position), node.steps);
            for next in Move::all() {
                if let Some(position) = self.play(node.position, next) {
                    let steps = node.steps + u32::from(next != Move::EndTurn);
                    self.offer(Node { position, steps, came: Some((number, next)) });
                }
            }
            if self.search.referee().outcome(node.position) == Outcome::Met {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    /// The earliest meeting, and every cell on which they can meet on its turn.
    pub fn earliest_meetings(&mut self) -> Result<Option<(Node, Vec<Cell>)>, Cancelled> {
        let Some(first) = self.next_meeting(u32::MAX)? else { return Ok(None) };
        let mut cells = vec![first.position.cells[Person::M]];
        while let Some(other) = self.next_meeting(first.position.turn)? {
            cells.push(other.position.cells[Person::M]);
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(Some((first, cells)))
    }

    /// The game that ends in this meeting.
    pub fn solution(&self, meeting: Node) -> Solution {
        let mut moves = Vec::new();
        let mut node = meeting;
        while let Some((before, made)) = node.came {
            moves.push(made);
            node = self.nodes[before];
        }
        moves.reverse();
        Solution { par: meeting.position.turn, moves: Moves(moves), meeting: meeting.position.cells[Person::M] }
    }

    fn play(&self, position: Position, next: Move) -> Option<Position> {
        let referee = self.search.referee();
        match self.gait {
            Gait::FullSpeed if next == Move::EndTurn => None,
            Gait::PassingThrough if referee.outcome(position) == Outcome::Met => {
                let moved = position.after(&referee.level.board, next).ok()?;
                Some(moved.renewed(referee.level.rules))
            }
            Gait::Free | Gait::FullSpeed | Gait::PassingThrough => referee.play(position, next).ok(),
        }
    }

    fn timeless(&self, position: Position) -> Timeless {
        let radii = position.woken.radii(self.search.level.rules.ghost_spread, position.turn + 1);
        (position.cells, position.steps_left, radii)
    }

    fn is_new(&self, node: Node) -> bool {
        self.fewest_steps.get(&self.timeless(node.position)).is_none_or(|&fewest| node.steps < fewest)
    }

    fn offer(&mut self, node: Node) {
        if !self.is_new(node) {
            return;
        }
        if !matches!(self.search.referee().outcome(node.position), Outcome::Caught(_)) {
            self.queue.push(Reverse((node.position.turn, node.steps, self.nodes.len())));
        }
        self.nodes.push(node);
    }
}
