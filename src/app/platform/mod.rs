//! What the game asks of the machine. No other layer touches files, threads or the clock, or knows the target.
//!
//! A browser has no file system, no threads in the page and an asynchronous clipboard. So work is plain data
//! that is handed to [`Jobs`], stored values are changed by name, and a paste arrives later as an event.

mod ambient;
mod calendar;
mod clipboard;
mod drafts;
mod files;
mod frame;
#[cfg(has_gamepads)]
mod gamepads;
mod jobs;
#[cfg(target_os = "macos")]
mod mac_menu;
mod pace;
mod progress;
mod settings;
mod sound;

mod storage;
mod watcher;
mod window;

use bevy::prelude::*;

pub use ambient::Ambient;
pub use calendar::Today;
pub use clipboard::{Clipboard, Pasted};
pub use drafts::Backup;
pub use files::{
    Files, Found, ListFolder, OnDisk, OpenedPack, ReadHeadings, ReadPack, ReadTransfer, WritePicture, WriteTransfer,
};
pub use frame::{FrameSystems, Trouble};
pub use jobs::{Job, Jobs, Meter, Work};
pub use pace::Pace;
pub use progress::{Progress, Slot};
pub use settings::{Amount, Settings, Switch};
pub use sound::{Atmosphere, Sound};
pub use storage::{Kept, Storage};
pub use watcher::{FilesChanged, Watcher};
pub use window::run;
#[cfg(test)]
pub use {clipboard::Exchange, window::engine};

/// Whether Cmd does what Ctrl does elsewhere.
pub const USES_CMD: bool = cfg!(target_os = "macos");

/// It needs a [`Storage`], which outlives the app so that the last writes can be waited for.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((frame::plugin, pace::plugin, storage::plugin, settings::plugin, progress::plugin));
    app.add_plugins((
        files::plugin,
        watcher::plugin,
        clipboard::plugin,
        calendar::plugin,
        ambient::plugin,
        sound::plugin,
    ));
    app.add_observer(window::outlive_monitor);
}
