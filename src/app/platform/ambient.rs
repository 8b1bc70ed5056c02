//! The clock of what moves and sounds by itself. It runs only while someone is there.

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowOccluded};

use super::{FrameSystems, Kept, Pace, Settings};

/// All is at rest this many seconds after the last input.
const RESTS_AFTER: f32 = 15.0;
/// How long motion takes to begin, and to end.
const EASING: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ambient>().add_systems(Update, advance.in_set(FrameSystems::Solve));
}

#[derive(Resource, Default)]
pub struct Ambient {
    /// Seconds of motion so far.
    pub clock: f32,
    /// How much motion there is, from 0 to 1.
    pub liveliness: f32,
    /// Seconds since the last input.
    pub(super) idle: f32,
    is_hidden: bool,
    is_unfocused: bool,
}

impl Ambient {
    /// Notes that someone is there.
    pub fn stir(&mut self) {
        self.idle = 0.0;
    }

    /// How long it is until the window rests, if nothing stirs it.
    pub fn seconds_left(&self) -> f32 {
        if self.is_hidden || self.is_unfocused { 0.0 } else { (RESTS_AFTER - self.idle).max(0.0) }
    }

    /// A swing from -1 to 1 and back that takes `period` seconds, and dies away at rest.
    pub fn swing(&self, period: f32, phase: f32) -> f32 {
        self.liveliness * ((self.clock / period + phase) * std::f32::consts::TAU).sin()
    }
}

fn advance(
    time: Res<Time>,
    settings: Res<Kept<Settings>>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut ambient: ResMut<Ambient>,
    mut pace: ResMut<Pace>,
) {
    if let Some(last) = occlusions.read().last() {
        ambient.is_hidden = last.occluded;
    }
    if ambient.is_unfocused && window.focused {
        ambient.stir();
    }
    ambient.is_unfocused = !window.focused;
    ambient.idle += time.delta_secs();

    let most = if settings.reduced_motion { 0.0 } else { (ambient.seconds_left() / EASING).min(1.0) };
    ambient.liveliness = (ambient.liveliness + time.delta_secs() / EASING).min(most);
    ambient.clock += time.delta_secs() * ambient.liveliness;
    pace.is_drifting = most > 0.0;
}
