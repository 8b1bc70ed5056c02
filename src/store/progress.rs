//! What a player has done: each level's best and unfinished games, and the packs they have opened.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Versioned;
use crate::level::Fingerprint;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// By fingerprint, so renaming or moving a level keeps its record.
    levels: BTreeMap<String, Record>,
    /// The files and folders that stay in the level picker.
    pub packs: Vec<PathBuf>,
    /// Where Continue leads.
    pub last: Option<Place>,
}

impl Versioned for Progress {
    const NAME: &str = "progress";
    const VERSION: u32 = 1;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The pack's path, or the title of one that is built in.
    pub pack: String,
    pub level: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub best: Option<Best>,
    /// The move string of a game that is not won yet, or empty.
    pub unfinished: String,
    /// Whether that game has had a hint.
    pub hinted: bool,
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
}

impl Progress {
    pub fn record(&self, level: Fingerprint) -> Option<&Record> {
        self.levels.get(&level.to_string())
    }

    pub fn medal(&self, level: Fingerprint) -> Option<Medal> {
        Some(self.record(level)?.best.as_ref()?.medal)
    }

    /// Keeps a won game if it beats the best so far.
    pub fn win(&mut self, level: Fingerprint, medal: Medal, turn: u32, moves: &str) {
        let record = self.levels.entry(level.to_string()).or_default();
        let rank = |best: &Best| (std::cmp::Reverse(best.medal), best.turn, best.moves.len());
        let best = record.best.take().into_iter().chain([Best { medal, turn, moves: moves.into() }]).min_by_key(rank);
        *record = Record { best, ..Record::default() };
    }

    pub fn pause(&mut self, level: Fingerprint, moves: &str, hinted: bool) {
        let record = self.levels.entry(level.to_string()).or_default();
        (record.unfinished, record.hinted) = (moves.into(), hinted);
    }
}
