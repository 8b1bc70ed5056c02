//! One person's glide from cell to cell.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::app::board::middle;
use crate::level::{Cell, Direction, Person};
use crate::rules::Position;

/// Cells a second, when no other step is waiting.
const SPEED: f32 = 7.5;
/// With more steps than this waiting, the oldest are skipped.
const LONGEST_QUEUE: usize = 16;
const BUMP_SECONDS: f32 = 0.2;

pub struct Walker {
    at: Vec2,
    /// The cells still to pass, which end on `last`.
    ahead: VecDeque<Cell>,
    last: Cell,
    /// A blocked step's direction, and how much of its bump is left, from 1.
    bump: (Vec2, f32),
}

impl Walker {
    pub fn at(cell: Cell) -> Self {
        Self { at: middle(cell), ahead: VecDeque::new(), last: cell, bump: (Vec2::ZERO, 0.0) }
    }

    /// Sends both people on to their cells in a position.
    pub fn lead(walkers: &mut [Self; 2], position: Position) {
        for person in Person::BOTH {
            let (walker, cell) = (&mut walkers[person], position.cells[person]);
            if std::mem::replace(&mut walker.last, cell) != cell {
                walker.ahead.push_back(cell);
            }
            if walker.ahead.len() > LONGEST_QUEUE {
                walker.at = walker.ahead.pop_front().map_or(walker.at, middle);
            }
        }
    }

    pub fn bump(&mut self, way: Direction) {
        let (rows, cols) = way.offset();
        self.bump = (Vec2::new(cols.into(), rows.into()), 1.0);
    }

    /// Moves on, hurrying when steps are waiting, and says whether there is more to come.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let mut stride = seconds * SPEED * (self.ahead.len() as f32).powf(0.9);
        while let Some(goal) = self.ahead.front().copied().map(middle) {
            let distance = self.at.distance(goal);
            self.at = self.at.move_towards(goal, stride);
            if stride < distance {
                break;
            }
            stride -= distance;
            self.ahead.pop_front();
        }
        self.bump.1 = (self.bump.1 - seconds / BUMP_SECONDS).max(0.0);
        !self.ahead.is_empty() || self.bump.1 > 0.0
    }

    /// Where the feet are.
    pub fn place(&self) -> Vec2 {
        self.at + self.bump.0 * 0.22 * (self.bump.1 * std::f32::consts::PI).sin()
    }

    /// How far into a hop between two cells, from 0 to 1.
    pub fn hop(&self) -> f32 {
        ((self.at.x + self.at.y) * std::f32::consts::PI).sin().abs()
    }
}
