//! The ghosts' rule: on which turn a cell is haunted. A sleeper follows it too, once it is woken.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Distances;
use crate::level::{Cell, Level, Size};

/// How the haunting grows with time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spread {
    pub cells_a_turn: u8,
    /// The turn on which the ghosts haunt only their own cells. For a level's ghosts it is 0.
    pub since: u32,
}

impl Spread {
    /// How far the haunting reaches from a ghost on this turn.
    pub fn radius(self, turn: u32) -> u32 {
        // No two cells are this far apart, and it leaves room for sums.
        const FARTHEST: u32 = 1 << 15;
        u32::from(self.cells_a_turn).saturating_mul(turn.saturating_sub(self.since)).min(FARTHEST)
    }

    /// The first turn on which any of some spreads reaches its distance.
    pub fn first_turn(spreads: impl Iterator<Item = (Self, u32)>) -> Option<u32> {
        spreads.filter_map(|(spread, distance)| spread.turn_at(distance)).min()
    }

    /// The first turn on which it reaches this far, if it ever does.
    pub fn turn_at(self, distance: u32) -> Option<u32> {
        match distance {
            0 => Some(self.since),
            _ if distance == Distances::NEVER || self.cells_a_turn == 0 => None,
            _ => Some(self.since + distance.div_ceil(self.cells_a_turn.into())),
        }
    }
}

/// Some ghosts and their spread. It is cheap to clone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Sources", into = "Sources")]
pub struct Haunting {
    pub distances: Distances,
    pub spread: Spread,
    size: Size,
}

/// All that a [`Haunting`] is made from.
#[derive(Serialize, Deserialize)]
struct Sources {
    size: Size,
    ghosts: Vec<Cell>,
    spread: Spread,
}

impl From<Haunting> for Sources {
    fn from(haunting: Haunting) -> Self {
        Self { size: haunting.size, ghosts: haunting.distances.ghosts().iter().collect(), spread: haunting.spread }
    }
}

impl From<Sources> for Haunting {
    fn from(sources: Sources) -> Self {
        Self::new(sources.size, sources.ghosts, sources.spread)
    }
}

impl Haunting {
    pub fn of(level: &Level) -> Self {
        let spread = Spread { cells_a_turn: level.rules.ghost_spread, since: 0 };
        Self { distances: Distances::new(level.size(), level.board.shared_ghosts()), spread, size: level.size() }
    }

    pub fn new(size: Size, ghosts: Vec<Cell>, spread: Spread) -> Self {
        Self { distances: Distances::new(size, Arc::new(ghosts.into_iter().collect())), spread, size }
    }

    /// Whether time changes the board.
    pub fn spreads(&self) -> bool {
        self.spread.cells_a_turn > 0 && !self.distances.ghosts().is_empty()
    }

    /// The turn on which the cell is first haunted, if it ever is.
    pub fn turn_of(&self, cell: Cell) -> Option<u32> {
        self.spread.turn_at(self.distances.distance(cell))
    }

    pub fn haunts(&self, cell: Cell, turn: u32) -> bool {
        self.distances.distance(cell) <= self.spread.radius(turn)
    }

    /// The same for every cell of the block whose top left is `corner`: a byte a row, from the lowest.
    #[inline]
    pub fn block(&self, corner: Cell, turn: u32) -> u64 {
        self.distances.block(corner, self.spread.radius(turn))
    }
}
