//! An editor's copy of its unsaved work, which outlives a kill.

use std::sync::Arc;

use super::Storage;
use crate::store::{Document, DraftSlot};

#[derive(Clone, Default)]
pub struct Backup {
    slot: Option<Arc<DraftSlot>>,
}

impl Backup {
    /// The backup of an editor that was killed, with its work.
    pub fn abandoned(storage: &Storage) -> Option<(Self, Document)> {
        let (slot, recovery) = DraftSlot::abandoned(&storage.home)?;
        Some((Self { slot: Some(Arc::new(slot)) }, Document::recover(recovery).ok()?))
    }

    pub fn keep(&mut self, document: Document, storage: &Storage) {
        let slot = match self.slot.clone().map_or_else(|| DraftSlot::free(&storage.home).map(Arc::new), Ok) {
            Ok(slot) => slot,
            Err(error) => return storage.write("draft", || Err(error)),
        };
        self.slot = Some(slot.clone());
        storage.write("draft", move || slot.keep(&document.recovery()));
    }

    pub fn clear(&mut self, storage: &Storage) {
        if let Some(slot) = self.slot.take() {
            storage.write("draft", move || slot.clear());
        }
    }
}
