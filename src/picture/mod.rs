//! The game's tiles composed on the CPU: thumbnails, PNG and GIF.

mod canvas;
mod film;
mod formats;
#[cfg(test)]
mod tests;

pub use canvas::Brush;
pub use film::{Film, Subject};
pub use formats::{Format, encode};
