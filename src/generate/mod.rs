//! The search for good levels: annealing over a floor plan and its pieces, on the solver's verdict.
//!
//! Scores are integers and work is counted, not timed, so a seed gives one level on every machine.

mod candidate;
mod floorplan;
mod goal;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use crate::level::{Level, Overrides, Size};
use crate::solver::{Cancel, Cancelled};
use candidate::Candidate;
use floorplan::Architecture;
use goal::{Goal, Judge, Motif};

pub const DEFAULT_SIZE: Size = Size::new(21, 13);
pub const LARGEST_SIDE: usize = 64;

/// Changes tried with no new best, before starting afresh.
const PATIENCE: u32 = 400;
/// Fresh starts that keep an architecture and a motif, so that the easy ones do not crowd out the rest.
const LOYALTY: u32 = 6;
/// The work after which a search gives up, in the units of [`Judge::work`].
const MOST_WORK: u64 = 150_000_000;

/// What a generated level guarantees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Difficulty {
    /// Par 3 to 5, and both people have to walk
    Easy,
    /// Par at least 5, of which the ghosts add 1 or 2
    Medium,
    /// Par at least 7, of which the ghosts add at least 3, with at most 2 meeting cells
    Hard,
}

impl Difficulty {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

/// What to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// What the level guarantees.
    pub difficulty: Difficulty,
    /// Whether it has plates and doors that cannot be done without.
    pub doors: bool,
    /// From 1 to 64 cells a side.
    pub size: Size,
    /// Within a version, a seed always gives the same level.
    pub seed: u64,
}

/// A new level, or `None` if the size is over the limit or too small for the guarantees.
pub fn generate(request: Request) -> Option<Level> {
    Cancel::never(|cancel| request.generate(cancel))
}

/// A seed that is different each time, and short enough to read out.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

/// What one run of the annealing aims at.
#[derive(Clone, Debug)]
struct Brief {
    size: Size,
    architecture: Architecture,
    ghosts: usize,
    locks: usize,
    rules: Overrides,
    goal: Goal,
}

impl Request {
    /// A level that keeps the difficulty's guarantees, or nothing if the work runs out.
    pub(crate) fn generate(&self, cancel: &Cancel) -> Result<Option<Level>, Cancelled> {
        if self.size.longest_side() > LARGEST_SIDE || self.size.area() == 0 {
            return Ok(None);
        }
        let rng = &mut Rng::seed_from_u64(self.seed);
        // Each kind of request has its own stream, so that one seed does not give six levels with one plan.
        for _ in 0..2 * self.difficulty as u8 + u8::from(self.doors) {
            rng.jump();
        }
        let mut judge = Judge { cancel, work: 0 };
        // From the default size up a level always turns up, so there the search never gives up.
        let most = if self.size.width >= DEFAULT_SIZE.width && self.size.height >= DEFAULT_SIZE.height {
            u64::MAX
        } else if self.size.area() <= DEFAULT_SIZE.area() {
            MOST_WORK
        } else if self.doors {
            25 * MOST_WORK
        } else {
            5 * MOST_WORK
        };
        while judge.work < most {
            let brief = self.brief(rng);
            for _ in 0..LOYALTY {
                if let Some(mut level) = anneal(&brief, rng, &mut judge, most)? {
                    level.about.name = format!("{} {}", brief.goal.motif.adjective(rng), brief.architecture.noun(rng));
                    return Ok(Some(level));
                }
            }
        }
        Ok(None)
    }

    fn brief(&self, rng: &mut Rng) -> Brief {
        let motif = pick(rng, if self.doors { &Motif::WITH_DOORS } else { &Motif::PLAIN });
        Brief {
            size: self.size,
            architecture: pick(rng, &Architecture::ALL),
            ghosts: if motif == Motif::Pincer { 2 } else { pick(rng, &[1, 1, 2]) },
            locks: usize::from(self.doors) + usize::from(motif == Motif::Relay),
            rules: Overrides::default(),
            goal: Goal::of(self.difficulty, motif, self.size, self.doors),
        }
    }
}

fn anneal(brief: &Brief, rng: &mut Rng, judge: &mut Judge, most_work: u64) -> Result<Option<Level>, Cancelled> {
    let mut current = Candidate::random(brief, rng);
    let mut cost = u32::MAX;
    let mut best = u32::MAX;
    let mut patience = PATIENCE;
    while patience > 0 && judge.work < most_work {
        patience -= 1;
        judge.work += 100 + brief.size.area() as u64;
        // A change for the worse is half as likely to be kept for each point that it costs.
        let bearable = cost.saturating_add(rng.random::<u32>().trailing_zeros());
        let mut next = current.clone();
        next.change(rng);
        let Some(level) = next.level(brief.rules) else {
            if cost == u32::MAX {
                judge.work += 100 * brief.size.area().min(1000) as u64;
                current = Candidate::random(brief, rng);
            }
            continue;
        };
        match judge.cost(&level, &brief.goal, bearable)? {
            0 => return Ok(Some(level)),
            found if found <= bearable => {
                current = next;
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
