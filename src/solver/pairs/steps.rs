//! One step of either person from a layer of pairs, and what each ban does to it.

use super::terrain::Stand;
use super::{Pair, Pairs};
use crate::level::blocks::{Patch, step};
use crate::level::{Direction, Lock, Person};
use crate::rules::Idea;

/// How many values a pair's memory can have. It is 0 at the start.
pub fn memories(ban: Option<Idea>) -> usize {
    match ban {
        Some(Idea::InPassing) => 1 + Person::BOTH.len(),
        Some(Idea::Waits(_)) => 1 + Direction::ALL.len(),
        _ => 1,
    }
}

/// The memory of a pair in which this person has stepped after the other, who may then not step again.
const fn stepped_second(person: Person) -> u8 {
    1 + person as u8
}

/// The memory of a pair in which whoever may not wait last stepped this way.
const fn stepped(way: Direction) -> u8 {
    1 + way as u8
}

impl Pairs<'_> {
    /// Each step is compiled once with no ban, so that the search for par does not test for one.
    #[inline(always)]
    fn ban<const HAS_BAN: bool>(&self) -> Option<Idea> {
        self.ban.filter(|_| HAS_BAN)
    }

    /// The pair with the memory that a step gives it, whichever way that goes, unless the ban forbids any.
    #[inline]
    fn before_step<const HAS_BAN: bool>(&self, pair: Pair, person: Person, other_has_stepped: bool) -> Option<Pair> {
        match self.ban::<HAS_BAN>() {
            Some(Idea::InPassing) if pair.memory == stepped_second(person.other()) => None,
            Some(Idea::InPassing) if other_has_stepped => Some(Pair { memory: stepped_second(person), ..pair }),
            Some(_) => Some(pair),
            None => Some(Pair { memory: 0, ..pair }),
        }
    }

    /// Those of the person's cells from which they may step this way, and the memory after that.
    #[inline]
    fn setting_off<const HAS_BAN: bool>(&self, from: Patch, memory: u8, person: Person, way: Direction) -> (u64, u8) {
        let ground = self.terrain.ground(from.block);
        match self.ban::<HAS_BAN>() {
            Some(Idea::Detour(who)) if who == person => (from.bits & !ground.detours[way as usize], memory),
            Some(Idea::Waits(who)) if who == person && memory == stepped(way.opposite()) => {
                (from.bits & ground.dead_ends, stepped(way))
            }
            Some(Idea::Waits(who)) if who == person => (from.bits, stepped(way)),
            _ => (from.bits, memory),
        }
    }

    pub(super) fn step_m<const HAS_BAN: bool>(&mut self, layer: &[Pair], g_has_stepped: bool) {
        let grid = self.search.level.board.grid();
        let minds_direction = matches!(self.ban::<HAS_BAN>(), Some(Idea::Detour(Person::M) | Idea::Waits(Person::M)));
        for &pair in layer {
            let Some(pair) = self.before_step::<HAS_BAN>(pair, Person::M, g_has_stepped) else { continue };
            if !minds_direction {
                self.move_m::<HAS_BAN, _>(pair, |from| grid.around(from));
                continue;
            }
            for way in Direction::ALL {
                let (bits, memory) = self.setting_off::<HAS_BAN>(pair.patch(), pair.memory, Person::M, way);
                let onward = |from: Patch| [Patch { bits: step(from.bits, way), ..from }, grid.across(from, way)];
                self.move_m::<HAS_BAN, _>(Pair { bits, memory, ..pair }, onward);
            }
        }
    }

    /// Offers the pairs in which M has entered the cells that `onward` gives for his own.
    #[inline(always)]
    fn move_m<const HAS_BAN: bool, const N: usize>(&mut self, pair: Pair, onward: impl Fn(Patch) -> [Patch; N]) {
        let (from, hers) = (pair.patch(), *self.terrain.stand(pair.g));
        let row = self.table.place(Pair { block: 0, ..pair });
        let held = hers.plate.filter(|_| self.ban::<HAS_BAN>() != Some(Idea::Holds(Person::G)));
        for to in onward(from) {
            if to.bits != 0 {
                let ground = self.terrain.ground(to.block);
                let open = !ground.shut | held.map_or(0, |lock| ground.doors[lock as usize]);
                self.table.offer_at(
                    row + to.block as usize,
                    Pair { block: to.block, bits: self.enterable::<HAS_BAN>(to, hers) & open, ..pair },
                );
            }
        }
        // From a plate, M may step into its own door.
        for lock in 0..Lock::ALL.len() {
            let bits = from.bits & self.terrain.ground(from.block).plates[lock];
            if bits != 0 {
                for to in onward(Patch { bits, ..from }) {
                    let bits = self.enterable::<HAS_BAN>(to, hers) & self.terrain.ground(to.block).doors[lock];
                    self.table.offer(Pair { block: to.block, bits, ..pair });
                }
            }
        }
    }

    /// Those of the cells that M may step onto, doors apart. The step that meets is never banned for its cell.
    #[inline(always)]
    fn enterable<const HAS_BAN: bool>(&self, to: Patch, hers: Stand) -> u64 {
        let meeting = if HAS_BAN && to.block == hers.patch.block { hers.patch.bits } else { 0 };
        to.bits & (self.terrain.ground(to.block).allowed | meeting)
    }

    pub(super) fn step_g<const HAS_BAN: bool>(&mut self, layer: &[Pair], m_has_stepped: bool) {
        for &pair in layer {
            let Some(pair) = self.before_step::<HAS_BAN>(pair, Person::G, m_has_stepped) else { continue };
            let from = *self.terrain.stand(pair.g);
            for (way, exit) in Direction::ALL.into_iter().zip(from.exits) {
                let Some(g) = exit else { continue };
                let (may_go, memory) = self.setting_off::<HAS_BAN>(from.patch, pair.memory, Person::G, way);
                if may_go != 0 {
                    let bits = pair.bits & self.letting_her_in::<HAS_BAN>(pair.block, from, *self.terrain.stand(g));
                    self.table.offer(Pair { g, memory, bits, ..pair });
                }
            }
        }
    }

    /// The cells of a block on which M may be while G steps from one cell to the next.
    #[inline(always)]
    fn letting_her_in<const HAS_BAN: bool>(&self, block: u32, from: Stand, to: Stand) -> u64 {
        let by_door = match to.door {
            Some(lock) if from.plate == Some(lock) => !0,
            Some(_) if self.ban::<HAS_BAN>() == Some(Idea::Holds(Person::M)) => 0,
            Some(lock) => self.terrain.ground(block).plates[lock as usize],
            None => !0,
        };
        if self.terrain.ground(to.patch.block).allowed & to.patch.bits != 0 {
            by_door
        } else if HAS_BAN && to.patch.block == block {
            by_door & to.patch.bits
        } else {
            0
        }
    }
}
