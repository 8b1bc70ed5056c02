//! Short sounds for what happens in a game.

#[cfg(has_sound)]
mod speaker;

use bevy::prelude::*;
use serde::Deserialize;

use super::FrameSystems;
use super::sim::Happening;
use crate::level::Person;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Sound>().add_systems(Update, choose_sounds.in_set(FrameSystems::Follow));
    #[cfg(has_sound)]
    if app.is_plugin_added::<bevy::audio::AudioPlugin>() {
        app.add_plugins(speaker::plugin);
    }
}

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Sound {
    MStep,
    GStep,
    Bump,
    Spread,
    DoorOpens,
    DoorShuts,
    Win,
    Loss,
}

fn choose_sounds(mut happenings: MessageReader<Happening>, mut sounds: MessageWriter<Sound>) {
    sounds.write_batch(happenings.read().filter_map(|happening| match happening {
        Happening::Stepped(Person::M) => Some(Sound::MStep),
        Happening::Stepped(Person::G) => Some(Sound::GStep),
        Happening::Blocked(..) => Some(Sound::Bump),
        Happening::Spread => Some(Sound::Spread),
        Happening::Met { .. } => Some(Sound::Win),
        Happening::Caught => Some(Sound::Loss),
        Happening::TurnHasBegun | Happening::HeldBack => None,
    }));
}
