//! What the game asks of the machine. No other layer touches files, threads or the clock, or knows the target.
//!
//! `desktop` and `browser` offer the same names, and the rest of this layer is built on whichever is `target`.

#[cfg(browser)]
mod browser;
#[cfg(not(browser))]
mod desktop;

mod ambient;
mod calendar;
mod clipboard;
mod drafts;
mod engine;
mod files;
mod frame;
mod jobs;
mod layout;
mod pace;
mod packs;
mod page;
mod progress;
mod settings;
mod sound;
mod storage;

use bevy::prelude::*;

#[cfg(browser)]
use browser as target;
#[cfg(not(browser))]
use desktop as target;

pub use ambient::Ambient;
pub use calendar::Today;
pub use clipboard::{Clipboard, Pasted};
pub use drafts::Backup;
pub use files::{
    Files, FilesChanged, Found, ListFolder, OnDisk, OpenedPack, ReadHeadings, ReadPack, ReadTransfer, WritePicture,
    WriteTransfer,
};
pub use frame::{FrameSystems, Trouble};
pub use jobs::{Job, Jobs, Meter, Work};
pub use layout::Layout;
pub use pace::Pace;
pub use packs::{ChangePack, Changed, PackChange};
pub use page::{Control, Device, FromPage, Page};
pub use progress::{Progress, Slot};
pub use settings::{Amount, Settings, Switch};
pub use sound::{Atmosphere, Sound};
pub use storage::{Kept, Storage};
pub use target::{Watcher, fresh_seed, run};
#[cfg(test)]
pub use {clipboard::Exchange, engine::headless};

/// It needs a [`Storage`], which outlives the app so that the last writes can be waited for.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((frame::plugin, pace::plugin, storage::plugin, settings::plugin, progress::plugin));
    app.add_plugins((files::plugin, clipboard::plugin, calendar::plugin, ambient::plugin, sound::plugin));
    app.add_plugins((page::plugin, layout::plugin, target::plugin));
}
