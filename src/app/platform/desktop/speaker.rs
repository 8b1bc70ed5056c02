//! The thread that plays the mixer. It holds the device only while there is something to hear, and otherwise sleeps.

use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use bevy::prelude::*;

use super::output;
use crate::app::platform::frame::lock;
use crate::app::platform::sound::Mixer;

/// How long it waits before it looks for a missing device again.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Resource)]
pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    wake: mpsc::SyncSender<()>,
}

impl Speaker {
    pub fn start() -> Self {
        let mixer = Arc::new(Mutex::new(Mixer::new()));
        let (wake, wakings) = mpsc::sync_channel(1);
        let played = mixer.clone();
        // With no thread the game is silent, as it is with no device.
        let _ = std::thread::Builder::new().spawn(move || {
            for () in wakings {
                if !lock(&played).is_finished() && output::play_until_finished(&played).is_err() {
                    std::thread::sleep(PATIENCE);
                    lock(&played).give_up();
                }
            }
        });
        Self { mixer, wake }
    }

    pub fn tell(&self, change: impl FnOnce(&mut Mixer)) {
        let mut mixer = lock(&self.mixer);
        change(&mut mixer);
        if !mixer.is_finished() {
            // It fails if the thread has been woken already.
            let _ = self.wake.try_send(());
        }
    }
}
