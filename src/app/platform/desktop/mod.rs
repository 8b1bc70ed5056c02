//! What is particular to Linux, macOS and Windows.

#[cfg(windows)]
mod console;
#[cfg(has_gamepads)]
mod gamepads;
mod graphics;
mod layout;
#[cfg(target_os = "macos")]
mod mac_menu;
#[cfg_attr(any(target_os = "macos", target_os = "windows"), path = "output_rodio.rs")]
#[cfg_attr(not(any(target_os = "macos", target_os = "windows")), path = "output_pulse.rs")]
mod output;
mod placement;
mod speaker;
mod threads;
mod watcher;
mod window;

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use bevy::winit::UpdateMode;
use jiff::ZonedDateTime;
use jiff::civil::Date;

#[cfg(not(test))]
pub use bevy::clipboard::Clipboard;
pub use graphics::graphics;
pub use speaker::Speaker;
pub use threads::{Runner, Writer};
pub use watcher::Watcher;
pub use window::run;

use super::Device;
pub use crate::generate::fresh_seed;

pub fn plugin(app: &mut App) {
    app.add_plugins(watcher::plugin).add_observer(window::outlive_monitor);
}

pub fn device() -> Device {
    Device {
        is_page: false,
        is_handheld: false,
        uses_cmd: cfg!(target_os = "macos"),
        site: option_env!("NIGHTMAZE_SITE").filter(|site| !site.is_empty()).map(String::from),
        has_share_sheet: false,
    }
}

pub fn today() -> Date {
    ZonedDateTime::now().date()
}

/// How frames run while anything moves. A hidden window gets no vertical sync, so the rate is bounded here too.
pub fn busy_mode() -> UpdateMode {
    UpdateMode::reactive_low_power(Duration::from_secs(1) / 240)
}

pub fn user_folder() -> Option<PathBuf> {
    directories::UserDirs::new().map(|user| user.home_dir().to_owned())
}

pub fn working_folder() -> PathBuf {
    std::env::current_dir().unwrap_or_default()
}

/// A level that is saved here is already a file of the player's.
pub fn hand_over(_: &Path) {}

/// A thread shares its job's meter, so it has nothing to pass on.
pub fn pass_on_progress(_: usize, _: usize) {}
