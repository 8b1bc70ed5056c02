//! A versioned RON file that several copies of the game can share.

use std::fs::{self, File};
use std::io;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::level::Source;

/// What a stored file holds.
pub trait Versioned: Serialize + DeserializeOwned {
    /// The file's name without `.ron`.
    const NAME: &str;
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

pub(super) fn read<T: Versioned>(path: &Path) -> Result<T, Unusable> {
    let text = Source::Path(path.into()).text().map_err(|_| Unusable::Damaged)?;
    match ron::from_str::<Envelope<T>>(&text) {
        Ok(file) if file.version <= T::VERSION => Ok(file.content),
        _ => match ron::from_str::<Envelope<serde::de::IgnoredAny>>(&text) {
            Ok(file) if file.version > T::VERSION => Err(Unusable::Newer),
            _ => Err(Unusable::Damaged),
        },
    }
}

pub(super) fn write<T: Versioned>(path: &Path, content: &T) -> io::Result<()> {
    let style = ron::ser::PrettyConfig::new().depth_limit(3);
    let text =
        ron::ser::to_string_pretty(&Envelope { version: T::VERSION, content }, style).map_err(io::Error::other)?;
    super::write_atomically(path, |file| writeln!(file, "{text}"))
}

/// The file of a `T` in some folder.
///
/// A damaged or newer file is left alone, and the next free name (`progress.2.ron`) is used instead.
#[derive(Clone, Debug)]
pub struct Stored<T> {
    folder: PathBuf,
    content: PhantomData<T>,
}

impl<T: Versioned + Default> Stored<T> {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), content: PhantomData }
    }

    /// The content, and a sentence about any file that had to be passed over.
    pub fn load(&self) -> (T, Option<String>) {
        let (path, content, passed) = match self.find() {
            Ok(found) => found,
            Err(error) => return (T::default(), Some(format!("{}.ron cannot be read: {error}", T::NAME))),
        };
        let name = path.file_name().unwrap_or_default().display();
        (content, passed.map(|why| format!("{}.ron {why}, so it is left alone and {name} is used.", T::NAME)))
    }

    /// Changes what is on disk now, which may include another copy's changes.
    pub fn update(&self, change: impl FnOnce(&mut T)) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.folder.join(format!(".{}.lock", T::NAME)))?;
        lock.lock()?;
        self.remove_leftovers();
        let (path, mut content, _) = self.find()?;
        change(&mut content);
        write(&path, &content)
    }

    /// Removes the temporary files of writes that were killed. The lock shows that none is under way.
    fn remove_leftovers(&self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(&format!(".{}.ron.", T::NAME)) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    fn find(&self) -> io::Result<(PathBuf, T, Option<Unusable>)> {
        let (mut path, mut passed) = (self.folder.join(format!("{}.ron", T::NAME)), None);
        for number in 2_u32.. {
            if !path.exists() {
                break;
            }
            // One that cannot be opened just now is not damaged, and must not be passed over.
            File::open(&path)?;
            match read(&path) {
                Ok(content) => return Ok((path, content, passed)),
                Err(why) => passed = passed.or(Some(why)),
            }
            path.set_file_name(format!("{}.{number}.ron", T::NAME));
        }
        Ok((path, T::default(), passed))
    }
}
