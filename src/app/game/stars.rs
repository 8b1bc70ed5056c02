//! The record of the level on screen, and the question that comes before anything costs it a star.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Current;
use crate::app::flow::{CloseDialog, Closing, Intent, Mode, OpenDialog, ask};
use crate::app::platform::{Progress, Slot};
use crate::store::Medal;

#[derive(SystemParam)]
pub struct Records<'w> {
    pub progress: ResMut<'w, Progress>,
    pub current: Res<'w, Current>,
    pub mode: Res<'w, State<Mode>>,
}

impl Records<'_> {
    /// Where the level's record is kept. A test of a draft has none.
    pub fn slot(&self) -> Option<Slot> {
        match self.mode.get() {
            Mode::Pack => Some(Slot::Level(self.current.fingerprint)),
            Mode::Endless => Some(Slot::Endless),
            Mode::Draft => None,
        }
    }

    /// Whether the level's third star has yet to be earned.
    pub fn lacks_third_star(&self) -> bool {
        self.slot().is_some_and(|slot| self.progress.medal(slot) != Some(Medal::Unaided))
    }
}

/// Asks before `deed`, which starts a sentence. The answer `yes` triggers `then`.
pub fn ask_about_star(deed: &str, yes: &'static str, then: impl Into<Intent>) -> OpenDialog {
    let text = format!(
        "{deed} costs this game its third star. You can still earn it by winning, and then playing the level again."
    );
    ask("Give up the third star?", text, vec![(yes, Closing::then(then)), ("Keep trying", CloseDialog.into())])
}
