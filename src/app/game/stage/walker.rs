//! One person's glide from cell to cell.

use std::collections::VecDeque;
use std::f32::consts::PI;

use bevy::prelude::*;

use crate::app::game::board::{middle, way_of};
use crate::level::{Cell, Direction};

/// Cells a second, when no other step is waiting.
const SPEED: f32 = 7.5;
/// With more steps than this waiting, the oldest are skipped.
const LONGEST_QUEUE: usize = 16;
const BUMP_SECONDS: f32 = 0.2;
/// How long someone goes on facing the way of their last step.
const FACING_SECONDS: f32 = 0.6;

/// A person's figure, on that person's entity.
#[derive(Component)]
pub struct Walker {
    at: Vec2,
    /// The cells still to pass, which end on `last`.
    ahead: VecDeque<Cell>,
    last: Cell,
    /// The direction of a blocked step, and how much of its bump is left, from 1.
    bump_way: Vec2,
    bump_left: f32,
    /// The way of the last step or bump, and for how many more seconds it is faced.
    facing: Direction,
    facing_left: f32,
}

impl Walker {
    pub fn at(cell: Cell) -> Self {
        Self {
            at: middle(cell),
            ahead: VecDeque::new(),
            last: cell,
            bump_way: Vec2::ZERO,
            bump_left: 0.0,
            facing: Direction::Down,
            facing_left: 0.0,
        }
    }

    /// Sends it on to a cell.
    pub fn lead(&mut self, cell: Cell) {
        if self.last != cell {
            self.last = cell;
            self.ahead.push_back(cell);
        }
        if self.ahead.len() > LONGEST_QUEUE
            && let Some(skipped) = self.ahead.pop_front()
        {
            self.at = middle(skipped);
        }
    }

    pub fn bump(&mut self, way: Direction) {
        let (rows, cols) = way.offset();
        self.bump_way = Vec2::new(cols.into(), rows.into());
        self.bump_left = 1.0;
        self.face(way);
    }

    fn face(&mut self, way: Direction) {
        self.facing = way;
        self.facing_left = FACING_SECONDS;
    }

    /// The way that it faces, while it walks and for a moment after.
    pub fn facing(&self) -> Option<Direction> {
        (self.facing_left > 0.0).then_some(self.facing)
    }

    /// Which foot is forward, which changes with each cell: -1, 1, or 0 on a cell.
    pub fn stride(&self) -> i8 {
        (1.4 * ((self.at.x + self.at.y) * PI).sin()).round() as i8
    }

    /// Moves on, hurrying when steps are waiting, and says whether there is more to come.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let mut stride = seconds * SPEED * (self.ahead.len() as f32).powf(0.9);
        while let Some(goal) = self.ahead.front().copied().map(middle) {
            let distance = self.at.distance(goal);
            self.face(way_of(goal - self.at));
            self.at = self.at.move_towards(goal, stride);
            if stride < distance {
                break;
            }
            stride -= distance;
            self.ahead.pop_front();
        }
        self.facing_left -= seconds;
        self.bump_left = (self.bump_left - seconds / BUMP_SECONDS).max(0.0);
        !self.ahead.is_empty() || self.bump_left > 0.0
    }

    /// Where the feet are.
    pub fn place(&self) -> Vec2 {
        self.at + self.bump_way * 0.22 * (self.bump_left * PI).sin()
    }

    /// How far into a hop between two cells, from 0 to 1.
    pub fn hop(&self) -> f32 {
        ((self.at.x + self.at.y) * PI).sin().abs()
    }
}
