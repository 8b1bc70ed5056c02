//! A draft together with the file that it is saved to.

use std::io;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::Recovery;
use crate::disk::{self, write_atomically};
use crate::level::{
    Cell, Draft, Error, Kind, Level, Person, Purpose, RonFile, RowOrigins, Size, Source, Style, limits,
};

#[derive(Clone, Debug)]
pub struct Document {
    pub draft: Draft,
    pub rows: RowOrigins,
    /// Where it is saved. A copy, and a level read from anything but RON, has no file yet.
    pub path: Option<PathBuf>,
    /// The RON that was opened, whose comments and layout every save keeps.
    original: Option<RonFile>,
    /// The hash of the file's bytes when they were last read or written.
    on_disk: Option<u64>,
    /// The draft as it was opened or last saved, unless that is not known.
    saved: Option<Draft>,
    /// Its file has gone, so the draft is the only copy.
    is_lost: bool,
}

/// Why a save did not happen.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// There is a file there that this document did not read or write.
    #[error("it has changed on disk")]
    Conflict,
    #[error("the edit cannot be fitted into this file's layout")]
    Layout,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Document {
    /// A new level: an empty room with the two people in it.
    pub fn blank(path: Option<PathBuf>) -> Self {
        let mut draft = Draft::filled(Size::new(15, 9), Kind::Floor);
        draft.set(Cell::new(4, 2), Kind::Start(Person::M, Style::Meeting));
        draft.set(Cell::new(4, 12), Kind::Start(Person::G, Style::Meeting));
        draft.about.name = path.clone().map_or("Untitled".into(), |path| Source::Path(path).stem());
        Self { path, ..Self::unsaved(draft) }
    }

    /// The same with no name of its own yet, to be saved at a path whose name is only a place in a pack.
    pub fn untitled_at(path: PathBuf) -> Self {
        Self { path: Some(path), ..Self::blank(None) }
    }

    pub fn copy_of(level: &Level) -> Self {
        Self::unsaved(Draft::from(level))
    }

    fn unsaved(draft: Draft) -> Self {
        Self {
            saved: Some(draft.clone()),
            rows: RowOrigins::shifted(draft.size().height, 0),
            draft,
            path: None,
            original: None,
            on_disk: None,
            is_lost: false,
        }
    }

    /// Opens RON in place, any other level as a copy, and a path with nothing at it as a new level.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let source = Source::Path(path.into());
        let absolute = disk::absolute(path).map_err(|error| Error::io(&source.origin(), &error))?;
        match disk::length(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::blank(Some(absolute))),
            Ok(0) if disk::is_file(path) => Ok(Self { on_disk: Some(xxh3_64(&[])), ..Self::blank(Some(absolute)) }),
            Ok(_) if disk::is_fleeting(path) && disk::is_file(path) && source.is_ron() => {
                Ok(Self { path: None, on_disk: None, ..Self::open_ron(path)? })
            }
            Ok(_) if disk::is_file(path) && source.is_ron() => Self::open_ron(path),
            _ => Ok(Self::copy_of(&source.one(None, Purpose::Drawing)?)),
        }
    }

    pub fn open_ron(path: &Path) -> Result<Self, Error> {
        let source = Source::Path(path.into());
        let (absolute, bytes) = disk::absolute(path)
            .and_then(|absolute| Ok((absolute, read(path)?)))
            .map_err(|error| Error::io(&source.origin(), &error))?;
        let on_disk = Some(xxh3_64(&bytes));
        let original = RonFile::decode(&source.origin(), bytes)?;
        let draft = original.draft(&source.origin(), &source.stem())?;
        Ok(Self { path: Some(absolute), original: Some(original), on_disk, ..Self::unsaved(draft) })
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.is_lost || self.is_edited()
    }

    /// Whether the draft has changed since it was opened or saved.
    pub fn is_edited(&self) -> bool {
        self.saved.as_ref().is_none_or(|saved| !saved.same_as(&self.draft))
    }

    /// Whether its file now holds something that it has not seen.
    pub fn is_stale(&self) -> bool {
        self.path.as_deref().is_some_and(|path| self.conflicts_with(path))
    }

    fn conflicts_with(&self, path: &Path) -> bool {
        let known = self.on_disk.filter(|_| self.path.as_deref() == Some(path));
        disk::exists(path) && (known.is_none() || read(path).ok().map(|bytes| xxh3_64(&bytes)) != known)
    }

    /// Saves to `path`, which becomes its file. Only with `replace` may that hold something unseen.
    pub fn save(&mut self, path: &Path, replace: bool) -> Result<(), SaveError> {
        if !replace && self.conflicts_with(path) {
            return Err(SaveError::Conflict);
        }
        let stem = Source::Path(path.into()).stem();
        let bytes = match &self.original {
            Some(original) => original.with(&self.draft, &stem, &self.rows),
            None => {
                RonFile::new(&self.draft).with(&self.draft, &stem, &RowOrigins::shifted(self.draft.size().height, 0))
            }
        };
        let bytes = bytes.ok_or(SaveError::Layout)?;
        if let Some(folder) = path.parent() {
            disk::make_folder(folder)?;
        }
        write_atomically(path, |file| file.write_all(&bytes))?;
        self.path = Some(path.into());
        self.on_disk = Some(xxh3_64(&bytes));
        self.saved = Some(self.draft.clone());
        self.is_lost = false;
        Ok(())
    }

    /// Notes if its file has gone, so that the draft is now the only copy, and says whether that is news.
    pub fn note_lost_file(&mut self) -> bool {
        let is_lost = self.on_disk.is_some() && self.path.as_deref().is_some_and(|path| !disk::exists(path));
        if is_lost {
            self.is_lost = true;
            self.on_disk = None;
        }
        is_lost
    }

    /// Gives up the opened file's comments and layout, so that the next save is a new file's.
    pub fn forget_layout(&mut self) {
        self.original = None;
    }

    pub fn recovery(&self) -> Recovery {
        // RON holds only text, so a path that is not text is asked for again.
        let path = self.path.clone().filter(|path| path.to_str().is_some());
        Recovery {
            path,
            original: self.original.clone(),
            on_disk: self.on_disk,
            draft: RonFile::new(&self.draft),
            rows: Some(self.rows.clone()),
            rows_above: 0,
        }
    }

    pub fn recover(recovery: Recovery) -> Result<Self, Error> {
        let Recovery { path, original, on_disk, draft, rows, rows_above } = recovery;
        let draft = draft.draft("the unsaved draft", "")?;
        Ok(Self {
            rows: rows.unwrap_or_else(|| RowOrigins::shifted(draft.size().height, rows_above)),
            draft,
            path,
            original,
            on_disk,
            saved: None,
            is_lost: false,
        })
    }
}

/// A file's bytes, cut off where even UTF-16 would be over the limit.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    use io::Read;
    let mut bytes = Vec::new();
    disk::open(path)?.take(2 * limits::BYTES as u64 + 8).read_to_end(&mut bytes)?;
    Ok(bytes)
}
