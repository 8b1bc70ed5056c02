//! What a scene shows of its sleepers.

use super::Scene;
use crate::level::limits::SLEEPERS;
use crate::level::{Cell, Draft, Kind, nearest_sleepers};
use crate::rules::{Spread, Wakings};

/// A sleeper that has been woken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Awake {
    pub spread: Spread,
    /// How far its haunting is drawn, and how far it is forecast.
    pub radius: u32,
    pub forecast: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sleepers {
    /// A draft may have more, which only sleep.
    cells: Vec<Cell>,
    awake: [Option<Awake>; SLEEPERS],
    /// The creaky boards that are at stake, and the sleepers that they would wake.
    boards_at_stake: Vec<Cell>,
    at_stake: Vec<Cell>,
}

impl Scene {
    pub(super) fn place_sleepers(&mut self, map: &Draft) {
        let cells: Vec<_> = map.find(Kind::Sleeper).take(SLEEPERS).collect();
        if cells != self.sleepers.cells {
            self.sleepers = Sleepers { cells, ..Sleepers::default() };
            self.touch_all();
        }
    }

    /// Shows which sleepers are awake on a turn, each haunting as far as its radius.
    pub fn show_sleepers(&mut self, turn: u32, woken: Wakings, radii: [u32; SLEEPERS]) {
        let awake = std::array::from_fn(|number| {
            woken.of(number)?;
            let spread = woken.spread(number, self.spread.cells_a_turn);
            Some(Awake { spread, radius: radii[number], forecast: spread.radius(turn.saturating_add(1)) })
        });
        if awake != self.sleepers.awake {
            self.sleepers.awake = awake;
            self.touch_all();
        }
    }

    /// Adds the sleepers' haunting to that of the ghosts, where there are no entities to say what is haunted.
    pub(super) fn haunt_by_sleepers(&mut self, turn: u32, woken: Wakings) {
        let had_any = self.awake().next().is_some();
        self.show_sleepers(turn, woken, woken.radii(self.spread.cells_a_turn, turn).map(u32::from));
        if had_any || self.awake().next().is_some() {
            for cell in self.size.cells() {
                let by_sleeper = self.awake().any(|(at, awake)| at.distance(cell) <= awake.radius);
                self.edit(cell).haunted = by_sleeper || self.distance(cell) <= self.radius;
            }
        }
    }

    /// Shows whose the creaky boards among these cells are, and what those would haunt next if woken now. For a
    /// sleeper among them, it shows all of its boards.
    pub fn show_stakes(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut boards = Vec::new();
        for cell in cells {
            match self.square(cell).kind {
                Kind::Creak => boards.push(cell),
                Kind::Sleeper => boards.extend(self.size.cells().filter(|&board| {
                    self.square(board).kind == Kind::Creak && self.roused_from(board).any(|sleeper| sleeper == cell)
                })),
                _ => {}
            }
        }
        boards.retain(|&board| self.creaks(board));
        boards.sort_unstable();
        boards.dedup();
        let mut at_stake: Vec<_> = boards.iter().flat_map(|&board| self.roused_from(board)).collect();
        at_stake.sort_unstable();
        at_stake.dedup();
        if (&boards, &at_stake) != (&self.sleepers.boards_at_stake, &self.sleepers.at_stake) {
            self.sleepers.boards_at_stake = boards;
            self.sleepers.at_stake = at_stake;
            self.touch_all();
        }
    }

    /// Whether any sleeper is shown as at stake.
    pub fn has_stakes(&self) -> bool {
        !self.sleepers.at_stake.is_empty()
    }

    /// The sleepers that a board on this cell would wake.
    fn roused_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let Sleepers { cells, awake, .. } = &self.sleepers;
        nearest_sleepers(cells, cell).filter(|&number| awake[number].is_none()).map(|number| cells[number])
    }

    pub(super) fn awake(&self) -> impl Iterator<Item = (Cell, Awake)> {
        self.sleepers.cells.iter().zip(&self.sleepers.awake).filter_map(|(&cell, awake)| Some((cell, (*awake)?)))
    }

    /// Whether the sleeper on this cell is asleep.
    pub(super) fn sleeps(&self, cell: Cell) -> bool {
        self.awake().all(|(at, _)| at != cell)
    }

    /// Whether a board on this cell is more than floor. In a draft it may have no sleeper yet.
    pub(super) fn creaks(&self, cell: Cell) -> bool {
        self.sleepers.cells.is_empty() || self.roused_from(cell).next().is_some()
    }

    pub(super) fn is_threatened(&self, cell: Cell) -> bool {
        let reach = 1..=u32::from(self.spread.cells_a_turn);
        self.sleepers.at_stake.iter().any(|sleeper| reach.contains(&sleeper.distance(cell)))
    }

    pub(super) fn is_alert(&self, cell: Cell) -> bool {
        self.sleepers.at_stake.contains(&cell) || self.sleepers.boards_at_stake.binary_search(&cell).is_ok()
    }
}
