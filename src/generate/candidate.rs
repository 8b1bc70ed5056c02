//! A floor plan with its people and other pieces, and the changes that annealing tries on it.

use std::ops::RangeInclusive;
use std::rc::Rc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::floorplan::Floorplan;
use super::{Brief, Rng};
use crate::level::{Cell, Direction, Draft, Kind, Level, Lock, Person, Style};

/// How much of a board is wall, in percent.
pub const WALLS: RangeInclusive<usize> = 18..=48;

/// Ghosts closer than this look like one.
const GHOST_SPACING: u32 = 6;

/// How far a piece is moved. Even on a large board the pieces stay within a game's walk of each other.
const NEAR: u16 = 2;
const FAR: u16 = 12;

#[derive(Clone)]
pub struct Candidate {
    plan: Floorplan,
    walls: Rc<Draft>,
    pieces: Vec<(Kind, Cell)>,
}

impl Candidate {
    pub fn random(brief: &Brief, rng: &mut Rng) -> Self {
        let plan = Floorplan::random(brief.size, brief.architecture, rng);
        let mut candidate = Self { walls: Rc::new(plan.draw()), plan, pieces: Vec::new() };
        let people = Person::BOTH.map(|person| Kind::Start(person, Style::Meeting));
        let locks = Lock::ALL[..brief.locks].iter().flat_map(|&lock| [Kind::Door(lock), Kind::Plate(lock)]);
        let ghostly = [[Kind::Sleeper, Kind::Creak].repeat(brief.sleepers), vec![Kind::Ghost; brief.ghosts]].concat();
        for kind in people.into_iter().chain(locks).chain(ghostly) {
            let cell = candidate.place(kind, Cell::new(brief.size.height / 2, brief.size.width / 2), FAR, rng);
            candidate.pieces.push((kind, cell));
        }
        candidate
    }

    /// A cell for the piece within `reach` rows and columns of another. If none is found soon, it may not fit.
    fn place(&self, kind: Kind, near: Cell, reach: u16, rng: &mut Rng) -> Cell {
        let size = self.walls.size();
        let mut along =
            |at: u16, side: usize| rng.random_range(at.saturating_sub(reach)..=(at + reach).min(side as u16 - 1));
        let mut roll = || Cell { row: along(near.row, size.height), col: along(near.col, size.width) };
        (0..60)
            .map(|_| roll())
            .find(|&cell| self.fits(kind, cell) && self.pieces.iter().all(|&(_, taken)| taken != cell))
            .unwrap_or_default()
    }

    /// Pieces stand on floor, and a door or a creaky board in a gap between two walls.
    fn fits(&self, kind: Kind, cell: Cell) -> bool {
        let walls = Direction::ALL.map(|way| self.walls.get(cell.toward(way)) == Kind::Wall);
        let is_gap = matches!(walls, [true, true, false, false] | [false, false, true, true]);
        self.walls.get(cell) == Kind::Floor && (is_gap || !matches!(kind, Kind::Door(_) | Kind::Creak))
    }

    /// Takes away one of two locks, or one of two sleepers with its board, and says whether it did.
    pub fn drop_spare_pieces(&mut self, rng: &mut Rng) -> bool {
        // Each comes just before its partner.
        let leads = |wanted: fn(Kind) -> bool| (0..self.pieces.len()).filter(|&at| wanted(self.pieces[at].0)).collect();
        let groups: [Vec<_>; 2] = [leads(|kind| matches!(kind, Kind::Door(_))), leads(|kind| kind == Kind::Sleeper)];
        let spare: Vec<_> = groups.into_iter().filter(|leads| leads.len() > 1).flatten().collect();
        let Some(&first) = spare.choose(rng) else { return false };
        self.pieces.drain(first..first + 2);
        true
    }

    /// Moves a piece, or changes the walls within `reach` rows and columns of one.
    pub fn change(&mut self, reach: u16, rng: &mut Rng) {
        if rng.random_ratio(2, 5) {
            let mut plan = self.plan.clone();
            let near = super::pick(rng, &self.pieces).1;
            for _ in 0..rng.random_range(1..=4_u8) {
                plan.change(near, reach, rng);
            }
            if plan.is_whole() {
                self.walls = Rc::new(plan.draw());
                self.plan = plan;
                return;
            }
        }
        let index = rng.random_range(0..self.pieces.len());
        let (kind, cell) = self.pieces[index];
        let other = super::pick(rng, &self.pieces).1;
        let (near, reach) =
            super::pick(rng, &[(cell, NEAR), (cell, NEAR), (cell, NEAR), (other, NEAR), (other, FAR), (other, FAR)]);
        self.pieces[index].1 = self.place(kind, near, reach, rng);
    }

    /// The level, unless it is too bare or too solid, or a piece is out of place.
    pub fn level(&self) -> Option<Level> {
        let walls = 100 * self.walls.find(Kind::Wall).count() / self.walls.size().area();
        if !WALLS.contains(&walls) {
            return None;
        }
        let mut draft = Draft::clone(&self.walls);
        for (index, &(kind, cell)) in self.pieces.iter().enumerate() {
            let crowds = |&(other, at): &(Kind, Cell)| match (other, kind) {
                (Kind::Ghost, Kind::Ghost) => at.distance(cell) < GHOST_SPACING,
                // A plate beside its door needs nobody to hold it.
                (Kind::Door(_), Kind::Plate(_) | Kind::Door(_)) | (Kind::Plate(_), Kind::Door(_)) => {
                    at.distance(cell) < 2
                }
                _ => at == cell,
            };
            if !self.fits(kind, cell) || self.pieces[..index].iter().any(crowds) {
                return None;
            }
            draft.set(cell, kind);
        }

        draft.to_level().ok()
    }
}
