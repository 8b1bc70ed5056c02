//! Names key presses as the key table writes them: `Ctrl+Shift+z`, `ArrowUp`, or `@KeyW` for a key's place.

use bevy::input::keyboard::{Key, KeyboardInput};

use super::Input;
use crate::app::sim::Care;

/// Followed through the presses themselves, so that a fast Ctrl+Z is not read as Z.
#[derive(Default)]
pub(super) struct Modifiers {
    control: bool,
    shift: bool,
    alt: bool,
    logo: bool,
}

impl Modifiers {
    /// Ctrl, or Cmd on macOS.
    pub fn command(&self) -> bool {
        if cfg!(target_os = "macos") { self.logo } else { self.control && !self.alt }
    }

    pub fn press(&mut self, input: &KeyboardInput) -> Option<Input> {
        let down = input.state.is_pressed();
        let place = format!("{:?}", input.key_code);
        let name = match &input.logical_key {
            Key::Control => return set(&mut self.control, down),
            Key::Shift => return set(&mut self.shift, down),
            Key::Alt => return set(&mut self.alt, down),
            Key::Super => return set(&mut self.logo, down),
            // Shift+Alt is Meta on some layouts, and then Alt never seems to come up.
            Key::Meta | Key::AltGraph => return set(&mut self.alt, false),
            _ if !down => return None,
            // On a layout with no Latin letters, a letter is the one in that place on a US keyboard.
            Key::Character(letter) if !letter.is_ascii() && place.starts_with("Key") => place[3..].to_lowercase(),
            Key::Character(letter) => letter.to_lowercase(),
            Key::Unidentified(_) | Key::Dead(_) => format!("@{place}"),
            named => format!("{named:?}"),
        };
        // Option on macOS and AltGr, which Windows reports as Ctrl+Alt, type characters.
        let types = !self.logo && (self.control == self.alt || cfg!(target_os = "macos") && !self.control);
        if !types && !self.command() {
            return None;
        }
        let control = if self.command() { "Ctrl+" } else { "" };
        let mut names = Vec::from_iter(types.then(|| format!("@{place}")));
        names.extend(self.shift.then(|| format!("{control}Shift+{name}")));
        names.push(format!("{control}{name}"));
        let text = input.text.as_deref().filter(|_| types).map(String::from);
        Some(Input::Press { names, text, care: if input.repeat { Care::Held } else { Care::Pressed } })
    }
}

fn set(modifier: &mut bool, down: bool) -> Option<Input> {
    *modifier = down;
    None
}

/// A key's name as a player reads it.
pub(super) fn label(name: &str) -> String {
    let (modifiers, key) = name
        .split_at(name[..name.floor_char_boundary(name.len().saturating_sub(1))].rfind('+').map_or(0, |plus| plus + 1));
    let key = match key.trim_start_matches("@Key").trim_start_matches('@') {
        "ArrowUp" => "↑".into(),
        "ArrowDown" => "↓".into(),
        "ArrowLeft" => "←".into(),
        "ArrowRight" => "→".into(),
        "Escape" => "Esc".into(),
        "PageUp" => "PgUp".into(),
        "PageDown" => "PgDn".into(),
        letter if letter.chars().count() == 1 => letter.to_uppercase(),
        word => word.into(),
    };
    modifiers.replace("Ctrl", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" }) + &key
}
