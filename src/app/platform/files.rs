//! The player's own files: packs, folders, the editor's document and exported pictures.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Meter, Storage, Work, target};
use crate::disk::{self, Listed, write_atomically};
use crate::level::{Error, Level, Pack, Purpose, Scenery, Source, folder};
use crate::picture::{Film, Format, Options, Subject, encode};
use crate::solver::Cancelled;
use crate::store::{Document, Home, SaveError, Transfer, free_path, keep_pasted};

pub(super) fn plugin(app: &mut App) {
    let home = app.world().resource::<Storage>().home.clone();
    app.insert_resource(Files { home });
}

/// Something that is followed has changed.
#[derive(Event)]
pub struct FilesChanged;

/// The questions about files that are answered at once. The rest are [`Work`].
#[derive(Resource, Clone)]
pub struct Files {
    pub(super) home: Home,
}

/// What is at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    Nothing,
    File,
    Folder,
}

/// What has become of a document's file.
pub enum OnDisk {
    Same,
    /// It has gone since this was last asked.
    Lost,
    Changed(Box<Document>),
    Broken(Error),
}

impl Files {
    /// Where the editor first offers to save. The first save makes it.
    pub fn my_levels(&self) -> PathBuf {
        Pack::lasting_path(&self.home.levels())
    }

    /// Where the file browser starts, and where exports go unless the player chooses another folder.
    pub fn working_folder(&self) -> PathBuf {
        target::working_folder()
    }

    pub fn user_folder(&self) -> Option<PathBuf> {
        target::user_folder()
    }

    pub fn look_at(&self, path: &Path) -> Found {
        if disk::is_folder(path) {
            Found::Folder
        } else if disk::exists(path) {
            Found::File
        } else {
            Found::Nothing
        }
    }

    /// This name, or the like with a number if a file in the folder has it.
    pub fn free_name(&self, folder: &Path, name: &str) -> String {
        free_path(&folder.join(name)).file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// The path by which a file or a folder can be stored and found again, if it can.
    pub fn lasting_path(&self, path: &Path) -> Option<PathBuf> {
        // A pipe cannot be read again, and RON holds only paths that are text.
        let path = Pack::lasting_path(path);
        let is_lasting = disk::exists(&path) && !disk::is_fleeting(&path) && path.to_str().is_some();
        is_lasting.then_some(path)
    }

    pub fn open_document(&self, path: &Path) -> Result<Document, Error> {
        Document::open(path)
    }

    pub fn save_document(&self, document: &mut Document, path: &Path, replace: bool) -> Result<(), SaveError> {
        document.save(path, replace)?;
        target::hand_over(path);
        Ok(())
    }

    pub fn check_document(&self, document: &mut Document) -> OnDisk {
        if document.note_lost_file() {
            return OnDisk::Lost;
        }
        match document.path.as_deref().filter(|_| document.is_stale()).map(Document::open_ron) {
            None => OnDisk::Same,
            Some(Ok(changed)) => OnDisk::Changed(Box::new(changed)),
            Some(Err(error)) => OnDisk::Broken(error),
        }
    }

    /// Gives a pack that has no file one, which holds its readable levels.
    pub fn keep(&self, mut pack: Pack) -> OpenedPack {
        let mut errors = pack.entries.iter().filter_map(|entry| entry.level.as_ref().err());
        let left_out = errors.next().map(|first| (1 + errors.count(), first.summary()));
        let all = pack.entries.len();
        if pack.path.is_some() || left_out.as_ref().map_or(0, |(count, _)| *count) == all {
            return OpenedPack { pack, trouble: None };
        }
        let trouble = match keep_pasted(&self.home, &pack) {
            Ok(path) => {
                pack.entries.retain(|entry| entry.level.is_ok());
                pack.path = Some(path);
                left_out.map(|(count, first)| format!("{count} of {all} levels cannot be read: {first}"))
            }
            Err(error) => {
                Some(format!("“{}” will be gone after you quit, since it could not be saved: {error}", pack.title))
            }
        };
        OpenedPack { pack, trouble }
    }
}

/// Reads a pack. One that has no file is given one.
pub struct ReadPack {
    pub source: Source,
    pub files: Files,
}

pub struct OpenedPack {
    pub pack: Pack,
    /// A sentence about what could not be kept.
    pub trouble: Option<String>,
}

impl Work for ReadPack {
    type Answer = OpenedPack;
    const NAME: &str = "Reading the levels";

