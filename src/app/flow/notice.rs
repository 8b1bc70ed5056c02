//! What the game says in passing: a line that stays until the player's next action, and work in the background.

use bevy::prelude::*;

use super::Intent;
use crate::app::platform::Trouble;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notice>().init_resource::<Activity>().add_observer(show_trouble);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
}

/// A sentence for the player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remark {
    pub tone: Tone,
    pub words: String,
}

impl Remark {
    pub fn new(tone: Tone, words: impl Into<String>) -> Self {
        Self { tone, words: words.into() }
    }
}

#[derive(Resource, Default)]
pub struct Notice(Option<Remark>);

impl Notice {
    pub fn tell(&mut self, tone: Tone, words: impl Into<String>) {
        self.0 = Some(Remark::new(tone, words));
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    pub fn remark(&self) -> Option<Remark> {
        self.0.clone()
    }
}

/// How far a job that the player need not wait for has got, and what cancels it.
#[derive(Resource, Default)]
pub struct Activity(pub Option<(String, Intent)>);

fn show_trouble(trouble: On<Trouble>, mut notice: ResMut<Notice>) {
    notice.tell(Tone::Bad, &trouble.0);
}
