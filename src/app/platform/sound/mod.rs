//! The game's sounds and its ambience. They are made as they are played, from recipes in `assets`.

mod ambience;
mod mixer;
#[cfg(test)]
mod tests;
mod tones;

use bevy::prelude::*;
use serde::Deserialize;

use super::target::Speaker;
use super::{Ambient, Amount, FrameSystems, Kept, Settings};
use crate::level::Scenery;
pub(super) use mixer::Mixer;

/// Samples a second, in one channel.
pub(super) const RATE: u32 = 44_100;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Sound>().init_resource::<Atmosphere>();
}

/// Only a real window is heard.
pub(super) fn window_plugin(app: &mut App) {
    app.insert_resource(Speaker::start()).add_systems(Update, play.in_set(FrameSystems::Show));
}

/// Writing one as a message plays it.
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
    /// The first, the second or the third.
    Star(usize),
    Sunrise,
}

/// What the ambience is to be.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Atmosphere {
    pub scenery: Scenery,
    /// How near the haunting is, from 0 to 1.
    pub tension: f32,
}

fn play(
    mut sounds: MessageReader<Sound>,
    atmosphere: Res<Atmosphere>,
    ambient: Res<Ambient>,
    settings: Res<Kept<Settings>>,
    speaker: Res<Speaker>,
) {
    // The ear hears a square as an even scale.
    let gain = |amount| settings.factor(amount).powi(2);
    speaker.tell(|mixer| {
        mixer.set_ambience(*atmosphere, gain(Amount::Ambience), ambient.seconds_left());
        for &sound in sounds.read() {
            mixer.play(sound, gain(Amount::Volume));
        }
    });
}
