//! A folder of level files as a pack: which files count, and in what order.

use std::cmp::Ordering;

use std::iter;
use std::path::{Path, PathBuf};

use super::source::{Entries, is_ron_path};
use super::{Entry, Error, Form, Problem, Purpose, Source};
use crate::disk::{self, Listed, is_hidden};

/// A folder that has this file is titled by its first line, and not by its own name.
pub const TITLE_FILE: &str = "title.txt";

/// Natural order, in which 2 comes before 10 and case does not count.
fn by_name(a: &Path, b: &Path) -> Ordering {
    let key = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    alphanumeric_sort::compare_str(key(a), key(b)).then(a.cmp(b))
}

/// Play order within a folder: its own files first, then its subfolders.
pub(super) fn play_order(a: &Listed, b: &Listed) -> Ordering {
    a.is_folder.cmp(&b.is_folder).then_with(|| by_name(&a.path, &b.path))
}

/// A name without a leading number.
pub fn unnumbered(name: &str) -> &str {
    let after_digits = name.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let words = after_digits.trim_start_matches([' ', '-', '_', '.']);
    // In `3D mazes` the digit is part of a word.
    let is_numbered = after_digits.len() < name.len() && words.len() < after_digits.len() && !words.is_empty();
    if is_numbered { words } else { name }
}

/// The title that a subfolder's path within its pack gives it.
pub(super) fn chapter_title(folder: &Path) -> String {
    folder.iter().map(|name| unnumbered(&name.to_string_lossy()).to_owned()).collect::<Vec<_>>().join(" / ")
}

/// The title in a folder's [`TITLE_FILE`].
pub fn own_title(folder: &Path) -> Option<String> {
    let file = Some(folder.join(TITLE_FILE)).filter(|file| disk::is_file(file))?;
    Some(Source::Path(file).text().ok()?.lines().next().unwrap_or_default().trim().into())
}

/// Whether a level's file is named as `09-belfry.optional.ron` is.
pub(super) fn is_optional(file: &Path) -> bool {
    file.with_extension("").extension().is_some_and(|mark| mark.eq_ignore_ascii_case("optional"))
}

/// A folder's subfolders, and then its files with one of these extensions.
pub fn list(folder: &Path, extensions: &[&str]) -> std::io::Result<Vec<Listed>> {
    let is_wanted = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        disk::is_file(path) && extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    let paths = disk::list(folder)?.into_iter().filter(|path| !is_hidden(path));
    let mut found: Vec<_> = paths.map(Listed::of).filter(|found| found.is_folder || is_wanted(&found.path)).collect();
    found.sort_by(|a, b| b.is_folder.cmp(&a.is_folder).then_with(|| by_name(&a.path, &b.path)));
    Ok(found)
}

pub(super) fn entries(folder: &Path, purpose: Purpose) -> Entries {
    // Reading a broken link or a closed folder gives its error a place in the pack.
    let mut files = disk::walk(folder, play_order).filter(|path| is_ron_path(path) || disk::is_folder(path)).peekable();
    if files.peek().is_none() {
        let error = Error::new(&folder.display().to_string(), why_empty(folder));
        return Box::new(iter::once(Entry::new(Form::Ron, Err(error))));
    }
    let (root, title) = (folder.to_owned(), own_title(folder));
    Box::new(files.map(move |file| {
        let level = Source::Path(file.clone()).ron_level(purpose);
        let within = file.parent().and_then(|parent| parent.strip_prefix(&root).ok());
        let subfolder = within.filter(|within| !within.is_empty());
        let chapter = subfolder.map(|within| own_title(&root.join(within)).unwrap_or_else(|| chapter_title(within)));
        let chapter = chapter.unwrap_or_default();
        Entry {
            chapter,
            is_optional: is_optional(&file),
            pack_title: title.clone(),
            file: Some(file),
            ..Entry::new(Form::Ron, level)
        }
    }))
}

fn why_empty(folder: &Path) -> Problem {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let is_misnamed = |path: &PathBuf| is_ron_path(&path.with_extension(""));
    if let Some(file) = disk::walk(folder, play_order).find(is_misnamed) {
        let extension = file.extension().unwrap_or_default().display();
        return Problem::new(
            format!("this folder has no levels: `{}` ends in `.{extension}`, not `.ron`", name(&file)),
            format!("remove `.{extension}` from the names; your file manager may be hiding it"),
        );
    }
    let help = match disk::walk(folder, play_order).next() {
        Some(file) => {
            format!("a pack is a folder of `.ron` files; open any other, such as `{}`, by itself", name(&file))
        }
        None => "a pack is a folder of `.ron` files".into(),
    };
    Problem::new("this folder has no levels", help)
}
