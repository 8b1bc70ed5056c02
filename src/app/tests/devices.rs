//! Keyboards of other layouts, and gamepads that other windows share.

use bevy::input::ButtonState;
use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::driver::Driver;

#[test]
fn a_key_is_labelled_with_the_letter_that_it_gives() {
    let mut driver = Driver::play("M........\n........G");
    driver.shows("WASD");
    for (place, letter) in [(KeyCode::KeyW, "z"), (KeyCode::KeyA, "q"), (KeyCode::KeyS, "ы")] {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            driver.key(place, Key::Character(letter.into()), state, false);
        }
    }
    assert_eq!(driver.settle().shows("ZQSD").moves(), "u");
}

#[test]
fn a_gamepad_does_nothing_while_another_window_has_the_focus() {
    let mut driver = Driver::play("M........G");
    for (is_focused, moves) in [(true, "R"), (false, "R"), (true, "RR")] {
        let world = driver.app.world_mut();
        world.query::<&mut Window>().single_mut(world).unwrap().focused = is_focused;
        assert_eq!(driver.pad(&[GamepadButton::DPadRight]).moves(), moves);
    }
}
