//! The game's sounds. Writing one as a message plays it, in a build that has sound.

use bevy::prelude::*;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Sound>();
    #[cfg(has_sound)]
    if app.is_plugin_added::<bevy::audio::AudioPlugin>() {
        app.add_plugins(super::speaker::plugin);
    }
}

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Sound {
    MStep,
    GStep,
    Bump,
    Spread,
    Waking,
    DoorOpens,
    DoorShuts,
    Win,
    Loss,
}
