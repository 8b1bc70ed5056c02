//! The browser's clipboard. Its own Paste needs no permission, and a button's asks for one.

use std::sync::Arc;

use bevy::clipboard::{ClipboardError, ClipboardRead};
use bevy::platform::sync::Mutex;
use bevy::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::ClipboardEvent;

use super::{controls, news, offers, window};
use crate::app::platform::clipboard::Exchange;
use crate::app::platform::frame::lock;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Clipboard);
    news::listen(&window(), "paste", |event: &ClipboardEvent| {
        if let Some(text) = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok())
            && !controls::is_typing()
        {
            news::queue(|world: &mut World| {
                world.resource_mut::<Exchange>().reading = Some(ClipboardRead::Ready(Ok(text)))
            });
        }
    });
}

/// Bevy's does not say when a copy is refused.
#[derive(Resource)]
pub struct Clipboard;

fn refusal() -> ClipboardError {
    ClipboardError::Unknown { description: "the browser does not allow it".into() }
}

impl Clipboard {
    pub fn set_text(&mut self, text: &str) -> Result<(), ClipboardError> {
        if !offers("clipboard") {
            return Err(refusal());
        }
        let writing = window().navigator().clipboard().write_text(text);
        spawn_local(async move {
            if JsFuture::from(writing).await.is_err() {
                news::report("Nothing was copied: the browser does not allow it.");
            }
        });
        Ok(())
    }

    pub fn fetch_text(&mut self) -> ClipboardRead {
        if !offers("clipboard") {
            return ClipboardRead::Ready(Err(refusal()));
        }
        let (reading, answer) = (window().navigator().clipboard().read_text(), Arc::new(Mutex::new(None)));
        let pending = ClipboardRead::Pending(answer.clone());
        spawn_local(async move {
            let text = JsFuture::from(reading).await.ok().and_then(|text| text.as_string());
            *lock(&answer) = Some(text.ok_or_else(refusal));
        });
        pending
    }
}
