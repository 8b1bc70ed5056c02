//! How one of the two stands and looks.

use std::fmt::Write;

use super::recipe::Recipe;
use crate::level::{Direction, Person};
use crate::rules::Outcome;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mood {
    #[default]
    Calm,
    Glad,
    /// On the stripes, with a way off them.
    Nervous,
    Afraid,
}

impl Mood {
    /// How an outcome leaves someone.
    pub fn of(outcome: Outcome, person: Person) -> Self {
        match outcome {
            Outcome::Met => Self::Glad,
            Outcome::Caught(caught) if caught[person] => Self::Afraid,
            _ => Self::Calm,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    pub mood: Mood,
    /// Down is towards the player.
    pub facing: Direction,
    /// Where the eyes are turned: across and down, each from -1 to 1.
    pub gaze: [i8; 2],
    pub is_blinking: bool,
    /// Which foot is forward: -1, 1, or 0 for neither.
    pub stride: i8,
}

impl Pose {
    pub const fn standing(mood: Mood) -> Self {
        Self { mood, facing: Direction::Down, gaze: [0, 0], is_blinking: false, stride: 0 }
    }

    pub(super) fn recipe(self, person: Person) -> Recipe {
        let who = match person {
            Person::M => "m",
            Person::G => "g",
        };
        let mood = match self.mood {
            Mood::Calm => "calm",
            Mood::Glad => "glad",
            Mood::Nervous => "nervous",
            Mood::Afraid => "afraid",
        };
        let view: &[&str] = match self.facing {
            Direction::Down => &["face", "front"],
            Direction::Left | Direction::Right => &["face", "side"],
            Direction::Up => &["back"],
        };
        let mut recipe = Recipe::of_art("people", &[who, mood, if self.is_blinking { "blink" } else { "open" }]);
        recipe.parts.extend(view);

        // The side view is drawn facing right, and mirrored for the left.
        let mirror = if self.facing == Direction::Left { -1.0 } else { 1.0 };
        let [across, down] = self.gaze.map(f32::from);
        let across = if view.contains(&"side") { 8.0 } else { 3.5 * across };
        let stride = f32::from(self.stride);
        for (class, transform) in [
            ("figure", format!("translate(50,0) scale({mirror},1) translate(-50,0)")),
            ("features", format!("translate({across},{})", 2.0 * down)),
            ("left-foot", format!("translate({},{})", 2.0 * stride, -4.0 * stride.max(0.0))),
            ("right-foot", format!("translate({},{})", -2.0 * stride, 4.0 * stride.min(0.0))),
            ("lantern", format!("rotate({},77,70)", 14.0 * stride)),
        ] {
            let _ = write!(recipe.style, " .{class}{{transform:{transform}}}");
        }
        recipe
    }
}
