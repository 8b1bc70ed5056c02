//! A game under way, for a bot or another front end.

use crate::level::{Cell, Level};
use crate::rules::{Haunting, Ideas, Illegal, Move, Outcome, Position, Referee};
use crate::solver::{Cancel, Search, Solution};

/// A level and a position of it. It is cheap to clone, for trying moves out.
#[derive(Clone, Debug)]
pub struct Playthrough<'a> {
    level: &'a Level,
    haunting: Haunting,
    position: Position,
}

impl<'a> Playthrough<'a> {
    /// The level at its start, after the first spread.
    pub fn new(level: &'a Level) -> Self {
        Self { level, haunting: Haunting::of(level), position: Position::start(level) }
    }

    /// Where the two are, their steps left, the turn, and which sleepers are awake.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Whether the game goes on, is won or is lost.
    pub fn outcome(&self) -> Outcome {
        self.referee().outcome(self.position)
    }

    /// Every move that can be made, even into the ghosts. Once the game is over there are none.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.referee().moves_from(self.position).map(|(next, _)| next).collect()
    }

    /// Makes a move. An illegal one changes nothing.
    pub fn play(&mut self, next: Move) -> Result<(), Illegal> {
        self.position = self.referee().play(self.position, next)?;
        Ok(())
    }

    /// The turn on which a cell is first haunted if no more sleepers are woken, or `None` if it never is or is
    /// not on the board.
    pub fn haunted_on(&self, cell: Cell) -> Option<u32> {
        if self.level.size().contains(cell) { self.referee().turn_of(self.position, cell) } else { None }
    }

    /// The best way on from here, or `None` if the two can no longer meet.
    pub fn solve(&self) -> Option<Solution> {
        Cancel::never(|cancel| self.search(cancel).solve())
    }

    /// The ideas that it takes to win from here, as [`ideas`](crate::ideas) gives them for the start.
    pub fn ideas(&self) -> Option<Ideas> {
        Cancel::never(|cancel| self.search(cancel).ideas())
    }

    fn search<'s>(&'s self, cancel: &'s Cancel) -> Search<'s> {
        Search::among(self.level, self.haunting.clone(), cancel).starting_at(self.position)
    }

    fn referee(&self) -> Referee<'_> {
        Referee { level: self.level, haunting: &self.haunting }
    }
}
