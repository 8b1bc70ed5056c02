//! What a generated level must be.

use std::ops::RangeInclusive;

use super::{Difficulty, Request, Rng, pick};
use crate::level::Person;
use crate::rules::Ideas;

/// What makes a level feel unlike others of its difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    /// They start near each other, and walk far.
    SoNear,
    /// They meet farther from his start than she began.
    Retreat,
    /// He has to go towards the ghosts.
    Rescue,
    /// Ghosts come from opposite sides.
    Pincer,
    /// Par is the last turn on which they can meet.
    LastMoment,
    /// This person holds a door for the other.
    Holds(Person),
    /// Each holds a door for the other.
    Relay,
    /// It turns on waking a sleeper.
    Slumber,
    /// It turns on its ideas alone.
    Tangle,
}

impl Motif {
    pub const PLAIN: [Self; 5] = [Self::SoNear, Self::Retreat, Self::Rescue, Self::Pincer, Self::LastMoment];
    pub const WITH_DOORS: [Self; 5] =
        [Self::Holds(Person::M), Self::Holds(Person::G), Self::Relay, Self::Retreat, Self::Pincer];

    pub fn adjective(self, rng: &mut Rng) -> &'static str {
        let adjectives = match self {
            Self::SoNear => ["Winding", "Crooked", "Whispering"],
            Self::Retreat => ["Receding", "Far", "Fading"],
            Self::Rescue => ["Perilous", "Darkening", "Sinking"],
            Self::Pincer => ["Narrowing", "Besieged", "Closing"],
            Self::LastMoment => ["Midnight", "Breathless", "Last"],
            Self::Holds(_) => ["Bolted", "Gated", "Patient"],
            Self::Relay => ["Twice-locked", "Trusting", "Interlocking"],
            Self::Slumber => ["Creaking", "Drowsy", "Hushed"],
            Self::Tangle => ["Tangled", "Cunning", "Knotted"],
        };
        pick(rng, &adjectives)
    }
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub par: RangeInclusive<u32>,
    /// How many turns the ghosts add to par.
    pub delay: RangeInclusive<u32>,
    pub most_meeting_cells: usize,
    pub needs: Ideas,
    pub least_depth: u32,
    pub motif: Motif,
}

impl Goal {
    pub fn of(request: &Request, motif: Motif, doors: bool) -> Self {
        let Request { difficulty, size, .. } = *request;
        // A larger board gets a longer game, so that it is not mostly scenery.
        let longer = ((size.width + size.height) as u32).saturating_sub(34) / 8;
        // With doors, the work of a search grows with about the fourth power of its length.
        let longer = if doors || motif == Motif::Slumber { longer.min(2) } else { longer };
        let (par, delay, most_meeting_cells) = match difficulty {
            Some(Difficulty::Easy) => (4..=5, 0..=0, usize::MAX),
            Some(Difficulty::Medium) => (5 + longer..=u32::MAX, 1..=2, 4),
            Some(Difficulty::Hard) => (7 + longer..=u32::MAX, 3..=u32::MAX, 2),
            Some(Difficulty::Expert) => (4..=16, 0..=u32::MAX, usize::MAX),
            None => (4..=20, 0..=u32::MAX, usize::MAX),
        };
        let is_cramped = difficulty == Some(Difficulty::Easy) && size.area() < 100;
        let least_depth = if difficulty == Some(Difficulty::Expert) { 6 } else { 0 };
        let par = if is_cramped { 3..=5 } else { par };
        Self { par, delay, most_meeting_cells, needs: request.all_needs(), least_depth, motif }
    }
}
