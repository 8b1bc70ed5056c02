//! How the game looks: the palette, the art, the sceneries, and which tiles a cell shows.

mod art;
mod atlas;
mod backdrop;
mod ground;
mod layout;
mod lettering;
mod lie;
pub mod light;
pub mod palette;
mod pose;
pub mod print;
mod recipe;
mod scene;
mod search;
#[cfg(test)]
mod tests;
mod tile;

pub use art::Art;
pub use atlas::{Atlas, Pixel, blend};
pub use backdrop::Backdrop;
pub use layout::{Detail, Layout, RIM, ruler_step};
pub use lettering::{FONT, Lettering};
pub use lie::Lie;
pub use pose::{Mood, Pose};
pub use scene::{CHUNK, Openness, Reach, Scene, Stroke, Visit};
pub use search::SearchLook;
pub use tile::Tile;
