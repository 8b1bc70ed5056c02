//! A versioned RON file that several copies of the game can share.

use std::io;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::disk::{self, Lock};

/// What a stored file holds.
pub trait Versioned: Serialize + DeserializeOwned {
    /// The file's name without `.ron`.
    const NAME: &str;
    /// What the player knows it as. Files that are parts of one thing share that, and a lock.
    const PART_OF: &str = Self::NAME;
    /// The newest format that this program reads, and the one that it writes.
    const VERSION: u32;
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u32,
    content: T,
}

/// Why a file cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unusable {
    #[error("is damaged")]
    Damaged,
    #[error("is from a newer Nightmaze")]
    Newer,
}

/// The game's own files have no limit on their size, so that whatever it writes it can read.
pub(super) fn decode<T: Versioned>(bytes: &[u8]) -> Result<T, Unusable> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    match ron::from_str::<Envelope<T>>(&text) {
        Ok(file) if file.version <= T::VERSION && !is_malformed => Ok(file.content),
        _ => match ron::from_str::<Envelope<serde::de::IgnoredAny>>(&text) {
            Ok(file) if file.version > T::VERSION => Err(Unusable::Newer),
            _ => Err(Unusable::Damaged),
        },
    }
}

pub(super) fn write<T: Versioned>(path: &Path, content: &T) -> io::Result<()> {
    let style = ron::ser::PrettyConfig::new().depth_limit(3);
    let envelope = Envelope { version: T::VERSION, content };
    let text = ron::ser::to_string_pretty(&envelope, style).map_err(io::Error::other)?;
    disk::write_atomically(path, |file| writeln!(file, "{text}"))
}

/// The file of a `T`.
///
/// A damaged or newer file is left alone, and the next free name (`progress.2.ron`) is used instead.
#[derive(Clone, Debug)]
pub struct Stored<T> {
    home: PathBuf,
    /// Its path within `home`, without `.ron`.
    name: String,
    content: PhantomData<T>,
}

/// The file that is in use, and what it holds.
struct Found<T> {
    path: PathBuf,
    content: T,
    /// What is wrong with the one of the usual name, if this is another.
    passed_over: Option<Unusable>,
}

impl<T: Versioned + Default> Stored<T> {
    pub fn new(home: &Path) -> Self {
        Self::named(home, T::NAME.into())
    }

    pub(super) fn named(home: &Path, name: String) -> Self {
        Self { home: home.into(), name, content: PhantomData }
    }

    /// The content, and a sentence about any file that had to be passed over.
    pub fn load(&self) -> (T, Option<String>) {
        match self.find() {
            Ok(Found { path, content, passed_over }) => {
                let used = path.file_name().unwrap_or_default().display();
                let sentence = |why| format!("{}.ron {why}, so it is left alone and {used} is used.", self.name);
                (content, passed_over.map(sentence))
            }
            Err(error) => (T::default(), Some(format!("{}.ron cannot be read: {error}", self.name))),
        }
    }

    /// Changes what is on disk now, which may include another copy's changes.
    pub fn update(&self, change: impl FnOnce(&mut T)) -> io::Result<()> {
        disk::make_folder(self.home.join(&self.name).parent().unwrap_or(&self.home))?;
        let _lock = Lock::wait_for(&self.home.join(format!(".{}.lock", T::PART_OF)))?;

        self.remove_leftovers();
        let mut found = self.find()?;
        change(&mut found.content);
        write(&found.path, &found.content)
    }

    /// Removes the temporary files of writes that were killed. The lock shows that none is under way.
    fn remove_leftovers(&self) {
        let start = format!(".{}.ron.", self.name);
        for path in disk::list(&self.home).into_iter().flatten() {
            if path.file_name().unwrap_or_default().to_string_lossy().starts_with(&start) {
                let _ = disk::remove(&path);
            }
        }
    }

    fn find(&self) -> io::Result<Found<T>> {
        let mut path = self.home.join(format!("{}.ron", self.name));
        let mut passed_over = None;
        for number in 2_u32.. {
            if !disk::exists(&path) {
                break;
            }
            // One that cannot be opened just now is not damaged, and must not be passed over.
            match decode(&disk::read(&path)?) {
                Ok(content) => return Ok(Found { path, content, passed_over }),
                Err(why) => passed_over = passed_over.or(Some(why)),
            }
            path = self.home.join(format!("{}.{number}.ron", self.name));
        }
        Ok(Found { path, content: T::default(), passed_over })
    }
}
