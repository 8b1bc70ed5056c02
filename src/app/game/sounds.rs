//! Which sound goes with what happens in a game, and how tense the ambience is.

use bevy::prelude::*;

use super::sim::{Happening, Live};
use crate::app::flow::Screen;
use crate::app::platform::{Atmosphere, FrameSystems, Sound};
use crate::level::Person;
use crate::rules::Outcome;

/// The ambience begins to tighten when the haunting is this many turns from someone.
const TURNS_OF_TENSION: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (choose_sounds, follow_haunting).in_set(FrameSystems::Follow));
}

fn choose_sounds(
    screen: Res<State<Screen>>,
    mut happenings: MessageReader<Happening>,
    mut sounds: MessageWriter<Sound>,
) {
    // The title screen's game is only seen.
    let heard = happenings.read().filter(|_| screen.has_board());
    sounds.write_batch(heard.filter_map(|happening| match happening {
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

fn follow_haunting(screen: Res<State<Screen>>, live: Option<Live>, mut atmosphere: ResMut<Atmosphere>) {
    let turns_left = |live: Live| {
        let position = live.position();
        let first = position.cells.into_iter().filter_map(|cell| live.game.referee().turn_of(position, cell)).min()?;
        Some(first.saturating_sub(position.turn + 1) as f32)
    };
    let under_way = live.filter(|live| screen.has_board() && live.game.outcome == Outcome::Playing);
    atmosphere.tension = under_way.and_then(turns_left).map_or(0.0, |turns| (1.0 - turns / TURNS_OF_TENSION).max(0.0));
}
