//! Which sleepers are awake, and since when.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::Spread;
use crate::level::limits::SLEEPERS;
use crate::level::{Board, Cell};

/// The turn during which each sleeper was woken. Sleepers are numbered from 0, in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Wakings([Option<NonZeroU32>; SLEEPERS]);

/// How far each sleeper haunts. No board with a sleeper is as much as `u8::MAX` across.
pub type Radii = [u8; SLEEPERS];

impl Wakings {
    /// The turn during which that sleeper was woken, if it has been.
    pub fn of(self, sleeper: usize) -> Option<u32> {
        self.0.get(sleeper).copied().flatten().map(NonZeroU32::get)
    }

    pub(crate) fn set(&mut self, sleeper: usize, turn: Option<u32>) {
        self.0[sleeper] = turn.and_then(NonZeroU32::new);
    }

    /// The sleepers that a step onto the cell would wake.
    pub(crate) fn roused_from(self, board: &Board, cell: Cell) -> impl Iterator<Item = usize> {
        board.sleepers_of(cell).filter(move |&sleeper| self.of(sleeper).is_none())
    }

    /// These, after a step onto the cell during a turn.
    pub(crate) fn after_step(mut self, board: &Board, cell: Cell, turn: u32) -> Self {
        for sleeper in self.roused_from(board, cell) {
            self.set(sleeper, Some(turn));
        }
        self
    }

    /// How a sleeper's haunting grows. Until it is woken it does not.
    pub(crate) fn spread(self, sleeper: usize, cells_a_turn: u8) -> Spread {
        self.of(sleeper).map_or(Spread::default(), |since| Spread { cells_a_turn, since })
    }

    pub(crate) fn radii(self, cells_a_turn: u8, turn: u32) -> Radii {
        std::array::from_fn(|sleeper| self.spread(sleeper, cells_a_turn).radius(turn).try_into().unwrap_or(u8::MAX))
    }
}
