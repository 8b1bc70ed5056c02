//! Copies of unsaved work in the editor, which outlive a kill.

use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Home, Versioned, stored};
use crate::disk::{self, Lock};
use crate::level::{RonFile, RowOrigins};

/// All that the editor needs to go on where it was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recovery {
    /// The file that it is saved to, once it has one.
    pub path: Option<PathBuf>,
    /// The RON that was opened, whose comments and layout a save keeps.
    pub original: Option<RonFile>,
    /// XXH3-64 of the file's bytes when they were last read or written.
    pub on_disk: Option<u64>,
    pub draft: RonFile,
    /// Which of the rows of `original` the draft's are.
    #[serde(default)]
    pub rows: Option<RowOrigins>,
    /// In version 1, in place of that: the rows added at the top.
    #[serde(default, skip_serializing)]
    pub rows_above: isize,
}

impl Versioned for Recovery {
    const NAME: &str = "draft";
    const VERSION: u32 = 2;
}

/// One editor's file among the drafts. Its lock tells other copies that the editor is still alive.
#[derive(Debug)]
pub struct DraftSlot {
    path: PathBuf,
    _lock: Lock,
}

impl DraftSlot {
    /// A slot with no draft in it.
    pub fn free(home: &Home) -> io::Result<Self> {
        disk::make_folder(&home.data.join("drafts"))?;
        for number in 1_u32.. {
            if let Some(slot) = Self::claim(home.data.join(format!("drafts/{number}.ron")))?
                && !disk::exists(&slot.path)
            {
                return Ok(slot);
            }
        }

        Err(io::Error::other("there are too many drafts"))
    }

    /// A draft whose editor has gone.
    pub fn abandoned(home: &Home) -> Option<(Self, Recovery)> {
        let files = disk::list(&home.data.join("drafts")).ok()?.into_iter();
        files.filter(|path| path.extension().is_some_and(|extension| extension == "ron")).find_map(|path| {
            let slot = Self::claim(path).ok()??;
            let recovery = stored::decode(&disk::read(&slot.path).ok()?).ok()?;
            Some((slot, recovery))
        })
    }

    fn claim(path: PathBuf) -> io::Result<Option<Self>> {
        Ok(Lock::claim(&path.with_extension("lock"))?.map(|lock| Self { path, _lock: lock }))
    }

    pub fn keep(&self, recovery: &Recovery) -> io::Result<()> {
        stored::write(&self.path, recovery)
    }

    pub fn clear(&self) -> io::Result<()> {
        if disk::exists(&self.path) { disk::remove(&self.path) } else { Ok(()) }
    }
}
