//! Which screen, dialog and mode the game is in, and the events that ask to change them.

mod dialog;
mod errand;
mod intent;
mod notice;
mod requests;
mod screen;

use bevy::prelude::*;

pub use dialog::{CloseDialog, Closing, Dialog, DialogsChanged, KeyPage, OpenDialog, SwapDialog, ask};
pub use errand::Errand;
pub use intent::{Intent, Perform};
pub use notice::{Activity, Notice, Remark, Tone};
pub use requests::{
    AskToLeave, BackToEditor, CarryProgress, ChooseFile, CopyResult, Depart, Go, Launch, NextLevel, Paste,
    PastedOnScreen, Replaced, SaveTo, SetAside, Share, Sharing, Showing, Shown, StartPlay, StartWatch, WatchMoves,
};
pub use screen::{Mode, Route, Screen, Transitions};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((screen::plugin, dialog::plugin, notice::plugin, intent::plugin, errand::plugin, requests::plugin));
}
