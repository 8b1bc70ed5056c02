//! How the two stand, walk, breathe and look at each other.

use bevy::prelude::*;

use super::Walker;
use crate::app::game::board::{Camera, Figure};
use crate::app::platform::Ambient;
use crate::level::Person;
use crate::look::{Art, Mood, Pose};

/// How long a blink lasts, in seconds.
const BLINK: f32 = 0.16;

/// `walkers` are those of M and G. Whoever `is_active` has the brighter lantern.
pub(super) fn figure(
    person: Person,
    walkers: [&Walker; 2],
    mood: Mood,
    is_active: bool,
    ambient: &Ambient,
    camera: &Camera,
) -> Figure {
    let walker = walkers[person];
    // The two are never in step.
    let (breath, between_blinks) = match person {
        Person::M => (2.6, 3.7),
        Person::G => (3.1, 4.6),
    };
    let towards_other = camera.turn(walkers[person.other()].place() - walker.place()).normalize_or_zero();
    let mut pose = Pose {
        gaze: towards_other.to_array().map(|along| (1.3 * along).round() as i8),
        is_blinking: ambient.liveliness == 1.0 && ambient.clock % between_blinks < BLINK,
        ..Pose::standing(mood)
    };
    if let Some(facing) = walker.facing().filter(|_| mood != Mood::Glad && mood != Mood::Afraid) {
        pose = Pose { facing: camera.lie.on_screen(facing), stride: walker.stride(), ..Pose::standing(mood) };
    }
    let trembling = match mood {
        Mood::Calm | Mood::Glad => 0.0,
        Mood::Nervous => 0.006,
        Mood::Afraid => 0.014,
    };
    let stretch = 0.02 * ambient.swing(breath, 0.0);
    let flicker = 0.04 * (ambient.swing(0.31 * breath, 0.0) + ambient.swing(0.13 * breath, 0.3));
    Figure {
        size: 1.1,
        // The feet stay on the ground as the body rises.
        nudge: Vec2::new(trembling * ambient.swing(0.17, 0.0), -0.05 - 0.08 * walker.hop() - 0.43 * stretch),
        stretch: 1.0 + stretch,
        light: if is_active { 1.0 } else { 0.7 } + flicker,
        ..Figure::new(Art::Person(person, pose), walker.place())
    }
}
