//! Boards, drafts and levels, and the forms they are stored in: RON, text, share codes and packs.

mod area;
pub mod blocks;
mod board;
pub mod builtin;
mod cell;
mod classify;
mod clip;
pub mod code;
mod draft;
mod error;
pub mod folder;
mod ghosts;
mod kind;
pub mod limits;
mod lines;
pub mod linked;
mod message;
mod pack;
pub mod ron;
mod scenery;
mod source;
mod speeds;
#[cfg(test)]
mod tests;
pub mod text;
mod validate;

use std::str::FromStr;

use xxhash_rust::xxh3::Xxh3;

pub use area::{Area, Reorient};
pub use board::{Board, nearest_sleepers};
pub use cell::{Cell, Direction, Person, Size};
pub use clip::{Clip, has_own_rules};
pub use draft::{Draft, Snapshot};
pub use error::{Error, Place, Problem, printable};
pub use ghosts::{Cluster, Ghosts};
pub use kind::{Kind, Lock, Style};
pub use limits::Purpose;
pub use pack::{CodeFile, Pack, PackEntry};
pub use ron::{RonFile, RowOrigins};
pub use scenery::Scenery;
pub use source::{Entry, Form, Source, is_ron_path};
pub use speeds::{Overrides, Rule, Rules};
pub use validate::{Fault, Spot};

/// The words that come with a level.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct About {
    /// The level's title.
    pub name: String,
    /// Who made it, or empty.
    pub author: String,
    /// A line shown to the player, or empty.
    pub intro: String,
}

/// A valid puzzle: a board, the two people's starting cells and legal rules.
///
/// Parse one from RON, text or a share code with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// Its name, author and intro.
    pub about: About,
    pub(crate) board: Board,
    pub(crate) starts: [Cell; 2],
    pub(crate) style: Style,
    pub(crate) rules: Rules,
    /// The scenery that it names, if it does.
    pub(crate) scenery: Option<Scenery>,
}

/// Identifies a puzzle by its cells and effective rules: XXH3-64 of them, the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Fingerprint(u64);

impl std::fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Level {
    /// Its width and height.
    pub fn size(&self) -> Size {
        self.board.size
    }

    /// How fast the people and the ghosts go.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What the map says about a cell. Outside the map there is only wall.
    pub fn kind_at(&self, cell: Cell) -> Kind {
        if let Some(person) = Person::BOTH.into_iter().find(|&person| self.starts[person] == cell) {
            self.letter(person)
        } else if self.board.ghosts.contains(cell) {
            Kind::Ghost
        } else if self.board.is_open(cell) {
            self.board.fixture(cell).unwrap_or(Kind::Floor)
        } else {
            Kind::Wall
        }
    }

    /// The kinds of cell that it may have besides floor, walls and people. A kind can come more than once.
    pub(crate) fn piece_kinds(&self) -> impl Iterator<Item = Kind> {
        let ghost = (!self.board.ghosts.is_empty()).then_some(Kind::Ghost);
        ghost.into_iter().chain(self.board.fixtures.iter().map(|&(_, kind)| kind))
    }

    /// The letter that this level's map uses for the person.
    pub(crate) fn letter(&self, person: Person) -> Kind {
        Kind::Start(person, self.style)
    }

    /// Every cell that is neither plain floor nor wall, in no particular order.
    pub(crate) fn specials(&self) -> impl Iterator<Item = (Cell, Kind)> {
        let people = Person::BOTH.map(|person| (self.starts[person], self.letter(person)));
        let ghosts = self.board.ghosts.iter().map(|cell| (cell, Kind::Ghost));
        people.into_iter().chain(ghosts).chain(self.board.fixtures.iter().copied())
    }

    /// This level with the ghosts and fixtures that `remove` picks turned into floor.
    pub(crate) fn without(&self, remove: impl Fn(Cell, Kind) -> bool) -> Self {
        let mut level = self.clone();
        level.board.clear(remove);
        level
    }

    /// This level with the fixtures that `pick` picks turned into walls.
    pub(crate) fn with_walls_for(&self, pick: impl Fn(Cell, Kind) -> bool) -> Self {
        let mut level = self.clone();
        level.board.wall_up(pick);
        level
    }

    pub(crate) fn with_doors_walled(&self) -> Self {
        self.with_walls_for(|_, kind| matches!(kind, Kind::Door(_)))
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let mut hash = Xxh3::new();
        for side in [self.size().width, self.size().height] {
            hash.update(&(side as u32).to_le_bytes());
        }
        hash.update(&Rule::ALL.map(|rule| self.rules.get(rule)));
        for word in self.board.open_words() {
            hash.update(&word.to_le_bytes());
        }
        for (cell, kind) in self.specials() {
            let kind = match kind {
                Kind::Start(person, _) => Kind::Start(person, Style::Meeting),
                other => other,
            };
            hash.update(&cell.row.to_le_bytes());
            hash.update(&cell.col.to_le_bytes());
            hash.update(&[kind.letter()]);
        }
        Fingerprint(hash.digest())
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Source::Text(text.into()).one(None, Purpose::Solving)
    }
}
