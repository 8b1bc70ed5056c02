//! Where and when the two could still meet if there were no walls. Walls only take from that, so it bounds a search.

use super::Search;
use crate::level::blocks::BLOCK;
use crate::level::{Cell, Person};

/// About how many cells along the longer side stand in for all of them.
const SAMPLES: usize = 40;

/// The diagonals along which a cell's place is measured. A step changes each measure by one.
const DIAGONALS: [(i64, i64); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

fn along_diagonals(cell: Cell) -> [i64; 4] {
    DIAGONALS.map(|(down, right)| down * i64::from(cell.row) + right * i64::from(cell.col))
}

pub struct Prospect {
    /// No meeting is on a later turn. With none at all it is 0.
    pub last_turn: u32,
    steps_a_turn: [i64; 2],
    /// For each person and diagonal: the most that a meeting's place and their steps up to its turn add up to.
    limits: [[i64; 4]; 2],
}

impl Prospect {
    /// Whether someone who starts this turn in the block whose top left is `corner` can be in time for any meeting.
    pub fn is_in_time(&self, person: Person, corner: Cell, turn: u32) -> bool {
        let spent = self.steps_a_turn[person] * i64::from(turn - 1) - 2 * BLOCK as i64;
        along_diagonals(corner).into_iter().zip(self.limits[person]).all(|(place, limit)| place + spent <= limit)
    }
}

impl Search<'_> {
    /// There is none if nothing spreads.
    pub(super) fn prospect(&self) -> Option<Prospect> {
        if !self.haunting.spreads() {
            return None;
        }
        let size = self.level.size();
        // Every cell is within this distance of a sample.
        let spacing = (size.longest_side() / SAMPLES).next_multiple_of(BLOCK).max(2 * BLOCK);
        let lines = |side: usize| (0..side).step_by(spacing).chain([(side - 1) / BLOCK * BLOCK]);
        let steps_a_turn = self.level.rules.steps.map(i64::from);
        let mut prospect = Prospect { last_turn: 0, steps_a_turn, limits: [[i64::MIN; 4]; 2] };
        for row in lines(size.height) {
            for sample in lines(size.width).map(|col| Cell::new(row, col)) {
                let haunted =
                    self.haunting.spread.turn_at(self.haunting.distances.of_corner(sample) + spacing as u32)?;
                let turns = i64::from(haunted) - i64::from(self.from.turn);
                let can_come = |person: Person| {
                    i64::from(self.from.cells[person].distance(sample)) <= steps_a_turn[person] * turns + spacing as i64
                };
                if Person::BOTH.into_iter().all(can_come) {
                    prospect.last_turn = prospect.last_turn.max(haunted - 1);
                    for person in Person::BOTH {
                        let steps = steps_a_turn[person] * i64::from(haunted - 1) + spacing as i64;
                        for (limit, place) in prospect.limits[person].iter_mut().zip(along_diagonals(sample)) {
                            *limit = (place + steps).max(*limit);
                        }
                    }
                }
            }
        }
        Some(prospect)
    }
}
