//! Which of a file's rows each row of a draft is, so that a save keeps comments beside theirs.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// For each row, its number in the file, unless it is new. Those numbers rise, and a row past the end is new.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RowOrigins(Vec<Option<usize>>);

impl RowOrigins {
    /// For a map of `height` rows that has had this many added at its top, or removed.
    pub fn shifted(height: usize, added_above: isize) -> Self {
        Self((0..height).map(|row| row.checked_add_signed(-added_above)).collect())
    }

    pub fn insert(&mut self, at: usize, count: usize) {
        let at = at.min(self.0.len());
        self.0.splice(at..at, vec![None; count]);
    }

    pub fn remove(&mut self, rows: Range<usize>) {
        self.0.drain(rows.start.min(self.0.len())..rows.end.min(self.0.len()));
    }

    /// The origins of `height` rows in a file that has `in_file`. At least one has one, to show where the others go.
    pub(super) fn within(&self, height: usize, in_file: usize) -> Vec<Option<usize>> {
        let origin = |row: usize| self.0.get(row).copied().flatten().filter(|&old| old < in_file);
        let mut origins: Vec<_> = (0..height).map(origin).collect();
        if origins.iter().all(Option::is_none) {
            origins[0] = Some(0);
        }
        origins
    }
}
