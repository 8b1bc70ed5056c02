//! Moves, and the one string that play, saves, the solver and replays all use for them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::level::{Direction, Level, Person};

use super::Position;

/// One entry of a move string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// `U D L R` for M, and `u d l r` for G.
    Step(Person, Direction),
    /// `.`
    EndTurn,
}

impl Move {
    /// M's steps, then G's, and then the end of the turn.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let steps = Person::BOTH.into_iter().flat_map(|person| Direction::ALL.map(|way| Self::Step(person, way)));
        steps.chain([Self::EndTurn])
    }

    fn letter(self) -> char {
        let Self::Step(person, way) = self else { return '.' };
        let letter = match way {
            Direction::Up => 'U',
            Direction::Down => 'D',
            Direction::Left => 'L',
            Direction::Right => 'R',
        };
        match person {
            Person::M => letter,
            Person::G => letter.to_ascii_lowercase(),
        }
    }

    fn from_letter(letter: char) -> Option<Self> {
        Self::all().find(|known| known.letter() == letter)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}

/// A sequence of moves. Parse one from a move string with [`str::parse`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moves(pub Vec<Move>);

impl Moves {
    /// Where the two stand at `start` and after each of these legal moves. Turns are not followed.
    pub(crate) fn footprints(&self, start: Position) -> impl Iterator<Item = Position> {
        let mut moves = self.0.iter();
        std::iter::successors(Some(start), move |position| Some(position.spend(*moves.next()?)))
    }

    /// The move string for a game from the level's start, with a space between turns unless a turn is one step.
    pub fn write(&self, level: &Level) -> String {
        self.write_from(level, Position::start(level))
    }

    /// The same for moves that go on from another position.
    pub(crate) fn write_from(&self, level: &Level, mut position: Position) -> String {
        let mut text = String::with_capacity(self.0.len() * 5 / 4);
        let mut turn = position.turn;
        for &next in &self.0 {
            if position.turn > turn && level.rules.steps_a_turn() > 1 {
                text.push(' ');
            }
            text.push(next.letter());
            turn = position.turn;
            position = position.spend(next).renewed(level.rules);
        }
        text
    }
}

/// A character of a move string that is not a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} is `{}`, which is not a move: `U D L R` step M, `u d l r` step G, and `.` ends a turn", letter.escape_debug())]
pub struct NotAMove {
    number: usize,
    letter: char,
}

impl FromStr for Moves {
    type Err = NotAMove;

    fn from_str(text: &str) -> Result<Self, NotAMove> {
        let letters = text.chars().filter(|letter| !letter.is_whitespace()).zip(1..);
        letters
            .map(|(letter, number)| Move::from_letter(letter).ok_or(NotAMove { number, letter }))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}
