//! A position, and what one move does to it.

use serde::{Deserialize, Serialize};

use crate::level::{Board, Cell, Kind, Level, Lock, Person, Rules, Style};

use super::{Move, Wakings};

/// All that changes during a game. The ghosts follow from the turn and the wakings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    /// Where M and G stand.
    pub cells: [Cell; 2],
    /// The steps that each has left this turn.
    pub steps_left: [u8; 2],

    /// From 1. This turn's spread has already happened.
    pub turn: u32,
    /// When each sleeper was woken.
    pub woken: Wakings,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    /// It goes on.
    #[default]
    Playing,
    /// The two share a cell.
    Met,
    /// Whether M was, and whether G was.
    Caught([bool; 2]),
}

impl Outcome {
    /// `turn 3`, `met on turn 7` or `caught on turn 4`.
    pub(crate) fn describe(self, turn: u32) -> String {
        match self {
            Self::Playing => format!("turn {turn}"),
            Self::Met => format!("met on turn {turn}"),
            Self::Caught(_) => format!("caught on turn {turn}"),
        }
    }
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.describe(Style::Meeting))]
pub enum Illegal {
    /// The step runs into a wall.
    Wall,
    /// The step leaves the board.
    Edge,
    /// The step runs into a door whose plate nobody stands on.
    Door,
    /// The person has used all their steps.
    NoSteps(Person),
    /// They have already met, or been caught.
    Over,
}

impl Illegal {
    /// In words, with the people named by their letters in that style of map.
    pub(super) fn describe(self, style: Style) -> String {
        match self {
            Self::Wall => "a wall is in the way".into(),
            Self::Edge => "it leaves the board".into(),
            Self::Door => "the door is shut".into(),
            Self::NoSteps(person) => format!("{} has no steps left this turn", Kind::Start(person, style)),
            Self::Over => "the game is already over".into(),
        }
    }
}

impl Position {
    pub(crate) fn start(level: &Level) -> Self {
        Self { cells: level.starts, steps_left: level.rules.steps, turn: 1, woken: Wakings::default() }
    }

    pub(crate) fn outcome(self, is_haunted: impl Fn(Cell) -> bool) -> Outcome {
        match self.cells.map(is_haunted) {
            [false, false] if self.cells[Person::M] == self.cells[Person::G] => Outcome::Met,
            [false, false] => Outcome::Playing,
            caught => Outcome::Caught(caught),
        }
    }

    /// Whether someone stands on a plate of this lock.
    pub(crate) fn holds_open(self, board: &Board, lock: Lock) -> bool {
        self.cells.iter().any(|&cell| board.plate(cell) == Some(lock))
    }

    /// Whether a step may go into the cell.
    pub(crate) fn may_enter(self, board: &Board, cell: Cell) -> Result<(), Illegal> {
        if !board.is_open(cell) {
            return Err(if board.size().contains(cell) { Illegal::Wall } else { Illegal::Edge });
        }
        match board.door(cell) {
            Some(lock) if !self.holds_open(board, lock) => Err(Illegal::Door),
            _ => Ok(()),
        }
    }

    /// The rules: the position after a move, which is the next turn's first if the move ends this one.
    /// `is_haunted` answers for this position's turn.
    pub(crate) fn step(self, level: &Level, next: Move, is_haunted: impl Fn(Cell) -> bool) -> Result<Self, Illegal> {
        if self.outcome(&is_haunted) != Outcome::Playing {
            return Err(Illegal::Over);
        }
        let moved = self.after(&level.board, next)?;
        Ok(if moved.outcome(&is_haunted) == Outcome::Playing { moved.renewed(level.rules) } else { moved })
    }

    /// The position right after a move in a game that is not over. The turn has not changed yet.
    pub(crate) fn after(mut self, board: &Board, next: Move) -> Result<Self, Illegal> {
        if let Move::Step(person, direction) = next {
            if self.steps_left[person] == 0 {
                return Err(Illegal::NoSteps(person));
            }
            let cell = self.cells[person].toward(direction);
            self.may_enter(board, cell)?;
            self.woken = self.woken.after_step(board, cell, self.turn);
        }
        Ok(self.spend(next))
    }

    /// Only moves the person and spends the step, for a move that is known to be legal.
    pub(crate) fn spend(mut self, next: Move) -> Self {
        match next {
            Move::Step(person, direction) => {
                self.cells[person] = self.cells[person].toward(direction);
                self.steps_left[person] = self.steps_left[person].saturating_sub(1);
            }
            Move::EndTurn => self.steps_left = [0, 0],
        }
        self
    }

    /// The next turn's first position if this turn's steps are spent, and otherwise this one.
    pub(crate) fn renewed(self, rules: Rules) -> Self {
        match self.steps_left {
            [0, 0] => Self { steps_left: rules.steps, turn: self.turn.saturating_add(1), ..self },
            _ => self,
        }
    }
}