    fn run(self, meter: &Meter) -> Result<OpenedPack, Cancelled> {
        let pack = Pack::read_counting(&self.source, |count| {
            meter.report(count, 0);
            meter.cancel.check()
        })?;
        Ok(self.files.keep(pack))
    }
}

/// Finds the titles that packs give themselves.
pub struct ReadHeadings(pub Vec<PathBuf>);

impl Work for ReadHeadings {
    type Answer = HashMap<PathBuf, String>;
    const NAME: &str = "Reading the packs’ titles";

    fn run(self, meter: &Meter) -> Result<Self::Answer, Cancelled> {
        let mut titles = HashMap::new();
        for path in self.0 {
            meter.cancel.check()?;
            let heading = || Source::Path(path.clone()).entries(Purpose::Drawing).next()?.pack_title;
            if let Some(title) = if disk::is_file(&path) { heading() } else { folder::own_title(&path) } {
                titles.insert(path, title);
            }
        }

        Ok(titles)
    }
}

/// Lists a folder's subfolders, and its files with one of the extensions.
pub struct ListFolder {
    pub folder: PathBuf,
    pub extensions: &'static [&'static str],
}

impl Work for ListFolder {
    /// The folder's real path, and what is in it.
    type Answer = (PathBuf, io::Result<Vec<Listed>>);
    const NAME: &str = "Reading the folder";

    fn run(self, _: &Meter) -> Result<Self::Answer, Cancelled> {
        let real = disk::real_path(&self.folder).unwrap_or(self.folder);
        let listed = folder::list(&real, self.extensions);
        Ok((real, listed))
    }
}

/// Draws a picture, and writes the whole file or nothing.
#[derive(Serialize, Deserialize)]
pub struct WritePicture {
    pub level: Arc<Level>,
    pub scenery: Scenery,
    pub subject: Subject,
    pub options: Options,
    pub format: Format,
    pub path: PathBuf,
}

impl Work for WritePicture {
    /// The path, or why it could not be written.
    type Answer = Result<PathBuf, String>;
    const NAME: &str = "The export";
    const MUST_FINISH: bool = true;

    fn run(self, meter: &Meter) -> Result<Self::Answer, Cancelled> {
        let mut film = Film::new(&self.level, self.scenery, self.subject, self.options, &meter.cancel)?;
        let bytes = encode(&mut film, self.format, &meter.cancel, |done, all| meter.report(done, all));
        meter.cancel.check()?;
        let written = bytes.and_then(|bytes| write_atomically(&self.path, |file| file.write_all(&bytes)));
        Ok(written.map(|()| self.path).map_err(|error| error.to_string()))
    }
}

pub struct WriteTransfer {
    pub transfer: Transfer,
    pub path: PathBuf,
}

impl Work for WriteTransfer {
    type Answer = io::Result<()>;
    const NAME: &str = "The export";
    const MUST_FINISH: bool = true;

    fn run(self, _: &Meter) -> Result<Self::Answer, Cancelled> {
        Ok(self.transfer.write(&self.path))
    }
}

pub struct ReadTransfer(pub PathBuf);

impl Work for ReadTransfer {
    type Answer = Result<Transfer, String>;
    const NAME: &str = "The import";

    fn run(self, _: &Meter) -> Result<Self::Answer, Cancelled> {
        Ok(Transfer::read(&self.0))
    }
}
