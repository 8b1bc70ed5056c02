//! What can be asked of the generator, and what it refuses at once.

use crate::level::{Size, limits};
use crate::rules::{Idea, Ideas};

pub const DEFAULT_SIZE: Size = Size::new(21, 13);
pub const LARGEST_SIDE: usize = 64;

/// What a generated level guarantees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(not(browser), derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Difficulty {
    /// Par 3 to 5, and both people have to walk
    Easy,
    /// Par at least 5, of which the ghosts add 1 or 2
    Medium,
    /// Par at least 7, of which the ghosts add at least 3, with at most 2 meeting cells
    Hard,
    /// Par at most 16, and at least 6 ideas are needed
    Expert,
}

impl Difficulty {
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }
}

/// What to generate. The default is any level of 21×13, from seed 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// What the level guarantees, besides the rest.
    pub difficulty: Option<Difficulty>,
    /// Whether it has plates and doors that cannot be done without.
    pub doors: bool,
    /// Whether it has a sleeper that has to be woken.
    pub sleepers: bool,
    /// Ideas that it needs. It may need others too.
    pub needs: Ideas,
    /// From 3 to 64 cells a side, or to 32 with sleepers.
    pub size: Size,
    /// Within a version, a seed always gives the same level.
    pub seed: u64,
}

impl Default for Request {
    fn default() -> Self {
        Self { difficulty: None, doors: false, sleepers: false, needs: Ideas::default(), size: DEFAULT_SIZE, seed: 0 }
    }
}

impl Request {
    pub(super) fn all_needs(&self) -> Ideas {
        self.needs.iter().chain(self.sleepers.then_some(Idea::Wake)).collect()
    }

    /// Why no level can be made for it, if that is known without a search.
    pub fn refusal(&self) -> Option<String> {
        let (size, needs) = (self.size, self.all_needs());
        let is_plain = !self.doors && needs.depth() == 0;
        // Without doors or sleepers, they walk 4 steps a turn over cells that all differ.
        let least_par = match self.difficulty {
            Some(Difficulty::Easy) if is_plain => 3,
            Some(Difficulty::Medium) if is_plain => 5,
            Some(Difficulty::Hard) if is_plain => 7,
            _ => 2,
        };
        if size.longest_side() > LARGEST_SIDE {
            Some(format!("a generated board is at most {LARGEST_SIDE} cells a side"))
        } else if size.width.min(size.height) < 3 {
            Some("a generated board is at least 3 cells a side, to have room for a loop".into())
        } else if size.area() * (100 - super::candidate::WALLS.start()) / 100 < 4 * least_par - 2 {
            Some(format!("a board of {size} is too small for a game of {least_par} turns"))
        } else if needs.contains(Idea::Wake) && size.longest_side() > limits::SLEEPER_SIDE {
            Some(format!("a board with a sleeper is at most {} cells a side", limits::SLEEPER_SIDE))
        } else if needs.contains(Idea::LongWay) && self.difficulty == Some(Difficulty::Easy) {
            Some("in an easy level the short way is never lost".into())
        } else {
            None
        }
    }
}
