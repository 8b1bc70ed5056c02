//! Files in a browser. A folder is there while a file is in it, and there are three at the top:
//!
//! - `Nightmaze` is the site's local storage. A path is a key, and each byte is one character of its value.
//! - `Opened` holds what the player has last picked or dropped, until the page is left.
//! - What is written to `Downloads` is handed to the browser.

mod lock;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use web_sys::Storage;

pub use lock::Lock;

const OWN: &str = "Nightmaze";
const OPENED: &str = "Opened";
pub const DOWNLOADS: &str = "Downloads";

/// A file's name and its bytes.
pub type Named = (String, Vec<u8>);

thread_local! {
    static OPENED_FILES: RefCell<BTreeMap<PathBuf, Arc<[u8]>>> = RefCell::default();
    static DOWNLOADED: RefCell<Vec<Named>> = RefCell::default();
}

/// Takes in local files, and gives the path of the only one or else of their folder.
pub fn take_in(files: Vec<Named>) -> PathBuf {
    let path_of = |name: &str| Path::new(OPENED).join(name);
    let path = if let [(name, _)] = &files[..] { path_of(name) } else { OPENED.into() };
    OPENED_FILES.set(files.into_iter().map(|(name, bytes)| (path_of(&name), bytes.into())).collect());
    path
}

/// What has been written to [`DOWNLOADS`] since this was last asked.
pub fn take_downloads() -> Vec<Named> {
    DOWNLOADED.take()
}

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    storage.ok_or_else(|| io::Error::other("this browser does not let the game store anything"))
}

fn stored(path: &Path) -> Option<String> {
    storage().ok()?.get_item(path.to_str()?).ok()?
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = OPENED_FILES.with_borrow(|opened| opened.keys().cloned().collect());
    if let Ok(storage) = storage() {
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        files.extend(keys.map(PathBuf::from));
    }
    files.retain(|file| file != folder && file.starts_with(folder));
    files
}

pub fn own_folders() -> [PathBuf; 2] {
    [OWN.into(), OWN.into()]
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    OPENED_FILES.with_borrow(|opened| opened.contains_key(path)) || stored(path).is_some()
}

pub fn is_folder(path: &Path) -> bool {
    !files_under(path).is_empty()
}

pub fn is_fleeting(path: &Path) -> bool {
    path.starts_with(OPENED)
}

pub fn length(path: &Path) -> io::Result<u64> {
    Ok(open(path)?.into_inner().len() as u64)
}

pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    Ok(path.components().collect())
}

pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    absolute(path)
}

pub fn open(path: &Path) -> io::Result<Cursor<Arc<[u8]>>> {
    let opened = OPENED_FILES.with_borrow(|opened| opened.get(path).cloned());
    let bytes = opened.or_else(|| Some(stored(path)?.chars().map(|letter| letter as u8).collect()));
    bytes.map(Cursor::new).ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "it is not there"))
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let child = |file: PathBuf| file.ancestors().find(|above| above.parent() == Some(folder)).map(Path::to_owned);
    let children: BTreeSet<_> = files_under(folder).into_iter().filter_map(child).collect();
    Ok(children.into_iter().collect())
}

pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn remove(path: &Path) -> io::Result<()> {
    storage()?.remove_item(&path.to_string_lossy()).map_err(|_| io::Error::other("the browser refuses"))
}

pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    if let Ok(name) = path.strip_prefix(DOWNLOADS) {
        DOWNLOADED.with_borrow_mut(|downloaded| downloaded.push((name.to_string_lossy().into(), bytes)));
        return Ok(());
    }
    if !path.starts_with(OWN) || path.components().any(|part| part == Component::ParentDir) {
        return Err(io::Error::other("it is outside the game’s storage"));
    }
    let value: String = bytes.into_iter().map(char::from).collect();
    let written = storage()?.set_item(&absolute(path)?.to_string_lossy(), &value);
    written.map_err(|_| io::Error::other("the browser’s storage is full"))
}

/// Each file is written before it is removed, so a full store loses none.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    if exists(to) {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    for child in list(from)? {
        rename(&child, &to.join(child.file_name().unwrap_or_default()))?;
    }
    if is_file(from) {
        let bytes = super::read(from)?;
        write_atomically(to, |file| file.write_all(&bytes))?;
        remove(from)?;
    }
    Ok(())
}

pub fn remove_if_empty(_: &Path) {}
