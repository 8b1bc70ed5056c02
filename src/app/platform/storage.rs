//! Writes progress, settings and drafts in order, behind no other work.

use std::io;

use std::sync::{Arc, Mutex};

use bevy::prelude::*;

use super::Jobs;
use super::frame::{Inbox, lock};
use super::target::Writer;
use crate::store::{Home, Stored, Versioned};

pub(super) fn plugin(app: &mut App) {
    let storage = app.world().resource::<Storage>().clone();
    app.insert_resource(storage.jobs);
}

#[derive(Resource, Clone)]
pub struct Storage {
    pub(super) home: Home,
    pub writer: Writer,
    pub(super) inbox: Inbox,
    pub(super) jobs: Jobs,
}

impl Storage {
    pub fn new(home: Home) -> Self {
        let inbox = Inbox::default();
        Self { home, writer: Writer::start(), jobs: Jobs::new(inbox.clone()), inbox }
    }

    /// Writes `what` after all that was asked for before it, and reports it if that fails.
    pub(super) fn write(&self, what: &'static str, write: impl FnOnce() -> io::Result<()> + Send + 'static) {
        let inbox = self.inbox.clone();
        self.writer.write(move || {
            if let Err(error) = write() {
                inbox.report(format!("Your {what} could not be saved: {error}"));
            }
        });
    }
}

type Change<T> = Box<dyn Fn(&mut T) + Send>;

/// Changes on their way to one file. Each is made to whatever is on disk, where another copy of the game may
/// have made its own.
pub(super) struct Outbox<T> {
    file: Stored<T>,
    unwritten: Arc<Mutex<Vec<Change<T>>>>,
    storage: Storage,
}

impl<T: Versioned + Default + Clone + Send + 'static> Outbox<T> {
    pub fn new(file: Stored<T>, storage: &Storage) -> Self {
        Self { file, unwritten: Arc::default(), storage: storage.clone() }
    }

    pub fn send(&self, change: impl Fn(&mut T) + Send + 'static) {
        lock(&self.unwritten).push(Box::new(change));
        self.write();
    }

    /// Whether all that it was sent is on disk.
    pub fn is_done(&self) -> bool {
        Arc::strong_count(&self.unwritten) == 1 && lock(&self.unwritten).is_empty()
    }

    /// Writes whatever changes have not been written.
    pub fn write(&self) {
        let (file, unwritten) = (self.file.clone(), self.unwritten.clone());
        self.storage.write(T::PART_OF, move || {
            let mut changes = std::mem::take(&mut *lock(&unwritten));
            if changes.is_empty() {
                return Ok(());
            }
            let written = file.update(|value| changes.iter().for_each(|change| change(value)));
            if written.is_err() {
                // They go with the next write, before any that have come since.
                let mut unwritten = lock(&unwritten);
                changes.append(&mut unwritten);
                *unwritten = changes;
            }
            written
        });
    }
}

/// A stored value. A change is made to it at once, and to its file soon after.
#[derive(Resource, Deref)]
pub struct Kept<T: Send + Sync + 'static> {
    #[deref]
    pub(super) value: T,
    pub(super) outbox: Outbox<T>,
}

impl<T: Versioned + Default + Clone + Send + Sync> Kept<T> {
    pub(super) fn load(file: Stored<T>, storage: &Storage) -> Self {
        let (value, passed_over) = file.load();
        if let Some(sentence) = passed_over {
            storage.inbox.report(sentence);
        }
        Self { value, outbox: Outbox::new(file, storage) }
    }

    pub fn change(&mut self, change: impl Fn(&mut T) + Send + 'static) {
        change(&mut self.value);
        self.outbox.send(change);
    }
}
