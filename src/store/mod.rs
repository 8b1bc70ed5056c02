//! What is kept between runs: progress, settings and editor drafts.

mod document;
mod drafts;
mod first_campaign;
mod outline;
mod packs;
mod pasted;
mod progress;
mod record;
mod stored;
mod streak;
#[cfg(test)]
mod tests;
mod transfer;

use std::path::PathBuf;

use crate::disk;

pub use document::{Document, SaveError};
pub use drafts::{DraftSlot, Recovery};
pub use outline::{free_path, write_title};
pub use packs::{Deleted, LevelChange, new_pack_folder, path_after, write_pack};
pub use pasted::keep_pasted;
pub use progress::{Bookmark, Resume, Run, Shelf};
pub use record::{Best, Medal, Record};
pub use stored::{Stored, Versioned};
pub use streak::Streak;
pub use transfer::Transfer;

/// The folders that the game keeps its files in.
#[derive(Clone, Debug)]
pub struct Home {
    pub data: PathBuf,
    pub config: PathBuf,
}

impl Home {
    pub fn find() -> Self {
        let [data, config] = disk::own_folders();
        Self { data, config }
    }

    #[cfg(test)]
    pub fn at(folder: &std::path::Path) -> Self {
        Self { data: folder.into(), config: folder.into() }
    }

    /// Where the editor first offers to save.
    pub fn levels(&self) -> PathBuf {
        self.data.join("My levels")
    }

    /// Where the packs that are made in the picker are.
    pub fn packs(&self) -> PathBuf {
        self.data.join("My packs")
    }

    /// Where what is deleted in the picker goes.
    pub fn deleted(&self) -> PathBuf {
        self.data.join("Deleted")
    }

    /// Where levels that came with no file are kept.
    pub fn pasted(&self) -> PathBuf {
        self.data.join("Pasted")
    }
}

/// A level's name as a file's, with nothing in it that a path gives a meaning to.
pub fn safe_stem(name: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || " -_'’,()".contains(letter);
    let safe: String = name.chars().take(50).map(|letter| if is_safe(letter) { letter } else { '-' }).collect();
    let stem = safe.trim_matches([' ', '-']);
    // Windows keeps these names for devices, with any extension.
    let device = stem.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_ascii_uppercase();
    match device.as_str() {
        _ if stem.is_empty() => "level".into(),
        "CON" | "PRN" | "AUX" | "NUL" | "COM" | "LPT" => format!("{stem} level"),
        _ => stem.into(),
    }
}
