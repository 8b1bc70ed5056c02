//! The kinds of cell, and the one table of what each is called and how it is written.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Person;

/// What ties plates to their doors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Lock {
    /// Plate `1` and door `D`.
    Circle,
    /// Plate `2` and door `E`.
    Triangle,
    /// Plate `3` and door `F`.
    Square,
}

impl Lock {
    pub(crate) const ALL: [Self; 3] = [Self::Circle, Self::Triangle, Self::Square];
}

/// Which of the two problems a map's letters come from, and so which default rules it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Style {
    /// `M` and `G`.
    #[default]
    Meeting,
    /// `A` and `B`.
    Maze,
}

/// What a map says about a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kind {
    /// Nothing is there.
    #[default]
    Floor,
    /// It stops people, but not ghosts.
    Wall,
    /// A ghost starts there.
    Ghost,
    /// That person starts there.
    Start(Person, Style),
    /// Floor that opens its doors while someone stands on it.
    Plate(Lock),
    /// It can be entered only while one of its plates is stood on.
    Door(Lock),
    /// A ghost that haunts only its own cell until it is woken.
    Sleeper,
    /// A creaky board: floor that wakes the nearest sleeper when someone steps onto it.
    Creak,
}

/// One row of the table.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    /// How maps spell it. Lower case is read too.
    pub letter: u8,
    /// Its number in a share code, which can never change. Floor and walls are bits there instead.
    pub code: Option<u8>,
    pub name: &'static str,
    /// Its brush in the editor, if it has one.
    pub brush: Option<Brush>,
    /// The file in `assets/art` that draws it, and the parts of that file which show when it is at rest.
    pub art: (&'static str, &'static [&'static str]),
}

/// How the editor's brush for a kind is chosen.
#[derive(Clone, Copy)]
pub(crate) struct Brush {
    pub key: &'static str,
    /// What the settings file calls that key, which can never change.
    pub stored_as: &'static str,
}

impl Kind {
    /// In the order of the editor's palette.
    pub(crate) const ALL: [Self; 15] = [
        Self::Wall,
        Self::Floor,
        Self::Start(Person::M, Style::Meeting),
        Self::Start(Person::G, Style::Meeting),
        Self::Start(Person::M, Style::Maze),
        Self::Start(Person::G, Style::Maze),
        Self::Plate(Lock::Circle),
        Self::Door(Lock::Circle),
        Self::Plate(Lock::Triangle),
        Self::Door(Lock::Triangle),
        Self::Plate(Lock::Square),
        Self::Door(Lock::Square),
        Self::Sleeper,
        Self::Creak,
        Self::Ghost,
    ];

    #[rustfmt::skip]
    pub(crate) const fn facts(self) -> Facts {
        use Lock::{Circle, Square, Triangle};
        use Person::{G, M};
        use Style::{Maze, Meeting};
        const fn key(key: &'static str, stored_as: &'static str) -> Option<Brush> {
            Some(Brush { key, stored_as })
        }
        let (letter, code, name, brush, file, parts): (_, _, _, _, _, &[&str]) = match self {
            Self::Floor             => (b'.', None,     "Floor",   key(".", "Editor: Floor"),   "ground", &["floor"]),
            Self::Wall              => (b'X', None,     "Wall",    key("x", "Editor: Wall"),    "ground", &["wall"]),
            Self::Ghost             => (b'Z', Some(0),  "Ghost",   key("z", "Editor: Ghost"),   "haunt", &["origin", "origin-eyes"]),
            Self::Start(M, Meeting) => (b'M', Some(1),  "M",       key("m", "Editor: M"),       "people", &["m", "calm", "face", "front", "open"]),
            Self::Start(G, Meeting) => (b'G', Some(2),  "G",       key("g", "Editor: G"),       "people", &["g", "calm", "face", "front", "open"]),
            Self::Start(M, Maze)    => (b'A', Some(3),  "A",       None,                        "people", &["m", "calm", "face", "front", "open"]),
            Self::Start(G, Maze)    => (b'B', Some(4),  "B",       None,                        "people", &["g", "calm", "face", "front", "open"]),
            Self::Plate(Circle)     => (b'1', Some(5),  "Plate 1", key("1", "Editor: Plate 1"), "lock",  &["plate", "circle"]),
            Self::Plate(Triangle)   => (b'2', Some(6),  "Plate 2", key("2", "Editor: Plate 2"), "lock",  &["plate", "triangle"]),
            Self::Plate(Square)     => (b'3', Some(7),  "Plate 3", key("3", "Editor: Plate 3"), "lock",  &["plate", "square"]),
            Self::Door(Circle)      => (b'D', Some(8),  "Door D",  key("d", "Editor: Door D"),  "lock",  &["door", "circle"]),
            Self::Door(Triangle)    => (b'E', Some(9),  "Door E",  key("e", "Editor: Door E"),  "lock",  &["door", "triangle"]),
            Self::Door(Square)      => (b'F', Some(10), "Door F",  key("f", "Editor: Door F"),  "lock",  &["door", "square"]),
            Self::Sleeper           => (b'S', Some(11), "Sleeper", key("s", "Editor: Sleeper"), "sleep", &["asleep"]),
            Self::Creak             => (b'~', Some(12), "Creaky board", key("c ~", "Editor: Creaky board"), "sleep", &["creak"]),
        };
        Facts { letter, code, name, brush, art: (file, parts) }
    }

    pub(crate) const fn letter(self) -> u8 {
        self.facts().letter
    }

    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        /// Looked up for every cell of a map, so it is worked out while compiling.
        static BY_LETTER: [Option<Kind>; 256] = {
            let mut kinds = [None; 256];
            let mut index = 0;
            while index < Kind::ALL.len() {
                let kind = Kind::ALL[index];
                kinds[kind.letter() as usize] = Some(kind);
                kinds[kind.letter().to_ascii_lowercase() as usize] = Some(kind);
                index += 1;
            }
            kinds[b'#' as usize] = Some(Kind::Wall);
            kinds
        };
        BY_LETTER[usize::from(letter)]
    }

    /// The same for any character, of which a full block is a wall too.
    pub(crate) fn from_char(letter: char) -> Option<Self> {
        match letter {
            '█' => Some(Self::Wall),
            _ => Self::from_letter(u8::try_from(letter).ok()?),
        }
    }

    pub(crate) fn from_code(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.facts().code == Some(number))
    }

    /// Whether it goes when a level is asked about without its ghosts.
    pub(crate) const fn is_ghostly(self) -> bool {
        matches!(self, Self::Ghost | Self::Sleeper | Self::Creak)
    }

    /// The lock of a plate or a door.
    pub(crate) const fn lock(self) -> Option<Lock> {
        match self {
            Self::Plate(lock) | Self::Door(lock) => Some(lock),
            _ => None,
        }
    }
}

/// Its letter.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", char::from(self.letter()))
    }
}
