//! The search for good levels: annealing over a floor plan and its pieces, on the solver's verdict.
//!
//! Scores are integers and work is counted, not timed, so a seed gives one level on every machine.

mod candidate;
pub mod daily;
mod floorplan;
mod goal;
mod judge;
mod request;
mod surround;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use crate::level::{Level, Person, Size, limits};
use crate::rules::Idea;
use crate::solver::{Cancel, Cancelled};
use candidate::Candidate;
use floorplan::Architecture;
use goal::{Goal, Motif};
use judge::{Judge, OFF_TARGET};
pub use request::{DEFAULT_SIZE, Difficulty, LARGEST_SIDE, Request};

/// Changes tried with no new best, before starting afresh.
const PATIENCE: u32 = 400;
/// Fresh starts that keep an architecture and a motif, so that the easy ones do not crowd out the rest.
const LOYALTY: u32 = 6;
/// Floor plans that are tried around one wing.
const SURROUNDINGS: u32 = 4;
/// The work after which a search gives up, in the units of [`Judge::work`], at the default size.
const MOST_WORK: u64 = 600_000_000;

/// A new level, or `None` if the request cannot be met, or the search's work runs out.
pub fn generate(request: Request) -> Option<Level> {
    Cancel::never(|cancel| request.generate(cancel))
}

/// Fresh seeds are below this, and so short enough to read out.
pub const SEEDS: u64 = 1_000_000_000;

/// A seed that is different each time.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % SEEDS
}

/// What one run of the annealing aims at.
#[derive(Clone, Debug)]
struct Brief {
    size: Size,
    architecture: Architecture,
    ghosts: usize,
    locks: usize,
    sleepers: usize,
    /// How many rows and columns from a piece a wall is changed.
    reach: u16,
    goal: Goal,
}

impl Request {
    /// A level that keeps the request's guarantees, or nothing if it is refused or the work runs out.
    pub(crate) fn generate(&self, cancel: &Cancel) -> Result<Option<Level>, Cancelled> {
        if self.refusal().is_some() {
            return Ok(None);
        }
        let rng = &mut Rng::seed_from_u64(self.seed);
        // Each kind of request has its own stream, so that one seed does not give six levels with one plan.
        for _ in 0..2 * self.difficulty.map_or(4, |difficulty| difficulty as u8) + u8::from(self.doors) {
            rng.jump();
        }

        let mut judge = Judge { cancel, work: 0 };
        // A try costs more on a larger board, and a board that is much smaller may have no level to find.
        let (area, usual) = (self.size.area() as u64, DEFAULT_SIZE.area() as u64);
        let most = MOST_WORK * area / usual * area.min(usual) / usual;

        while judge.work < most {
            let brief = self.brief(rng);
            for _ in 0..LOYALTY {
                let Some(wing) = anneal(&brief, rng, &mut judge, most)? else { continue };
                if let Some(mut level) = self.complete(wing, &brief, rng, &mut judge)? {
                    level.about.name = format!("{} {}", brief.goal.motif.adjective(rng), brief.architecture.noun(rng));
                    return Ok(Some(level));
                }
            }
        }
        Ok(None)
    }

    /// The level at its full size, if what was annealed is only a wing of it.
    fn complete(
        &self,
        wing: Level,
        brief: &Brief,
        rng: &mut Rng,
        judge: &mut Judge,
    ) -> Result<Option<Level>, Cancelled> {
        if wing.size() == self.size {
            return Ok(Some(wing));
        }
        // The guarantees are proved again, since there is now more room to flee.
        let guarantees = Goal { motif: Motif::Tangle, ..brief.goal.clone() };
        for _ in 0..SURROUNDINGS {
            if let Some(level) = surround::surround(&wing, self.size, brief.architecture, rng)
                && judge.cost(&level, &guarantees, 0)? == 0
            {
                return Ok(Some(level));
            }
        }
        Ok(None)
    }

