//! Changes to the author's own packs.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Files, Meter, Work};
use crate::disk;
use crate::level::Pack;
use crate::solver::Cancelled;
use crate::store::{Deleted, LevelChange, new_pack_folder, path_after, write_pack, write_title};

impl Files {
    fn my_packs(&self) -> PathBuf {
        Pack::lasting_path(&self.home.packs())
    }

    /// The packs that have been made in the picker.
    pub fn made_packs(&self) -> Vec<PathBuf> {
        let mut packs = disk::list(&self.my_packs()).unwrap_or_default();
        packs.retain(|pack| disk::is_folder(pack) && !disk::is_hidden(pack));
        packs.sort();
        packs
    }

    pub fn is_made_pack(&self, pack: &Path) -> bool {
        pack.parent() == Some(&self.my_packs())
    }

    /// Whether the picker may rename and move the pack's files.
    pub fn is_own_pack(&self, pack: &Path) -> bool {
        self.is_made_pack(pack) || pack == self.my_levels()
    }

    pub fn path_for_new_level(&self, last: Option<&Path>, pack: &Path) -> PathBuf {
        path_after(last, pack)
    }
}

#[derive(Clone, Debug)]
pub enum PackChange {
    /// Makes a pack of the author's with this one's title, chapters and levels.
    Make(Arc<Pack>),
    Retitle {
        pack: PathBuf,
        title: String,
    },
    Delete(PathBuf),
    Restore(Deleted),
    Level {
        pack: PathBuf,
        file: PathBuf,
        change: LevelChange,
    },
}

/// What a change has left to be done.
pub enum Changed {
    Done,
    /// This pack is new, or has come back.
    Added(PathBuf),
    Deleted(Deleted),
}

pub struct ChangePack(pub PackChange, pub Files);

impl ChangePack {
    fn change(self) -> io::Result<Changed> {
        let (Self(change, files), home) = (&self, &self.1.home);
        Ok(match change {
            PackChange::Make(pack) => {
                let folder = new_pack_folder(&pack.title, home);
                write_pack(pack, &folder)?;
                Changed::Added(Pack::lasting_path(&folder))
            }
            PackChange::Retitle { pack, title } => write_title(pack, title).map(|()| Changed::Done)?,
            PackChange::Delete(pack) => Changed::Deleted(Deleted::delete(pack, home)?),
            PackChange::Restore(deleted) => {
                let path = deleted.restore()?;
                if files.is_made_pack(&path) { Changed::Added(path) } else { Changed::Done }
            }
            PackChange::Level { pack, file, change } => {
                change.clone().apply(file, pack, home)?.map_or(Changed::Done, Changed::Deleted)
            }
        })
    }
}

impl Work for ChangePack {
    type Answer = io::Result<Changed>;
    const NAME: &str = "Changing the pack";
    const MUST_FINISH: bool = true;

    fn run(self, _: &Meter) -> Result<Self::Answer, Cancelled> {
        Ok(self.change())
    }
}
