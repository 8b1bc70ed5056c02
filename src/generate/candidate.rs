//! A floor plan with its people, ghosts, plates and doors, and the changes that annealing tries on it.

use std::rc::Rc;

use rand::RngExt;

use super::floorplan::Floorplan;
use super::{Brief, Rng};
use crate::level::{Cell, Direction, Draft, Kind, Level, Lock, Overrides, Person, Style};

/// Ghosts closer than this look like one.
const GHOST_SPACING: u32 = 6;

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
        for kind in people.into_iter().chain(locks).chain(vec![Kind::Ghost; brief.ghosts]) {
            let cell = candidate.place(kind, None, rng);
            candidate.pieces.push((kind, cell));
        }
        candidate
    }

    /// A cell for the piece, anywhere or else near one. If none is found soon, it may not fit.
    fn place(&self, kind: Kind, near: Option<Cell>, rng: &mut Rng) -> Cell {
        let size = self.walls.size();
        let mut roll = || match near {
            Some(Cell { row, col }) => {
                let [row, col] = [row, col].map(|at| at.wrapping_add_signed(rng.random_range(-2..=2)));
                Cell { row, col }
            }
            None => size.cell(rng.random_range(0..size.area())),
        };
        (0..60)
            .map(|_| roll())
            .find(|&cell| self.fits(kind, cell) && self.pieces.iter().all(|&(_, taken)| taken != cell))
            .unwrap_or_default()
    }

    /// Pieces stand on floor, and a door in a gap between two walls.
    fn fits(&self, kind: Kind, cell: Cell) -> bool {
        let walls = Direction::ALL.map(|way| self.walls.get(cell.toward(way)) == Kind::Wall);
        let is_gap = matches!(walls, [true, true, false, false] | [false, false, true, true]);
        self.walls.get(cell) == Kind::Floor && (is_gap || !matches!(kind, Kind::Door(_)))
    }

    pub fn change(&mut self, rng: &mut Rng) {
        if rng.random_ratio(2, 5) {
            let mut plan = self.plan.clone();
            (0..rng.random_range(1..=4_u8)).for_each(|_| plan.change(rng));
            if plan.is_whole() {
                (self.walls, self.plan) = (Rc::new(plan.draw()), plan);
                return;
            }
        }
        let index = rng.random_range(0..self.pieces.len());
        let (kind, cell) = self.pieces[index];
        self.pieces[index].1 = self.place(kind, rng.random_ratio(3, 5).then_some(cell), rng);
    }

    /// The level, unless it is too bare or too solid, or a piece is out of place.
    pub fn level(&self, rules: Overrides) -> Option<Level> {
        let walls = 100 * self.walls.find(Kind::Wall).count() / self.walls.size().area();
        if !(18..=48).contains(&walls) {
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
        draft.rules = rules;
        draft.to_level().ok()
    }
}
