//! The words of `assets/story.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

/// One for each chapter.
pub static STORY: LazyLock<Vec<Story>> =
    LazyLock::new(|| ron::from_str(include_str!("../../../assets/story.ron")).expect("the story is valid RON"));

#[derive(Deserialize)]
pub struct Story {
    pub opening: String,
    pub closing: String,
}
