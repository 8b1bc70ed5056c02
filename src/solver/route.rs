//! Routes from M to G: reading one out of a finished search, checking it against the ghosts, and making moves of it.

use super::sweep::Sweep;
use super::{Search, Solution};
use crate::level::{Cell, Direction, Person};
use crate::rules::{Move, Moves};

/// Where the two halves of a search touch, and how many steps that is from each person.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub cell: Cell,
    pub depths: [u32; 2],
}

impl Touch {
    pub fn steps(self) -> u32 {
        self.depths[0] + self.depths[1]
    }
}

/// What a search leaves behind, from which its route can be read.
pub trait Trail {
    /// For a cell next to one that the person reached in `depth + 1` steps: whether they can have come from it.
    fn leads_on(&self, person: Person, cell: Cell, depth: u32) -> bool;
}

impl Search<'_> {
    /// The route through the touch that goes straight on where it can.
    pub(super) fn route(&self, trail: &impl Trail, touch: Touch) -> Vec<Direction> {
        self.route_shunning(trail, touch, 0)
    }

    /// The same, except that where the ghosts get to before the meeting, it keeps as far from them as it can.
    pub(super) fn wary_route(&self, sweep: &Sweep, touch: Touch) -> Vec<Direction> {
        self.route_shunning(sweep, touch, self.haunting.spread.radius(self.turn_of_step(touch.steps())))
    }

    fn route_shunning(&self, trail: &impl Trail, touch: Touch, shun: u32) -> Vec<Direction> {
        let mut route = Vec::with_capacity(touch.steps() as usize);
        self.walk_back(trail, Person::M, touch, shun, &mut route);
        route.reverse();
        for way in &mut route {
            *way = way.opposite();
        }
        self.walk_back(trail, Person::G, touch, shun, &mut route);
        route
    }

    /// Appends the way from the touch back to the person.
    fn walk_back(&self, trail: &impl Trail, person: Person, touch: Touch, shun: u32, route: &mut Vec<Direction>) {
        let mut cell = touch.cell;
        let mut way = Direction::Up;
        let mut lookout = Lookout::new(self, shun);
        for depth in (0..touch.depths[person]).rev() {
            let leads_here = |way: &Direction| match cell.toward(*way) {
                from if depth == 0 => from == self.from.cells[person],
                from => self.level.size().contains(from) && trail.leads_on(person, from, depth),
            };
            let mut ways = Direction::ALL.into_iter().filter(leads_here);
            let chosen = match lookout.near(cell) {
                Some(_) => {
                    ways.max_by_key(|&other| (self.haunting.distances.distance(cell.toward(other)), other == way))
                }
                None => Some(way).filter(leads_here).or_else(|| ways.next()),
            };
            way = chosen.expect("a reached cell has a neighbour that it was reached from");
            route.push(way);
            cell = cell.toward(way);
        }
    }

    /// Whether the two, walking the route from its ends at full speed, meet before the ghosts reach either.
    pub(super) fn is_safe(&self, route: &[Direction]) -> bool {
        let steps = route.len() as u32;
        let par = self.turn_of_step(steps);
        let spread = self.haunting.spread;
        let mut lookout = Lookout::new(self, spread.radius(par));
        let mut cell = self.from.cells[Person::M];
        for from_m in 0..=steps {
            if let Some(distance) = lookout.near(cell) {
                // Whoever gets to the cell stays on it until their next step, or until they meet.
                let m_leaves = self.turn_of_own_step(Person::M, from_m + 1);
                let g_leaves = self.turn_of_own_step(Person::G, steps - from_m + 1);
                if distance <= spread.radius(par.min(m_leaves).min(g_leaves)) {
                    return false;
                }
            }
            if let Some(&way) = route.get(from_m as usize) {
                cell = cell.toward(way);
            }
        }
        true
    }

    /// The route dealt out to the two people turn by turn, from its two ends.
    pub(super) fn deal(&self, route: Vec<Direction>) -> Solution {
        let par = self.turn_of_step(route.len() as u32);
        let mut moves = Vec::with_capacity(route.len());
        let mut meeting = self.from.cells[Person::M];
        let mut route = route.into_iter();
        for allowance in self.turns() {
            for way in route.by_ref().take(allowance.steps[Person::M].into()) {
                moves.push(Move::Step(Person::M, way));
                meeting = meeting.toward(way);
            }
            let from_her_end = route.by_ref().rev().take(allowance.steps[Person::G].into());
            moves.extend(from_her_end.map(|way| Move::Step(Person::G, way.opposite())));
            if route.len() == 0 {
                break;
            }
        }
        Solution { par, moves: Moves(moves), meeting }
    }
}

/// Watches for ghosts along a walk. It measures only when the steps since it last did could have come near one.
struct Lookout<'a> {
    search: &'a Search<'a>,
    radius: u32,
    clear_steps: u32,
}

impl<'a> Lookout<'a> {
    fn new(search: &'a Search<'a>, radius: u32) -> Self {
        Self { search, radius, clear_steps: 0 }
    }

    /// The distance from the walk's next cell to a ghost, if it is within the radius.
    #[inline]
    fn near(&mut self, cell: Cell) -> Option<u32> {
        if self.clear_steps > 0 {
            self.clear_steps -= 1;
            return None;
        }
        let distance = self.search.haunting.distances.distance(cell);
        self.clear_steps = distance.saturating_sub(self.radius + 1);
        Some(distance).filter(|&distance| distance <= self.radius)
    }
}
