//! Gamepads do not wake a sleeping window, so a second listener waits for them.

use std::time::Duration;

use crate::app::platform::frame::Inbox;

pub(super) fn listen(inbox: Inbox) {
    std::thread::spawn(move || {
        let Ok(mut pads) = gilrs::GilrsBuilder::new().with_force_feedback(false).build() else { return };
        loop {
            if pads.next_event_blocking(None).is_some() {
                // Bevy's own listener needs a moment to have the event too.
                std::thread::sleep(Duration::from_millis(1));
                inbox.wake();
            }
        }
    });
}
