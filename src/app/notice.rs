//! The one-line message that stays until the player's next action.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notice>();
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
}

#[derive(Resource, Default)]
pub struct Notice(pub Option<(Tone, String)>);

pub fn tell(world: &mut World, tone: Tone, text: impl Into<String>) {
    world.resource_mut::<Notice>().0 = Some((tone, text.into()));
}
