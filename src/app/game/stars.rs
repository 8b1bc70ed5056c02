//! Totals of stars, the record of the level on screen, and the question that comes before anything costs it a star.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Current;
use crate::app::flow::{CloseDialog, Closing, Intent, Mode, OpenDialog, ask};
use crate::app::platform::{Progress, Slot};
use crate::app::ui::{Element, art, row, text, type_style};
use crate::level::PackEntry;
use crate::look::{Art, palette};
use crate::store::Medal;

/// The stars that some levels have earned, and the most that they could.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub earned: usize,
    most: usize,
}

impl Tally {
    pub fn of(entries: &[PackEntry], progress: &Progress) -> Self {
        let levels = || entries.iter().filter_map(|entry| entry.fingerprint);
        let earned = levels().filter_map(|level| progress.medal(Slot::Level(level))).map(Medal::stars).sum();
        Self { earned, most: Medal::Unaided.stars() * levels().count() }
    }

    /// A star and the two numbers, followed by `what` they are of.
    pub fn badge(self, what: &str) -> Element {
        let words = format!("{} of {} {what}", self.earned, self.most);
        let words = text(words.trim_end(), type_style::BODY.coloured(palette::GOLD)).one_line();
        row([art(Art::Star { earned: true }, 18.0), words]).gap(6.0).rigid()
    }
}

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
            Mode::Daily(date) => Some(Slot::Day(*date)),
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
