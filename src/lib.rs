//! Nightmaze: two people must meet in a maze before ghosts, which spread through walls, reach either.
//!
//! The library reads levels and packs, solves and generates levels, finds their ideas, and checks move strings. A [`Playthrough`]
//! plays one move by move, as `examples/bot.rs` does.
//!
//! ```
//! use nightmaze::{Level, Verdict};
//!
//! let level: Level = r#"Level(map: ["Z.......", "XXXXXXXX", "...M...G"])"#.parse()?;
//! let solution = nightmaze::solve(&level).expect("they can meet");
//! assert_eq!(solution.par, 1);
//! assert_eq!(solution.moves.write(&level), "RRRl");
//! assert_eq!(nightmaze::verify(&level, &"lRRR".parse()?), Verdict::Met { turn: 1 });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![cfg_attr(
    any(not(feature = "window"), browser),
    allow(dead_code, unused_imports, reason = "parts of the core serve only the window, or only the commands")
)]

// Each module uses only those above it.
mod words;

mod disk;

mod level;

mod rules;

mod solver;

mod playthrough;

mod analysis;

mod generate;

mod store;

mod look;

mod picture;

mod link;

mod opening;

#[cfg(test)]
mod fuzz;

#[cfg(feature = "window")]
mod app;

#[cfg(not(browser))]
#[doc(hidden)]
pub mod cli;

#[cfg(browser)]
#[doc(hidden)]
pub use app::run_in_browser;

pub use generate::{Difficulty, Request, generate};
pub use level::{
    About, Cell, Direction, Error, Kind, Level, Lock, Pack, PackEntry, Person, Place, Problem, Rules, Size, Style,
};
pub use playthrough::Playthrough;
pub use rules::{Idea, Ideas, Illegal, Move, Moves, NotAMove, NotAnIdea, Outcome, Position, Verdict, Wakings, verify};
pub use solver::{Solution, ideas, par, solve};
