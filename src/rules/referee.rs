//! Plays moves through the rules, with the ghosts given by their formula.

use crate::level::{Cell, Kind, Level, Person, Style};

use super::distances::diamond;
use super::{Haunting, Illegal, Move, Moves, Outcome, Position, Spread, Wakings};

/// A level and its haunting: all that is needed to judge any position of it.
pub struct Referee<'a> {
    pub level: &'a Level,
    pub haunting: &'a Haunting,
}

impl Referee<'_> {
    /// Each sleeper's cell, and how its haunting grows.
    fn sleepers(&self, woken: Wakings) -> impl Iterator<Item = (Cell, Spread)> {
        let sleepers = self.level.board.sleepers().iter().enumerate();
        sleepers.map(move |(number, &cell)| (cell, woken.spread(number, self.level.rules.ghost_spread)))
    }

    /// The turn on which the cell is first haunted if no more sleepers are woken, if it ever is.
    pub fn turn_of(&self, position: Position, cell: Cell) -> Option<u32> {
        let by_sleepers = self.sleepers(position.woken).map(|(at, spread)| (spread, at.distance(cell)));
        Spread::first_turn(by_sleepers.chain([(self.haunting.spread, self.haunting.distances.distance(cell))]))
    }

    /// The ghost or the sleeper whose haunting reaches the cell first, and of several the nearest.
    pub fn culprit(&self, position: Position, cell: Cell) -> Option<Cell> {
        let nearest = self.haunting.distances.ghosts().iter().min_by_key(|ghost| ghost.distance(cell));
        let suspects = self.sleepers(position.woken).chain(nearest.map(|at| (at, self.haunting.spread)));
        let arrivals =
            suspects.filter_map(|(at, spread)| Some((spread.turn_at(at.distance(cell))?, at.distance(cell), at)));
        arrivals.min().map(|(.., at)| at)
    }

    #[inline]
    pub fn haunts(&self, position: Position, cell: Cell) -> bool {
        self.haunting.haunts(cell, position.turn)
            || self.sleepers(position.woken).any(|(at, spread)| at.distance(cell) <= spread.radius(position.turn))
    }

    /// The haunted cells of the block whose top left is `corner`: a byte a row, from the lowest.
    #[inline]
    pub fn block(&self, corner: Cell, woken: Wakings, turn: u32) -> u64 {
        let by_sleepers = self.sleepers(woken).map(|(at, spread)| diamond(corner, at, spread.radius(turn)));
        by_sleepers.fold(self.haunting.block(corner, turn), |haunted, more| haunted | more)
    }

    /// Whether time changes the board, as things stand.
    pub fn spreads(&self, position: Position) -> bool {
        self.haunting.spreads() || self.sleepers(position.woken).any(|(_, spread)| spread.cells_a_turn > 0)
    }

    pub fn outcome(&self, position: Position) -> Outcome {
        position.outcome(|cell| self.haunts(position, cell))
    }

    /// The position after a move, and after the next spread if the move ends the turn.
    pub fn play(&self, position: Position, next: Move) -> Result<Position, Illegal> {
        position.step(self.level, next, |cell| self.haunts(position, cell))
    }

    /// Every legal move, with the position that it leads to.
    pub fn moves_from(&self, position: Position) -> impl Iterator<Item = (Move, Position)> {
        Move::all().filter_map(move |next| Some((next, self.play(position, next).ok()?)))
    }

    /// Whether the spread that ends the position's turn takes the cell, if no more sleepers are woken.
    pub fn is_doomed(&self, position: Position, cell: Cell) -> bool {
        self.haunts(Position { turn: position.turn.saturating_add(1), ..position }, cell)
    }

    /// The start, and the position after each move until one is illegal.
    pub fn positions(&self, moves: &Moves) -> impl Iterator<Item = Position> {
        let mut moves = moves.0.iter();
        std::iter::successors(Some(Position::start(self.level)), move |&position| {
            self.play(position, *moves.next()?).ok()
        })
    }

    pub fn verdict(&self, mut position: Position, moves: &Moves) -> Verdict {
        for (&next, number) in moves.0.iter().zip(1..) {
            position = match self.play(position, next) {
                Ok(position) => position,
                Err(why) => return Verdict::Illegal { number, attempt: next, why },
            };
        }
        let turn = position.turn;
        match self.outcome(position) {
            Outcome::Met => Verdict::Met { turn },
            Outcome::Playing => Verdict::Unfinished { turn },
            Outcome::Caught(caught) => {
                Verdict::Caught { person: Person::first_of(caught), turn, number: moves.0.len() }
            }
        }
    }
}

/// What a move string comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The two share a cell.
    Met {
        /// The turn on which they do.
        turn: u32,
    },
    /// The ghosts have reached someone.
    Caught {
        /// M, if both were caught.
        person: Person,
        /// The turn on which it happened.
        turn: u32,
        /// The last move's number, from 1, or 0 if the first spread did it.
        number: usize,
    },
    /// The moves ran out first.
    Unfinished {
        /// The turn that is under way.
        turn: u32,
    },
    /// A move could not be made.
    Illegal {
        /// Its number, from 1.
        number: usize,
        /// The move.
        attempt: Move,
        /// What forbids it.
        why: Illegal,
    },
}

impl Verdict {
    /// In words, with the people named by their letters in that style of map.
    pub(crate) fn describe(self, style: Style) -> String {
        let name = |person| Kind::Start(person, style);
        match self {
            Self::Met { turn } => format!("met on turn {turn}"),
            Self::Caught { person, turn, number } => {
                let when = if number == 0 { "before any move".into() } else { format!("after move {number}") };
                format!("{} was caught on turn {turn}, {when}", name(person))
            }
            Self::Unfinished { turn } => format!("unfinished: the moves end on turn {turn}, before they meet"),
            Self::Illegal { number, attempt, why } => {
                format!("move {number} (`{attempt}`) is illegal: {}", why.describe(style))
            }
        }
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.describe(Style::Meeting))
    }
}

/// Plays the moves from the level's start.
pub fn verify(level: &Level, moves: &Moves) -> Verdict {
    Referee { level, haunting: &Haunting::of(level) }.verdict(Position::start(level), moves)
}
