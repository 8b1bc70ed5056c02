//! Goes through a folder and all that is under it.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Listed, exists, is_file, is_hidden, list, real_path};

/// Every file under a folder, with any broken link and any folder that cannot be read, each at its place in the
/// `order`. However folders link to each other, each real one is entered once.
pub fn walk(root: &Path, order: fn(&Listed, &Listed) -> Ordering) -> impl Iterator<Item = PathBuf> + Send + use<> {
    let real_root = real_path(root).unwrap_or_else(|_| root.into());
    let mut entered = HashSet::new();
    let mut is_new = move |folder: &Path| {
        let Ok(real) = real_path(folder) else { return true };
        // A folder of the pack is read at its own place, under its own name.
        let has_own_place = real.strip_prefix(&real_root).is_ok_and(|within| !within.ancestors().any(is_hidden));
        let is_root = entered.is_empty();
        (is_root || !(folder.is_symlink() && has_own_place)) && entered.insert(real)
    };
    // The last of these comes next.
    let mut waiting = vec![Listed { path: root.into(), is_folder: true }];
    std::iter::from_fn(move || {
        while let Some(Listed { path, is_folder }) = waiting.pop() {
            // A broken link does not exist. A pipe does, and reading it could wait for ever.
            if !is_folder && (is_file(&path) || !exists(&path)) {
                return Some(path);
            }
            if is_folder && is_new(&path) {
                let Ok(paths) = list(&path) else { return Some(path) };
                let mut within: Vec<_> = paths.into_iter().filter(|path| !is_hidden(path)).map(Listed::of).collect();
                within.sort_by(order);
                waiting.extend(within.into_iter().rev());
            }
        }
        None
    })
}
