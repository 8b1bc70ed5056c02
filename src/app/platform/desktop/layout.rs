//! Asks the system what is printed on the keys in the places of W, A, S and D.

use bevy::prelude::KeyCode;

/// Each with its scan code, which is the same on Linux and on Windows.
const PLACES: [(KeyCode, u8); 4] = [(KeyCode::KeyW, 17), (KeyCode::KeyA, 30), (KeyCode::KeyS, 31), (KeyCode::KeyD, 32)];

pub(super) fn letters() -> impl Iterator<Item = (KeyCode, char)> {
    let letter_of = ask();
    PLACES.into_iter().filter_map(move |(place, code)| Some((place, char::from_u32(letter_of(code)?)?)))
}

/// A Wayland desktop gives its layout to its X server too.
#[cfg(all(unix, not(target_os = "macos")))]
fn ask() -> impl Fn(u8) -> Option<u32> {
    use x11rb::protocol::xproto::ConnectionExt;

    const FIRST_KEY_CODE: u8 = 8;
    let server = x11rb::connect(None).ok();
    move |code| {
        let (server, _) = server.as_ref()?;
        server.get_keyboard_mapping(FIRST_KEY_CODE + code, 1).ok()?.reply().ok()?.keysyms.first().copied()
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "it is a call to Windows")]
fn ask() -> impl Fn(u8) -> Option<u32> {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW};

    // SAFETY: It takes and gives only numbers.
    |code| Some(unsafe { MapVirtualKeyW(MapVirtualKeyW(code.into(), MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) })
}

/// Here a letter is known once its key has been pressed.
#[cfg(target_os = "macos")]
fn ask() -> impl Fn(u8) -> Option<u32> {
    |_| None
}
