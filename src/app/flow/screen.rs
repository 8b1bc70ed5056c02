//! The screen that is showing, and the mode that says where its level comes from.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use jiff::civil::Date;

use super::Dialog;
use crate::app::platform::Pace;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_state::<Mode>().add_systems(PostUpdate, wake_for_transitions);
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Title,
    Picker,
    Play,
    Watch,
    Editor,
    /// The end of the campaign.
    Ending,
}

impl Screen {
    /// Those on which a game is under way.
    pub const WITH_GAMES: [Self; 3] = [Self::Title, Self::Play, Self::Watch];

    /// Whether it has one that the player acts on.
    pub fn has_board(self) -> bool {
        match self {
            Self::Title | Self::Picker | Self::Ending => false,
            Self::Play | Self::Watch | Self::Editor => true,
        }
    }
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// Levels come from a pack, and progress is kept.
    #[default]
    Pack,
    /// Levels are generated one after another.
    Endless,
    /// The puzzle of this day is open.
    Daily(Date),
    /// The editor is open. Playing or watching is a test of its draft.
    Draft,
}

/// Asks for a screen or a mode. They change before the next fixed tick.
#[derive(SystemParam)]
pub struct Route<'w> {
    screen: ResMut<'w, NextState<Screen>>,
    mode: ResMut<'w, NextState<Mode>>,
}

impl Route<'_> {
    /// Leaves the screen that is showing and enters this one, even if they are the same.
    pub fn show(&mut self, screen: Screen) {
        self.screen.set(screen);
    }

    /// Changes to this mode, unless the game is in it.
    pub fn keep_to(&mut self, mode: Mode) {
        *self.mode = NextState::PendingIfDifferent(mode);
    }

    /// Leaves the present mode and enters this one, even if they are the same.
    pub fn begin(&mut self, mode: Mode) {
        self.mode.set(mode);
    }
}

/// The changes of state that have been asked for.
#[derive(SystemParam)]
pub struct Transitions<'w> {
    screen: Res<'w, NextState<Screen>>,
    dialog: Res<'w, NextState<Dialog>>,
}

impl Transitions<'_> {
    pub fn are_pending(&self) -> bool {
        !matches!((&*self.screen, &*self.dialog), (NextState::Unchanged, NextState::Unchanged))
    }
}

fn wake_for_transitions(transitions: Transitions, mut pace: ResMut<Pace>) {
    pace.keep_awake_if(transitions.are_pending());
}
