//! Takes Quit out of the menu that winit makes on macOS.
//!
//! That item ends the program with no close request, so unsaved work would not be asked about. Without it,
//! Cmd+Q reaches the game as a key.

use objc2::{MainThreadMarker, sel};
use objc2_app_kit::NSApplication;

pub(super) fn remove_quit() {
    let Some(main_thread) = MainThreadMarker::new() else { return };
    let Some(bar) = NSApplication::sharedApplication(main_thread).mainMenu() else { return };
    for menu in bar.itemArray().to_vec().into_iter().filter_map(|title| title.submenu()) {
        for item in menu.itemArray().to_vec().into_iter().filter(|item| item.action() == Some(sel!(terminate:))) {
            menu.removeItem(&item);
        }
    }
}
