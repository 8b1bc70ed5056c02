//! The device, and the web page round the game. On the desktop there is no page, so nothing asked of it has effect.

use std::path::PathBuf;

use bevy::prelude::*;

use super::target;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(target::device()).init_resource::<Page>().add_message::<FromPage>();
}

#[derive(Resource, Clone, Debug)]
pub struct Device {
    /// Whether the game is in a web page, which it cannot quit and whose files come and go through the browser.
    pub is_page: bool,
    /// Whether it is mostly used by touch, as a phone is.
    pub is_handheld: bool,
    /// Whether Cmd does what Ctrl does elsewhere.
    pub uses_cmd: bool,
    /// The address that links lead to, if it is known.
    pub site: Option<String>,
    /// The system has a sheet that passes a link to other apps.
    pub has_share_sheet: bool,
}

/// What the page is to say and do.
#[derive(Resource, Default)]
pub struct Page {
    /// What a screen reader says whenever it changes.
    pub announcement: String,
    /// The buttons and fields on screen.
    pub controls: Vec<Control>,
    /// The game has left what its address names, so that is to go into the history.
    pub leaves_link: bool,
    /// The browser is to ask for local files. They arrive as [`FromPage::Picked`].
    pub picks_files: bool,
    /// A link for the share sheet.
    pub shares: Option<String>,
}

/// The page has an unseen element over each: a button for screen readers, or a field that brings up a keyboard.
#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    pub label: String,
    /// In the window's logical pixels.
    pub place: Rect,
    /// A field's text. A button has none.
    pub text: Option<String>,
}

#[derive(Message, Clone, Debug)]
#[cfg_attr(not(browser), allow(dead_code, reason = "only a page sends them"))]
pub enum FromPage {
    /// The address has changed, and this follows its `#`.
    Address(String),
    Picked(PathBuf),
    /// A screen reader has pressed the button at this place, in logical pixels.
    Pressed(Vec2),
    /// The field with this label now holds this text.
    Typed {
        label: String,
        text: String,
    },
    /// Typing in that field is over.
    LeftField {
        label: String,
        is_confirmed: bool,
    },
}
