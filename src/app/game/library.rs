//! The packs that the player can choose from, and the level that is being played or watched.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use crate::app::platform::{Files, Found, Progress, Slot};
use crate::level::{Error, Fingerprint, Level, Pack, PackEntry, Scenery, builtin, is_ron_path};
use crate::look::Scene;
use crate::rules::Haunting;
use crate::store::Bookmark;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Library { builtin: builtin::packs().into_iter().map(Arc::new).collect(), unfiled: None });
}

/// The packs that have no file.
#[derive(Resource)]
pub struct Library {
    /// The campaign first.
    builtin: Vec<Arc<Pack>>,
    /// The last one that was only piped in to be watched, or that could not be given a file.
    unfiled: Option<Arc<Pack>>,
}

/// A pack in the picker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shelved {
    pub key: String,
    pub title: String,
}

/// What a pack is known by: its path, or the title of one that has none.
pub fn key_of(pack: &Pack) -> String {
    match &pack.path {
        Some(path) => path.to_string_lossy().into(),
        None => pack.title.clone(),
    }
}

impl Library {
    pub fn campaign(&self) -> &Arc<Pack> {
        &self.builtin[0]
    }

    pub fn is_campaign(&self, pack: &Arc<Pack>) -> bool {
        Arc::ptr_eq(pack, self.campaign())
    }

    /// The pack and the place that a bookmark leads to now, unless its pack has to be read.
    pub fn find(&self, bookmark: &Bookmark) -> Option<(&Arc<Pack>, usize)> {
        let Some(name) = bookmark.built_in_name() else { return Some((self.held(&bookmark.pack)?, bookmark.level)) };
        let has_name = |entry: &PackEntry| entry.level.as_ref().is_ok_and(|level| level.about.name == name);
        self.builtin.iter().find_map(|pack| Some((pack, pack.entries.iter().position(has_name)?)))
    }

    /// The demonstration, and then each built-in level that has been won.
    pub fn wins(&self, progress: &Progress) -> Pack {
        let mut wins = Pack::of(Arc::new(builtin::demonstration()), None);
        let is_won = |entry: &&PackEntry| entry.fingerprint.is_some_and(|it| progress.medal(Slot::Level(it)).is_some());
        wins.entries.extend(self.builtin.iter().flat_map(|pack| &pack.entries).filter(is_won).cloned());
        wins
    }

    /// The pack with this key, unless it has to be read.
    pub fn held(&self, key: &str) -> Option<&Arc<Pack>> {
        self.builtin.iter().chain(&self.unfiled).find(|pack| key_of(pack) == key)
    }

    /// Every pack in the picker. One that has a file is titled by that.
    pub fn shelves(&self, progress: &Progress, files: &Files) -> Vec<Shelved> {
        let held = self.builtin.iter().chain(&self.unfiled);
        let held = held.map(|pack| Shelved { key: key_of(pack), title: pack.title.clone() });
        let own = Some(files.my_levels()).filter(|folder| files.look_at(folder) == Found::Folder);
        let mut unlisted = files.made_packs();
        unlisted.retain(|pack| !progress.packs().contains(pack));
        let filed = own.iter().chain(progress.packs()).chain(&unlisted).map(|path| Shelved {
            key: path.to_string_lossy().into(),
            title: path.file_name().unwrap_or_default().to_string_lossy().into(),
        });
        held.chain(filed).collect()
    }

    /// Keeps a pack in the picker.
    pub fn shelve(&mut self, mut pack: Pack, progress: &mut Progress, files: &Files) -> Arc<Pack> {
        if let Some(path) = &pack.path {
            Self::remember(path, progress, files);
            return Arc::new(pack);
        }
        if self.builtin.iter().any(|builtin| builtin.title == pack.title) {
            pack.title.push_str(" (yours)");
        }
        self.unfiled.insert(Arc::new(pack)).clone()
    }

    /// Adds a file or a folder to the picker, unless it is already there or inside a folder that is.
    pub fn remember(path: &Path, progress: &mut Progress, files: &Files) {
        let Some(path) = files.lasting_path(path) else { return };
        let covers = |known: &Path| known == path || (is_ron_path(&path) && path.starts_with(known));
        if !covers(&files.my_levels())
            && !files.made_packs().iter().any(|made| *made != path && covers(made))
            && !progress.packs().iter().any(|known| covers(known))
        {
            progress.add_pack(path);
        }
    }

    /// The bookmark for a level of a pack, if that pack can be found again.
    pub fn bookmark(&self, pack: &Arc<Pack>, level: usize) -> Option<Bookmark> {
        let is_builtin = self.builtin.iter().any(|builtin| Arc::ptr_eq(builtin, pack));
        let name = pack.level(level).filter(|_| is_builtin).map(|level| level.about.name.clone());
        (is_builtin || pack.path.is_some()).then(|| Bookmark { pack: key_of(pack), level, name })
    }
}

/// The first level on the main path with no medal, or else the first that can be read.
pub fn first_unwon(pack: &Pack, progress: &Progress) -> Option<usize> {
    let is_unwon = |entry: &PackEntry| {
        !entry.is_optional && entry.fingerprint.is_some_and(|level| progress.medal(Slot::Level(level)).is_none())
    };
    let entries = || pack.entries.iter();
    entries().position(is_unwon).or_else(|| entries().position(|entry| entry.level.is_ok()))
}

/// The level that is played or watched, in its pack.
#[derive(Resource, Clone)]
pub struct Current {
    pub pack: Arc<Pack>,
    pub index: usize,
    pub level: Arc<Level>,
    pub fingerprint: Fingerprint,
    pub haunting: Haunting,
    /// Its board with nothing drawn on it.
    pub scene: Arc<Scene>,
    /// Why its file cannot be read now. The last good level stays on screen.
    pub broken: Option<Error>,
}

impl Current {
    /// The level at `index`, if there is one that could be read. For a large board this is work for a job.
    pub fn new(pack: &Arc<Pack>, index: usize) -> Option<Self> {
        let level = pack.level(index)?.clone();
        Some(Self {
            pack: pack.clone(),
            index,
            fingerprint: pack.entries[index].fingerprint?,
            haunting: Haunting::of(&level),
            scene: Arc::new(Scene::of(&level, pack.entries[index].scenery)),
            level,
            broken: None,
        })
    }

    /// A level that is in no pack, in this scenery unless it names its own.
    pub fn alone(level: Arc<Level>, scenery: Option<Scenery>) -> Self {
        Self::new(&Arc::new(Pack::of(level, scenery)), 0).expect("the pack holds the level")
    }

    /// The file that the editor can save it back into.
    pub fn ron_file(&self) -> Option<&Path> {
        let file = self.pack.entries[self.index].file.as_ref().or(self.pack.path.as_ref())?;
        is_ron_path(file).then_some(file)
    }

    /// The chapter's number from 1 and its title, if the level is in one.
    pub fn chapter(&self) -> Option<(usize, &str)> {
        let entry = &self.pack.entries[self.index];
        Some((entry.chapter_number?, &entry.chapter))
    }
}
