//! What is kept between runs: progress, settings and editor drafts, and the one atomic write.

mod document;
mod drafts;
mod first_campaign;
mod pasted;
mod progress;
mod record;
mod stored;
mod streak;
#[cfg(test)]
mod tests;
mod transfer;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

pub use document::{Document, SaveError};
pub use drafts::{DraftSlot, Recovery};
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
    /// `$NIGHTMAZE_HOME`, or else the platform's own folders, or else a folder in the working one.
    pub fn find() -> Self {
        if let Some(home) = std::env::var_os("NIGHTMAZE_HOME").filter(|home| !home.is_empty()) {
            return Self::at(Path::new(&home));
        }
        match directories::ProjectDirs::from("", "", "nightmaze") {
            Some(folders) => Self { data: folders.data_dir().into(), config: folders.config_dir().into() },
            None => Self::at(Path::new(".nightmaze")),
        }
    }

    pub fn at(folder: &Path) -> Self {
        Self { data: folder.into(), config: folder.into() }
    }

    /// Where the editor first offers to save.
    pub fn levels(&self) -> PathBuf {
        self.data.join("My levels")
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

/// Replaces a file with what `write` produces, or leaves it exactly as it was.
///
/// A symbolic link is followed, so the file that it points to is the one replaced.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let dangling = || Some(path.parent()?.join(path.read_link().ok()?));
    let path = path.canonicalize().ok().or_else(dangling).unwrap_or(path.into());
    match path.metadata() {
        // Renaming would succeed on all of these, and do harm.
        Ok(found) if !found.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Ok(found) if found.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        _ => {}
    }
    let mut file = io::BufWriter::new(AtomicWriteFile::open(path)?);
    write(&mut file)?;
    file.into_inner()?.commit()
}
