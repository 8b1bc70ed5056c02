//! Which sound goes with what happens in a game.

use bevy::prelude::*;

use super::sim::Happening;
use crate::app::platform::{FrameSystems, Sound};
use crate::level::Person;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, choose_sounds.in_set(FrameSystems::Follow));
}

fn choose_sounds(mut happenings: MessageReader<Happening>, mut sounds: MessageWriter<Sound>) {
    sounds.write_batch(happenings.read().filter_map(|happening| match happening {
        Happening::Stepped(Person::M) => Some(Sound::MStep),
        Happening::Stepped(Person::G) => Some(Sound::GStep),
        Happening::Blocked(..) => Some(Sound::Bump),
        Happening::Woke => Some(Sound::Waking),
        Happening::Spread => Some(Sound::Spread),
        Happening::Met { .. } => Some(Sound::Win),
        Happening::Caught => Some(Sound::Loss),
        Happening::TurnHasBegun | Happening::HeldBack => None,
    }));
}
