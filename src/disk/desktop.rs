//! The file system.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// The folders for the game's data and for its settings: `$NIGHTMAZE_HOME`, or else the system's own, or else a
/// folder in the working one.
pub fn own_folders() -> [PathBuf; 2] {
    if let Some(home) = std::env::var_os("NIGHTMAZE_HOME").filter(|home| !home.is_empty()) {
        return [home.clone().into(), home.into()];
    }
    match directories::ProjectDirs::from("", "", "nightmaze") {
        Some(folders) => [folders.data_dir().into(), folders.config_dir().into()],
        None => [".nightmaze".into(), ".nightmaze".into()],
    }
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Whether what is there can be read only for now, as a pipe can.
pub fn is_fleeting(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

pub fn length(path: &Path) -> io::Result<u64> {
    Ok(path.metadata()?.len())
}

pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    std::path::absolute(path)
}

/// The path with every link followed. On Windows it is written as people write it, with no `\\?\`.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

pub fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// What is directly in a folder.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect())
}

pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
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

/// No other copy of the game can take the same lock until this is dropped, or its process ends.
#[derive(Debug)]
pub struct Lock {
    _file: File,
}

impl Lock {
    pub fn wait_for(path: &Path) -> io::Result<Self> {
        let file = File::create(path)?;
        file.lock()?;
        Ok(Self { _file: file })
    }

    /// Takes the lock, unless another copy has it.
    pub fn claim(path: &Path) -> io::Result<Option<Self>> {
        let file = File::create(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { _file: file })),
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            Err(fs::TryLockError::Error(error)) => Err(error),
        }
    }
}

/// Moves a file or a folder to where nothing is yet.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    if to.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    fs::rename(from, to)
}

pub fn remove_if_empty(folder: &Path) {
    let _ = fs::remove_dir(folder);
}
