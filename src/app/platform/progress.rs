//! What the player has done. A move writes only its own level's record, however many levels have been played.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use jiff::civil::Date;

use super::storage::Outbox;
use super::{Kept, Storage};
use crate::level::Fingerprint;
use crate::store::{Bookmark, Medal, Record, Resume, Run, Shelf, Stored, Streak, Transfer};

pub(super) fn plugin(app: &mut App) {
    let progress = Progress::load(app.world().resource());
    app.insert_resource(progress).add_systems(Last, write_what_failed.run_if(on_message::<AppExit>));
}

/// Where a game's record is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// By map and rules, so renaming or moving a level keeps it.
    Level(Fingerprint),
    /// By date, so that a calendar need not make each day's puzzle.
    Day(Date),
    /// With the Endless run, until its next level.
    Endless,
}

#[derive(Resource)]
pub struct Progress {
    shelf: Kept<Shelf>,
    resume: Kept<Resume>,
    streak: Kept<Streak>,
    /// By fingerprint or by date.
    records: BTreeMap<String, Record>,
    /// For the records that have changes on their way to disk.
    outboxes: BTreeMap<String, Outbox<Record>>,
    storage: Storage,
}

impl Progress {
    fn load(storage: &Storage) -> Self {
        let home = &storage.home.data;
        let mut shelf = Kept::<Shelf>::load(Stored::new(home), storage);
        let mut records = std::mem::take(&mut shelf.value.levels);
        if let Some(sentence) = Record::load_all(home, &mut records) {
            storage.inbox.report(sentence);
        }
        let resume = Kept::load(Stored::new(home), storage);
        let streak = Kept::load(Stored::new(home), storage);
        Self { shelf, resume, streak, records, outboxes: BTreeMap::new(), storage: storage.clone() }
    }

    pub fn record(&self, slot: Slot) -> Option<&Record> {
        match slot {
            Slot::Level(level) => self.records.get(&level.to_string()),
            Slot::Day(date) => self.records.get(&date.to_string()),
            Slot::Endless => self.run().map(|run| &run.record),
        }
    }

    pub fn medal(&self, slot: Slot) -> Option<Medal> {
        Some(self.record(slot)?.best.as_ref()?.medal)
    }

    /// Keeps a game's latest state, and its win if that beats the best so far.
    pub fn note(&mut self, slot: Slot, latest: Record) {
        match slot {
            Slot::Level(level) => self.note_level(level.to_string(), latest),
            Slot::Day(date) => self.note_level(date.to_string(), latest),
            Slot::Endless => {
                let Some(mut run) = self.run().cloned() else { return };
                run.record.absorb(latest);
                self.note_run(run);
            }
        }
    }

    fn note_level(&mut self, key: String, latest: Record) {
        self.outboxes.retain(|_, outbox| !outbox.is_done());
        self.write_records();
        self.change_record(key, move |record| record.absorb(latest.clone()));
    }

    fn change_record(&mut self, key: String, change: impl Fn(&mut Record) + Send + 'static) {
        change(self.records.entry(key.clone()).or_default());
        let file = Record::file(&self.storage.home.data, &key);
        self.outboxes.entry(key).or_insert_with(|| Outbox::new(file, &self.storage)).send(change);
    }

    pub fn to_transfer(&self) -> Transfer {
        Transfer { records: self.records.clone(), streak: self.streak.clone() }
    }

    /// Takes in progress from another machine, and says how many levels have gained by it.
    pub fn merge(&mut self, transfer: Transfer) -> usize {
        let mut gained = 0;
        for (key, other) in transfer.records {
            let own = self.records.get(&key).cloned().unwrap_or_default();
            let mut merged = own.clone();
            merged.merge(other);
            if merged != own {
                gained += 1;
                self.change_record(key, move |record| record.absorb(merged.clone()));
            }
        }
        let days = transfer.streak.on_time;
        if !days.is_subset(&self.streak.on_time) {
            self.streak.change(move |streak| streak.on_time.extend(&days));
        }
        gained
    }

    fn write_records(&self) {
        for outbox in self.outboxes.values() {
            outbox.write();
        }
    }

    /// The last level of a pack that was played.
    pub fn bookmark(&self) -> Option<&Bookmark> {
        self.resume.level.as_ref().or(self.shelf.last.as_ref())
    }

    /// Makes this the level that Continue leads to.
    pub fn note_bookmark(&mut self, bookmark: Bookmark) {
        if self.bookmark() != Some(&bookmark) || self.resume.in_endless {
            self.resume.change(move |resume| {
                resume.level = Some(bookmark.clone());
                resume.in_endless = false;
            });
        }
    }

    pub fn streak(&self) -> &Streak {
        &self.streak
    }

    /// Counts a day's puzzle as won on that day.
    pub fn note_on_time(&mut self, date: Date) {
        if !self.streak.on_time.contains(&date) {
            self.streak.change(move |streak| _ = streak.on_time.insert(date));
        }
    }

    pub fn run(&self) -> Option<&Run> {
        self.resume.endless.as_ref()
    }

    /// Whether Continue leads to the Endless run.
    pub fn is_in_endless(&self) -> bool {
        self.resume.in_endless && self.run().is_some()
    }

    /// Makes this the Endless run, and what Continue leads to.
    pub fn note_run(&mut self, run: Run) {
        self.resume.change(move |resume| {
            resume.endless = Some(run.clone());
            resume.in_endless = true;
        });
    }

    /// The files and folders that stay in the picker.
    pub fn packs(&self) -> &[PathBuf] {
        &self.shelf.packs
    }

    pub fn add_pack(&mut self, path: PathBuf) {
        self.shelf.change(move |shelf| {
            if !shelf.packs.contains(&path) {
                shelf.packs.push(path.clone());
            }
        });
    }

    /// Has two packs change places.
    pub fn swap_packs(&mut self, paths: [PathBuf; 2]) {
        self.shelf.change(move |shelf| {
            if let [Some(one), Some(other)] =
                paths.each_ref().map(|path| shelf.packs.iter().position(|kept| kept == path))
            {
                shelf.packs.swap(one, other);
            }
        });
    }

    pub fn forget_pack(&mut self, path: &Path) {
        let path = path.to_owned();
        self.shelf.change(move |shelf| shelf.packs.retain(|kept| *kept != path));
    }
}

fn write_what_failed(progress: Res<Progress>) {
    progress.write_records();
    progress.resume.outbox.write();
    progress.streak.outbox.write();
    progress.shelf.outbox.write();
}
