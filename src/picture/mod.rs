//! The game's tiles composed on the CPU: thumbnails, PNG and GIF.

mod canvas;
mod film;
mod formats;
mod sheet;
#[cfg(test)]
mod tests;

pub use canvas::Brush;
pub use film::{Film, Options, Subject};
pub use formats::{Format, encode};