    fn brief(&self, rng: &mut Rng) -> Brief {
        let needs = self.all_needs();
        let is_expert = self.difficulty == Some(Difficulty::Expert);
        let holders = Person::BOTH.into_iter().filter(|&person| needs.contains(Idea::Holds(person))).count();
        let has_room = self.size.longest_side() <= limits::SLEEPER_SIDE;
        // Nobody has to wait unless doors or a sleeper tie the two together. She is too slow to wait
        // for a sleeper or to come round the ghosts, so for her it takes doors.
        let waiters = Person::BOTH.into_iter().filter(|&person| needs.contains(Idea::Waits(person))).count();
        let has_sleepers =
            needs.contains(Idea::Wake) || has_room && (is_expert || needs.contains(Idea::Waits(Person::M)));
        let has_doors = self.doors
            || is_expert
            || holders > 0
            || [Idea::InPassing, Idea::Waits(Person::G), Idea::Detour(Person::G)]
                .into_iter()
                .any(|idea| needs.contains(idea))
            || waiters > 0 && !has_sleepers;

        let motif = match self.difficulty {
            _ if has_sleepers => Motif::Slumber,
            Some(Difficulty::Expert) | None => Motif::Tangle,
            Some(_) => pick(rng, if has_doors { &Motif::WITH_DOORS } else { &Motif::PLAIN }),
        };
        let is_deep = matches!(motif, Motif::Slumber | Motif::Tangle);
        let architecture = pick(rng, if is_deep { &Architecture::NARROW[..] } else { &Architecture::ALL });
        let ghosts = match motif {
            Motif::Pincer => 2,
            Motif::Slumber if is_expert || self.difficulty.is_none() => 0,
            Motif::Slumber => pick(rng, &[0, 1]),
            Motif::Tangle => 1,
            _ => pick(rng, &[1, 1, 2]),
        };
        let has_two_locks =
            motif == Motif::Relay || holders.max(waiters) == 2 || is_expert && (!has_sleepers || rng.random());
        Brief {
            size: if has_doors || has_sleepers { surround::wing_of(self.size) } else { self.size },
            architecture,
            ghosts,
            locks: usize::from(has_doors) + usize::from(has_two_locks),
            sleepers: if has_sleepers { 1 + usize::from(rng.random_ratio(3, 10)) } else { 0 },
            reach: if is_deep { 4 } else { 12 },
            goal: Goal::of(self, motif, has_doors),
        }
    }
}

fn anneal(brief: &Brief, rng: &mut Rng, judge: &mut Judge, most_work: u64) -> Result<Option<Level>, Cancelled> {
    let mut current = Candidate::random(brief, rng);
    let mut cost = u32::MAX;
    // The current candidate's level. Many changes come to nothing.
    let mut latest = None;
    let mut best = u32::MAX;
    let mut patience = PATIENCE;
    while patience > 0 && judge.work < most_work {
        patience -= 1;
        judge.work += 100 + brief.size.area() as u64;
        // A change for the worse is half as likely to be kept for each point that it costs.
        let bearable = cost.saturating_add(rng.random::<u32>().trailing_zeros());
        let mut next = current.clone();
        // A level that has only flaws left may be better off without a piece that it does not use.
        if !(cost < OFF_TARGET && rng.random_ratio(1, 3) && next.drop_spare_pieces(rng)) {
            next.change(brief.reach, rng);
        }
        let Some(level) = next.level() else {
            if cost == u32::MAX {
                judge.work += 100 * brief.size.area().min(1000) as u64;
                current = Candidate::random(brief, rng);
            }
            continue;
        };
        if latest.as_ref() == Some(&level) {
            continue;
        }
        match judge.cost(&level, &brief.goal, bearable)? {
            0 => return Ok(Some(level)),
            found if found <= bearable => {
                current = next;
                latest = Some(level);
                cost = found;
            }
            _ => {}
        }
        if cost < best {
            best = cost;
            patience = PATIENCE;
        }
    }
    Ok(None)
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    *choices.choose(rng).expect("there are choices")
}
