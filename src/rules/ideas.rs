//! The ten ideas that a level can need, and their names.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::level::Person::{self, G, M};

/// Something that a win can take. A level needs an idea if it cannot be won with that kind of move banned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Idea {
    /// Par is lower with every ghost, sleeper and creaky board as floor.
    LongWay,
    /// A step onto a cell that the next spread takes, other than the step that meets.
    Dash,
    /// This person's step to a cell that is nearer to their own start.
    Detour(Person),
    /// The other's step into a door that only this person holds open.
    Holds(Person),
    /// A turn in which one steps both before and after the other.
    InPassing,
    /// Ending a turn with this person's steps unused, or their stepping straight back outside a dead end.
    Waits(Person),
    /// A step that wakes a sleeper.
    Wake,
}

impl Idea {
    /// In their fixed order.
    pub const ALL: [Self; 10] = [
        Self::LongWay,
        Self::Dash,
        Self::Detour(M),
        Self::Detour(G),
        Self::Holds(M),
        Self::Holds(G),
        Self::InPassing,
        Self::Waits(M),
        Self::Waits(G),
        Self::Wake,
    ];

    /// What commands and JSON call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::LongWay => "long-way",
            Self::Dash => "dash",
            Self::Detour(M) => "m-detour",
            Self::Detour(G) => "g-detour",
            Self::Holds(M) => "m-holds",
            Self::Holds(G) => "g-holds",
            Self::InPassing => "in-passing",
            Self::Waits(M) => "m-waits",
            Self::Waits(G) => "g-waits",
            Self::Wake => "wake",
        }
    }

    fn bit(self) -> u16 {
        1 << Self::ALL.iter().position(|&idea| idea == self).expect("every idea is listed")
    }
}

/// In a player's words.
impl fmt::Display for Idea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::LongWay => "the short way is lost",
            Self::Dash => "someone runs across the stripes",
            Self::Detour(M) => "he has to come round, or back",
            Self::Detour(G) => "she has to come round, or back",
            Self::Holds(M) => "he holds a door",
            Self::Holds(G) => "she holds a door",
            Self::InPassing => "one steps between the other’s steps",
            Self::Waits(M) => "he waits",
            Self::Waits(G) => "she waits",
            Self::Wake => "a sleeper has to be woken",
        })
    }
}

/// A word that is not the name of an idea.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the ideas are {}", Idea::ALL.map(Idea::name).join(", "))]
pub struct NotAnIdea;

impl FromStr for Idea {
    type Err = NotAnIdea;

    fn from_str(name: &str) -> Result<Self, NotAnIdea> {
        Self::ALL.into_iter().find(|idea| idea.name().eq_ignore_ascii_case(name.trim())).ok_or(NotAnIdea)
    }
}

/// A set of ideas.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ideas(u16);

impl Ideas {
    /// Whether this is one of them.
    pub fn contains(self, idea: Idea) -> bool {
        self.0 & idea.bit() != 0
    }

    /// Adds one.
    pub fn insert(&mut self, idea: Idea) {
        self.0 |= idea.bit();
    }

    /// How many there are.
    pub fn depth(self) -> u32 {
        self.0.count_ones()
    }

    /// In the order of [`Idea::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Idea> {
        Idea::ALL.into_iter().filter(move |&idea| self.contains(idea))
    }

    /// In a player's words, unless there are none.
    pub(crate) fn in_words(self) -> Option<String> {
        let words: Vec<_> = self.iter().map(|idea| idea.to_string()).collect();
        (!words.is_empty()).then(|| words.join("; "))
    }

    pub(crate) fn names(self) -> Vec<&'static str> {
        self.iter().map(Idea::name).collect()
    }
}

impl FromIterator<Idea> for Ideas {
    fn from_iter<I: IntoIterator<Item = Idea>>(ideas: I) -> Self {
        Self(ideas.into_iter().fold(0, |bits, idea| bits | idea.bit()))
    }
}

impl fmt::Debug for Ideas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}
