//! Gamepads do not wake a sleeping window, so a second listener waits for them.

use std::time::Duration;

use crate::app::platform::frame::Inbox;

/// Bevy's own listener may have an event later than this one, so frames go on for a while after the last.
const FRAMES_AFTER: u32 = 12;
const BETWEEN_FRAMES: Duration = Duration::from_millis(16);

pub(super) fn listen(inbox: Inbox) {
    std::thread::spawn(move || {
        let Ok(mut pads) = gilrs::GilrsBuilder::new().with_force_feedback(false).build() else { return };
        let mut frames_left = 0;
        loop {
            if pads.next_event_blocking((frames_left > 0).then_some(BETWEEN_FRAMES)).is_some() {
                frames_left = FRAMES_AFTER;
            }
            if frames_left > 0 {
                frames_left -= 1;
                inbox.wake();
            }
        }
    });
}
