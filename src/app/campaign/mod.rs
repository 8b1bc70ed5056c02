//! What frames the campaign's levels: a card at each chapter's start and end, and the sunrise.

mod cards;
mod ending;
mod story;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((cards::plugin, ending::plugin));
}
