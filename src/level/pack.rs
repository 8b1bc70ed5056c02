//! A pack held whole in memory.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Entry, Error, Fingerprint, Level, Purpose, Scenery, Source, code, printable};
use crate::disk;

/// Levels in play order. A broken one keeps its place, with its error.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    /// Its `#` heading, or else the name of its file or folder.
    pub title: String,
    /// The file or folder that it was read from.
    pub path: Option<PathBuf>,
    /// Its levels.
    pub entries: Vec<PackEntry>,
}

/// One level of a pack.
#[derive(Clone, Debug)]
pub struct PackEntry {
    /// The title of its chapter, or empty.
    pub chapter: String,
    /// Its own file, if the pack is a folder.
    pub file: Option<PathBuf>,
    /// The level, or why it could not be read.
    pub level: Result<Arc<Level>, Error>,
    /// Worked out once, since that reads every cell.
    pub(crate) fingerprint: Option<Fingerprint>,
    pub(crate) chapter_number: Option<usize>,
    /// Whether it stands beside the main path, as its file's name says by ending in `.optional.ron`.
    pub(crate) is_optional: bool,
    /// What it is drawn as.
    pub(crate) scenery: Scenery,
}

impl From<Entry> for PackEntry {
    fn from(entry: Entry) -> Self {
        let Entry { chapter, chapter_number, file, is_optional, level, .. } = entry;
        let fingerprint = level.as_ref().ok().map(Level::fingerprint);
        let own = level.as_ref().ok().and_then(|level| level.scenery);
        let scenery = Scenery::choose(own, chapter_number, fingerprint.unwrap_or_default());
        Self { chapter, file, level: level.map(Arc::new), fingerprint, chapter_number, is_optional, scenery }
    }
}

impl Pack {
    /// Reads a folder of levels, or a file in any form. Boards can be up to 2,048 cells a side.
    pub fn open(path: impl AsRef<Path>) -> Self {
        Self::read(&Source::Path(path.as_ref().into()))
    }

    /// Reads the same forms from text.
    pub fn from_text(text: &str) -> Self {
        Self::read(&Source::Text(text.into()))
    }

    pub(crate) fn read(source: &Source) -> Self {
        let Ok(pack) = Self::read_counting(source, |_| Ok::<(), !>(()));
        pack
    }

    /// Reads a pack, and tells `counted` how many levels it has so far. An error from that stops it.
    pub(crate) fn read_counting<E>(
        source: &Source,
        mut counted: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<Self, E> {
        let path = match source {
            Source::Path(path) if !disk::is_fleeting(path) => Some(Self::lasting_path(path)),
            Source::Path(_) | Source::Stdin | Source::Text(_) => None,
        };
        let mut heading = None;
        let mut entries = Vec::new();
        for mut entry in source.entries(Purpose::Drawing) {
            heading = heading.or(entry.pack_title.take());
            entries.push(PackEntry::from(entry));
            counted(entries.len())?;
        }
        let first_name = entries.iter().find_map(|entry| Some(entry.level.as_ref().ok()?.about.name.clone()));
        let own_name = first_name.filter(|name| path.is_none() && !name.trim().is_empty());
        let title = heading.or(own_name).unwrap_or_else(|| source.title());

        Ok(Self { title, path, entries })
    }

    /// The path that a pack is known by from any folder. A link to a level file keeps its own name, since
    /// that names the level; one with no extension, such as `/dev/stdin`, may lead elsewhere next time.
    pub(crate) fn lasting_path(path: &Path) -> PathBuf {
        let absolute = disk::absolute(path).unwrap_or_else(|_| path.into());
        let is_named_file = disk::is_file(path) && path.extension().is_some();
        let real = if is_named_file { in_real_folder(&absolute) } else { disk::real_path(&absolute).ok() };
        real.unwrap_or(absolute)
    }

    /// A pack of one level that has no file, in this scenery unless it names its own.
    pub(crate) fn of(level: Arc<Level>, scenery: Option<Scenery>) -> Self {
        let title = level.about.name.clone();
        let fingerprint = level.fingerprint();
        let entry = PackEntry {
            chapter: String::new(),
            file: None,
            fingerprint: Some(fingerprint),
            chapter_number: None,
            is_optional: false,
            scenery: Scenery::choose(level.scenery.or(scenery), None, fingerprint),
            level: Ok(level),
        };

        Self { title, path: None, entries: vec![entry] }
    }

    /// The level at `index`, if there is one and it could be read.
    pub fn level(&self, index: usize) -> Option<&Arc<Level>> {
        self.entries.get(index)?.level.as_ref().ok()
    }

    /// Why the first broken level could not be read.
    pub(crate) fn first_error(&self) -> Option<&Error> {
        self.entries.iter().find_map(|entry| entry.level.as_ref().err())
    }

    /// The nearest readable level after `index`.
    pub(crate) fn after(&self, index: usize) -> Option<usize> {
        (index + 1..self.entries.len()).find(|&later| self.level(later).is_some())
    }

    /// The same, passing by those that are optional.
    pub(crate) fn next_on_path(&self, index: usize) -> Option<usize> {
        (index + 1..self.entries.len()).find(|&later| self.level(later).is_some() && !self.entries[later].is_optional)
    }

    /// The levels of the chapter that holds `index`.
    pub(crate) fn chapter_of(&self, index: usize) -> Range<usize> {
        let is_within = |entry: &&PackEntry| entry.chapter == self.entries[index].chapter;
        let (before, onward) = self.entries.split_at(index);
        index - before.iter().rev().take_while(is_within).count()..index + onward.iter().take_while(is_within).count()
    }

    /// The nearest readable level before `index`.
    pub(crate) fn before(&self, index: usize) -> Option<usize> {
        (0..index).rfind(|&earlier| self.level(earlier).is_some())
    }

    /// The readable levels as a file of codes, unless one is too large for that.
    pub(crate) fn to_codes(&self) -> Option<String> {
        let mut file = CodeFile::titled(&self.title);
        for entry in &self.entries {
            if let Ok(level) = &entry.level {
                file.push(&entry.chapter, &code::write(level)?);
            }
        }
        Some(file.text)
    }
}

/// A file of share codes with its headings, as it is written.
#[derive(Default)]
pub struct CodeFile {
    pub text: String,
    chapter: String,
}

impl CodeFile {
    pub fn titled(title: &str) -> Self {
        Self { text: heading("#", title), chapter: String::new() }
    }

    pub fn push(&mut self, chapter: &str, code: &str) {
        if chapter != self.chapter {
            self.chapter = chapter.into();
            self.text.push_str(&heading("##", chapter));
        }
        self.text.push_str(code);
        self.text.push('\n');
    }
}

/// One line that reads back as a heading, whatever its words are.
fn heading(mark: &str, words: &str) -> String {
    format!("{mark} {}", printable(words)).trim_end().to_owned() + "\n"
}

/// The path with every link followed but its last name, which need not exist.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    Some(disk::real_path(path.parent()?).ok()?.join(path.file_name()?))
}
