//! How the game looks: the palette, the art, and which tiles a cell shows.

mod art;
mod atlas;
mod lettering;
pub mod palette;
mod scene;
mod search;
mod tile;

pub use art::{Art, Mood};
pub use atlas::{Atlas, Detail, blend};
pub use lettering::{FONT, Lettering};
pub use scene::{CHUNK, Openness, Reach, Scene, Stroke};
pub use search::SearchLook;
pub use tile::Tile;
