//! The sceneries. Each is a folder of `assets/sceneries`, named as `1 Garden` is.

use std::fmt;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::Fingerprint;

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/sceneries");

/// The place that a level is drawn as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Scenery(usize);

impl Scenery {
    /// What a level file says to leave the choice to the game.
    pub const ANY: &str = "Any";

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::count()).map(Self)
    }

    fn count() -> usize {
        FOLDERS.dirs().count()
    }

    /// The one with this name, in any case of letters.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|scenery| scenery.name().eq_ignore_ascii_case(name))
    }

    /// A level's own, or else its chapter's, counted from 1, or else one that follows from its map.
    pub fn choose(own: Option<Self>, chapter: Option<usize>, map: Fingerprint) -> Self {
        let by_chapter = chapter.map(|number| Self::default().after(number - 1));
        own.or(by_chapter).unwrap_or(Self((map.0 % Self::count() as u64) as usize))
    }

    /// The one that is this many further on, coming round after the last.
    pub fn after(self, steps: usize) -> Self {
        Self((self.0 + steps) % Self::count())
    }

    /// Its place among them all, from 0.
    pub fn index(self) -> usize {
        self.0
    }

    fn folder(self) -> &'static Dir<'static> {
        FOLDERS.dirs().nth(self.0).expect("a scenery is made only from a folder")
    }

    pub fn name(self) -> &'static str {
        let numbered = self.folder().path().to_str().unwrap_or_default();
        numbered.split_once(' ').map_or(numbered, |(_, name)| name)
    }

    /// The text of one of its files.
    pub fn file(self, name: &str) -> &'static str {
        let file = self.folder().files().find(|file| file.path().ends_with(name));
        file.and_then(|file| file.contents_utf8()).expect("a scenery has all of its files")
    }
}

impl fmt::Display for Scenery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
