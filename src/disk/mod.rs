//! The player's files. Each target has the same functions, over its file system or over a browser's storage.

#[cfg(browser)]
mod browser;
#[cfg(not(browser))]
mod desktop;
mod walk;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[cfg(browser)]
pub use browser::*;
#[cfg(not(browser))]
pub use desktop::*;
pub use walk::walk;

/// A file or a folder in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub path: PathBuf,
    pub is_folder: bool,
}

impl Listed {
    pub fn of(path: PathBuf) -> Self {
        Self { is_folder: is_folder(&path), path }
    }
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}
