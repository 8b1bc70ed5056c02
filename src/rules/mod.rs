//! The rules of the game, once: small pure functions that are told what is haunted.

mod distances;
mod haunting;
mod history;
mod ideas;
mod moves;
mod position;
mod referee;
mod sleepers;
#[cfg(test)]
mod tests;

pub use distances::{Distances, diamond};
pub use haunting::{Haunting, Spread};
pub use history::History;
pub use ideas::{Idea, Ideas, NotAnIdea};
pub use moves::{Move, Moves, NotAMove};
pub use position::{Illegal, Outcome, Position};
pub use referee::{Referee, Verdict, verify};
pub use sleepers::{Radii, Wakings};
