//! Turns key events into presses.

use bevy::input::keyboard::{Key, KeyboardInput};

use super::{Press, key_names};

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
    pub fn has_command(&self, uses_cmd: bool) -> bool {
        if uses_cmd { self.logo } else { self.control && !self.alt }
    }

    /// Whether a key types its character. Option on macOS does, and so does AltGr, which Windows reports as Ctrl+Alt.
    fn let_keys_type(&self, uses_cmd: bool) -> bool {
        !self.logo && (self.control == self.alt || (uses_cmd && !self.control))
    }

    pub fn press(&mut self, input: &KeyboardInput, uses_cmd: bool) -> Option<Press> {
        let is_down = input.state.is_pressed();
        match input.logical_key {
            Key::Control => self.control = is_down,
            Key::Shift => self.shift = is_down,
            Key::Alt => self.alt = is_down,
            Key::Super => self.logo = is_down,
            // Shift+Alt is Meta on some layouts, and then Alt never seems to come up.
            Key::Meta | Key::AltGraph => self.alt = false,
            _ if is_down && (self.let_keys_type(uses_cmd) || self.has_command(uses_cmd)) => {
                return Some(self.name(input, uses_cmd));
            }
            _ => {}
        }
        None
    }

    fn name(&self, input: &KeyboardInput, uses_cmd: bool) -> Press {
        let key = key_names::of_key(&input.logical_key, input.key_code);
        let command = if self.has_command(uses_cmd) { "Ctrl+" } else { "" };
        let mut names = Vec::new();
        let mut text = None;
        if self.let_keys_type(uses_cmd) {
            names.push(key_names::of_place(input.key_code));
            text = input.text.as_deref().map(String::from);
        }
        if self.shift {
            names.push(format!("{command}Shift+{key}"));
        }
        names.push(format!("{command}{key}"));
        Press { names, text, is_repeat: input.repeat }
    }
}
