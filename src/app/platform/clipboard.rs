//! The clipboard. A paste is asked for, and arrives in a later frame.

use bevy::clipboard::{ClipboardError, ClipboardRead};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{FrameSystems, Pace, Trouble};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Exchange>().add_systems(PreUpdate, deliver.in_set(FrameSystems::Receive));
}

/// The text that was asked for.
#[derive(Event, Clone)]
pub struct Pasted {
    pub text: String,
    /// Whether it is what this game last copied.
    pub is_own: bool,
}

/// What has gone to the clipboard, and what is on its way from it.
#[derive(Resource, Default)]
pub struct Exchange {
    copied: String,
    pub(super) reading: Option<ClipboardRead>,
    /// Tests leave the real clipboard alone.
    #[cfg(test)]
    pub stand_in: String,
}

#[derive(SystemParam)]
pub struct Clipboard<'w> {
    #[cfg(not(test))]
    system: ResMut<'w, super::target::Clipboard>,
    exchange: ResMut<'w, Exchange>,
    pace: ResMut<'w, Pace>,
}

impl Clipboard<'_> {
    pub fn copy(&mut self, text: String) -> Result<(), ClipboardError> {
        #[cfg(not(test))]
        self.system.set_text(text.as_str())?;
        #[cfg(test)]
        self.exchange.stand_in.clone_from(&text);
        self.exchange.copied = text;
        Ok(())
    }

    /// [`Pasted`] follows, or else [`Trouble`].
    pub fn ask_for_text(&mut self) {
        #[cfg(not(test))]
        let reading = self.system.fetch_text();
        #[cfg(test)]
        let reading = ClipboardRead::Ready(Ok(self.exchange.stand_in.clone()));
        self.exchange.reading = Some(reading);
        self.pace.keep_awake();
    }

    pub fn is_reading(&self) -> bool {
        self.exchange.reading.is_some()
    }
}

fn deliver(mut exchange: ResMut<Exchange>, mut pace: ResMut<Pace>, mut commands: Commands) {
    let Some(reading) = &mut exchange.reading else { return };
    pace.keep_awake();
    let Some(result) = reading.poll_result() else { return };
    exchange.reading = None;
    match result {
        Ok(text) if !text.trim().is_empty() => {
            // Windows gives text back with its own line endings.
            let is_own = text.lines().eq(exchange.copied.lines());
            commands.trigger(Pasted { text, is_own });
        }
        Err(ClipboardError::Unknown { description }) => {
            commands.trigger(Trouble(format!("The clipboard could not be read: {description}")))
        }
        _ => commands.trigger(Trouble("There is no text on the clipboard.".into())),
    }
}
