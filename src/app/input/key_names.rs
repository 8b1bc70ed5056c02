//! What keys are called in the key table and in the settings file: `Ctrl+Shift+z`, `ArrowUp`, or `@KeyW` for a
//! key's place. Settings hold these names, so they can never change.

use bevy::input::keyboard::{Key, KeyCode};

use crate::app::platform::Layout;

/// Starts the name of a key's place, whatever is printed on it.
pub(super) const PLACE: &str = "@";
/// Starts the name of a gamepad's control.
pub(super) const PAD: &str = "Pad:";

#[rustfmt::skip]
const KEYS: [(Key, &str); 32] = [
    (Key::ArrowUp, "ArrowUp"), (Key::ArrowDown, "ArrowDown"), (Key::ArrowLeft, "ArrowLeft"),
    (Key::ArrowRight, "ArrowRight"), (Key::Home, "Home"), (Key::End, "End"), (Key::PageUp, "PageUp"),
    (Key::PageDown, "PageDown"), (Key::Space, "Space"), (Key::Enter, "Enter"), (Key::Tab, "Tab"),
    (Key::Escape, "Escape"), (Key::Backspace, "Backspace"), (Key::Delete, "Delete"), (Key::Insert, "Insert"),
    (Key::CapsLock, "CapsLock"), (Key::ContextMenu, "ContextMenu"), (Key::Pause, "Pause"),
    (Key::PrintScreen, "PrintScreen"), (Key::ScrollLock, "ScrollLock"),
    (Key::F1, "F1"), (Key::F2, "F2"), (Key::F3, "F3"), (Key::F4, "F4"), (Key::F5, "F5"), (Key::F6, "F6"),
    (Key::F7, "F7"), (Key::F8, "F8"), (Key::F9, "F9"), (Key::F10, "F10"), (Key::F11, "F11"), (Key::F12, "F12"),
];

/// The places of A to Z on a US keyboard.
#[rustfmt::skip]
const LETTERS: [KeyCode; 26] = [
    KeyCode::KeyA, KeyCode::KeyB, KeyCode::KeyC, KeyCode::KeyD, KeyCode::KeyE, KeyCode::KeyF, KeyCode::KeyG,
    KeyCode::KeyH, KeyCode::KeyI, KeyCode::KeyJ, KeyCode::KeyK, KeyCode::KeyL, KeyCode::KeyM, KeyCode::KeyN,
    KeyCode::KeyO, KeyCode::KeyP, KeyCode::KeyQ, KeyCode::KeyR, KeyCode::KeyS, KeyCode::KeyT, KeyCode::KeyU,
    KeyCode::KeyV, KeyCode::KeyW, KeyCode::KeyX, KeyCode::KeyY, KeyCode::KeyZ,
];

/// The other places at which layouts have dead keys, which have no name of their own.
#[rustfmt::skip]
const PLACES: [(KeyCode, &str); 11] = [
    (KeyCode::Backquote, "Backquote"), (KeyCode::Minus, "Minus"), (KeyCode::Equal, "Equal"),
    (KeyCode::BracketLeft, "BracketLeft"), (KeyCode::BracketRight, "BracketRight"), (KeyCode::Backslash, "Backslash"),
    (KeyCode::Semicolon, "Semicolon"), (KeyCode::Quote, "Quote"), (KeyCode::Comma, "Comma"),
    (KeyCode::Period, "Period"), (KeyCode::Slash, "Slash"),
];

fn letter_at(place: KeyCode) -> Option<char> {
    LETTERS.into_iter().zip('A'..='Z').find(|&(known, _)| known == place).map(|(_, letter)| letter)
}

/// A key that most keyboards lack goes by its name in the W3C's list, which is what Bevy prints.
pub(super) fn of_place(place: KeyCode) -> String {
    match (letter_at(place), PLACES.iter().find(|&&(known, _)| known == place)) {
        (Some(letter), _) => format!("{PLACE}Key{letter}"),
        (None, Some((_, name))) => format!("{PLACE}{name}"),
        (None, None) => format!("{PLACE}{place:?}"),
    }
}

pub(super) fn of_key(key: &Key, place: KeyCode) -> String {
    match (key, letter_at(place)) {
        // On a layout with no Latin letters, a letter is the one in that place on a US keyboard.
        (Key::Character(text), Some(letter)) if !text.is_ascii() => letter.to_ascii_lowercase().into(),
        (Key::Character(text), _) => text.to_lowercase(),
        (Key::Unidentified(_) | Key::Dead(_), _) => of_place(place),
        _ => KEYS.iter().find(|(known, _)| known == key).map_or_else(|| format!("{key:?}"), |&(_, name)| name.into()),
    }
}

/// A key's name as a player reads it.
pub(super) fn label(name: &str, uses_cmd: bool, layout: &Layout) -> String {
    let mut label = String::new();
    let mut key = name;
    if let Some(rest) = key.strip_prefix("Ctrl+") {
        label.push_str(if uses_cmd { "Cmd+" } else { "Ctrl+" });
        key = rest;
    }
    if let Some(rest) = key.strip_prefix("Shift+") {
        label.push_str("Shift+");
        key = rest;
    }
    let place = LETTERS.into_iter().find(|&place| key.starts_with(PLACE) && of_place(place) == key);
    if let Some(letter) = place.and_then(|place| layout.letter_at(place)) {
        return format!("{label}{letter}");
    }
    if let Some(place) = key.strip_prefix(PLACE).filter(|place| !place.is_empty()) {
        key = place.trim_prefix("Key");
    }
    match key {
        "ArrowUp" => label + "↑",
        "ArrowDown" => label + "↓",
        "ArrowLeft" => label + "←",
        "ArrowRight" => label + "→",
        "Escape" => label + "Esc",
        "PageUp" => label + "PgUp",
        "PageDown" => label + "PgDn",
        letter if letter.chars().count() == 1 => label + &letter.to_uppercase(),
        word => label + word,
    }
}
