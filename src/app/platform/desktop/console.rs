//! On Windows, a double click gives the program a console of its own, which the game has no use for.

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

/// Closes the console if nothing else is in it. A terminal's also has its shell.
#[expect(unsafe_code, reason = "they are calls to Windows")]
pub(super) fn close_if_alone() {
    let mut processes = [0; 2];
    // SAFETY: The length is the array's.
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) } == 1 {
        // SAFETY: It takes nothing, and the standard library drops what is written with no console.
        unsafe { FreeConsole() };
    }
}
