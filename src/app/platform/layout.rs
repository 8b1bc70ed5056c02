//! What is printed on the keys that go by their place.

use bevy::input::keyboard::Key;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::FrameSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Layout>().add_systems(PreUpdate, learn_from_presses.in_set(FrameSystems::Input));
}

/// It starts from what the system says, and follows the keys that are pressed.
#[derive(Resource, Default)]
pub struct Layout(HashMap<KeyCode, char>);

impl Layout {
    pub fn letter_at(&self, place: KeyCode) -> Option<char> {
        self.0.get(&place).copied()
    }

    /// A keyboard for another script has the Latin letters printed on it too, so those stay.
    pub(super) fn learn(&mut self, place: KeyCode, letter: char) {
        if letter.is_ascii_graphic() {
            self.0.insert(place, letter.to_ascii_uppercase());
        }
    }
}

fn learn_from_presses(mut events: MessageReader<WindowEvent>, held: Res<ButtonInput<Key>>, mut layout: ResMut<Layout>) {
    let is_plain = !held.any_pressed([Key::Shift, Key::Alt, Key::AltGraph]);
    for event in events.read().filter(|_| is_plain) {
        if let WindowEvent::KeyboardInput(press) = event
            && press.state.is_pressed()
            && let Key::Character(text) = &press.logical_key
            && let Ok(letter) = text.parse()
        {
            layout.learn(press.key_code, letter);
        }
    }
}
