//! The program as users run it. It is one test binary, since each one links all of Bevy.

#[cfg(all(feature = "window", target_os = "linux"))]
mod chromium;
mod commands;
#[cfg(all(feature = "window", target_os = "linux"))]
mod desktop;
mod library;
mod manual;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(all(feature = "window", target_os = "linux"))]
mod site;
#[cfg(all(feature = "window", target_os = "linux"))]
mod sound;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;

use std::path::Path;

/// What a command printed, and its exit status.
#[derive(Debug, PartialEq)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

/// Runs the program in a folder, with no display.
fn run(folder: &Path, arguments: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_nightmaze"));
    command.current_dir(folder).env("NIGHTMAZE_HOME", folder.join("home"));
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "CLICOLOR_FORCE"] {
        command.env_remove(variable);
    }
    let output = command.args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}
