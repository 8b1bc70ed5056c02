//! The two files of progress besides each level's record: the player's packs, and where Continue leads.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Record, Versioned, first_campaign};
use crate::generate::Difficulty;

/// `progress.ron`, which is written only when a pack is added or forgotten.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shelf {
    /// The first release's records, by fingerprint. A level's own file is laid over its entry.
    pub levels: BTreeMap<String, Record>,
    /// The files and folders that stay in the level picker.
    pub packs: Vec<PathBuf>,
    /// Where the first release's Continue led, which holds until [`Resume`] has a place.
    pub last: Option<Bookmark>,
}

impl Versioned for Shelf {
    const NAME: &str = "progress";
    const VERSION: u32 = 1;
}

/// A level of a pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    /// The pack's path, or the title of one that is built in.
    pub pack: String,
    pub level: usize,
    /// The name of a level that is built in, which finds it wherever a later release has put it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl Bookmark {
    /// The level's name, if that and not its place is what it is known by.
    pub fn built_in_name(&self) -> Option<&str> {
        let in_first_campaign = first_campaign::NAMES.get(self.level).filter(|_| self.pack == first_campaign::TITLE);
        self.name.as_deref().or(in_first_campaign.copied())
    }
}

/// `continue.ron`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Resume {
    /// The last level of a pack that was played.
    pub level: Option<Bookmark>,
    pub endless: Option<Run>,
    /// Whether Endless was played after that level.
    pub in_endless: bool,
}

impl Versioned for Resume {
    const NAME: &str = "continue";
    const PART_OF: &str = "progress";
    const VERSION: u32 = 2;
}

/// An Endless run. Only its present level is kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    pub difficulty: Difficulty,
    pub doors: bool,
    /// The present level's number from 1, and its seed.
    pub number: usize,
    pub seed: u64,
    /// Its share code, since another version may make another level of the seed.
    pub code: String,
    pub record: Record,
}

impl Run {
    /// Whether its level is won and not begun again, so that the next is due.
    pub fn is_between_levels(&self) -> bool {
        self.record.best.is_some() && self.record.unfinished.is_empty()
    }
}
