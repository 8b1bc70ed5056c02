//! Files for the levels that came with none: by a paste, a pipe or an argument.

use std::io;
use std::path::PathBuf;

use super::{Home, safe_stem};
use crate::disk::{self, write_atomically};
use crate::level::Pack;

/// Writes the pack's readable levels as a file of codes, unless there is one just like it, and gives its path.
pub fn keep_pasted(home: &Home, pack: &Pack) -> io::Result<PathBuf> {
    let text = pack.to_codes().ok_or_else(|| io::Error::other("it is too large for a share code"))?;
    disk::make_folder(&home.pasted())?;
    let stem = safe_stem(&pack.title);
    let mut path = home.pasted().join(format!("{stem}.txt"));
    for number in 2_u32.. {
        if !disk::exists(&path) {
            write_atomically(&path, |file| file.write_all(text.as_bytes()))?;
            break;
        }
        if disk::read(&path).is_ok_and(|held| held == text.as_bytes()) {
            break;
        }
        path.set_file_name(format!("{stem} {number}.txt"));
    }
    Ok(Pack::lasting_path(&path))
}
