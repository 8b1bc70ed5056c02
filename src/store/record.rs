//! What a player has done in one level. Each level has a file, so a move's save is as small as that.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use std::path::Path;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Stored, Versioned};
use crate::disk;

const FOLDER: &str = "records";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub best: Option<Best>,
    /// The move string of a game that is not won yet, or empty.
    pub unfinished: String,
    /// Whether that game has had a hint.
    pub hinted: bool,
}

impl Versioned for Record {
    const NAME: &str = "record";
    const PART_OF: &str = "progress";
    const VERSION: u32 = 1;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    pub medal: Medal,
    pub turn: u32,
    pub moves: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Medal {
    Met,
    AtPar,
    /// At par with no hints.
    Unaided,
}

impl Medal {
    pub fn earned(turn: u32, par: u32, hinted: bool) -> Self {
        match (turn <= par, hinted) {
            (false, _) => Self::Met,
            (true, true) => Self::AtPar,
            (true, false) => Self::Unaided,
        }
    }

    pub fn stars(self) -> usize {
        match self {
            Self::Met => 1,
            Self::AtPar => 2,
            Self::Unaided => 3,
        }
    }
}

impl Record {
    /// The record of a game that has just been won.
    pub fn won(best: Best) -> Self {
        Self { best: Some(best), ..Self::default() }
    }

    /// The record of a game that is under way.
    pub fn paused(moves: String, hinted: bool) -> Self {
        Self { best: None, unfinished: moves, hinted }
    }

    /// Takes in a later record: its unfinished game, and its best game if that is better.
    pub fn absorb(&mut self, later: Self) {
        let rank = |best: &Best| (Reverse(best.medal), best.turn, best.moves.len());
        let best = [self.best.take(), later.best].into_iter().flatten().min_by_key(rank);
        *self = Self { best, ..later };
    }

    /// Takes in a record from another machine. A game that is under way here stays, and any other comes with its hint.
    pub fn merge(&mut self, other: Self) {
        let hinted = self.hinted || other.hinted && self.unfinished.is_empty();
        let unfinished = if self.unfinished.is_empty() { other.unfinished } else { self.unfinished.clone() };
        self.absorb(Self { best: other.best, unfinished, hinted });
    }

    /// Whether it is a level's fingerprint, or a date as `2027-01-04` is.
    pub(super) fn is_key(name: &str) -> bool {
        let is_fingerprint = name.len() == 16 && name.bytes().all(|digit| digit.is_ascii_hexdigit());
        is_fingerprint || name.parse::<Date>().is_ok_and(|date| date.to_string() == name)
    }

    /// The file of the level with this key: its fingerprint, or the date of a daily puzzle.
    pub fn file(home: &Path, key: &str) -> Stored<Self> {
        Stored::named(home, format!("{FOLDER}/{key}"))
    }

    /// Takes every file into `records`, and gives a sentence about the first that had to be passed over.
    pub fn load_all(home: &Path, records: &mut BTreeMap<String, Self>) -> Option<String> {
        let files = disk::list(&home.join(FOLDER)).into_iter().flatten();
        let names = files.filter_map(|file| Some(file.file_name()?.to_str()?.split_once('.')?.0.to_owned()));
        let mut trouble = None;
        for key in names.filter(|name| Self::is_key(name)).collect::<BTreeSet<_>>() {
            let (record, sentence) = Self::file(home, &key).load();
            trouble = trouble.or(sentence);
            records.entry(key).or_default().absorb(record);
        }
        trouble
    }
}
