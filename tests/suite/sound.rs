//! What the game plays, recorded from a private PulseAudio server. It needs `pulseaudio` and `parec` too.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use crate::desktop::{Desktop, Process, wait_for};

const RATE: usize = 44_100;

/// One of PulseAudio's programs, kept to the desktop's own folder.
fn pulse(desktop: &Desktop, program: &str) -> Command {
    let mut command = Command::new(program);
    command.env("HOME", desktop.folder()).env("XDG_RUNTIME_DIR", desktop.folder()).env_remove("PULSE_SERVER");
    command.stderr(Stdio::null());
    command
}

fn start_server(desktop: &Desktop) -> Process {
    let modules = ["module-native-protocol-unix", "module-null-sink sink_name=night norewinds=1"];
    let mut command = pulse(desktop, "pulseaudio");
    command.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]);
    let server = Process(command.args(modules.map(|name| format!("--load={name}"))).spawn().expect("it is installed"));
    let has_sink = || pulse(desktop, "pactl").args(["get-sink-mute", "night"]).output().unwrap().status.success();
    wait_for(|| "the sound server".into(), has_sink);
    server
}

/// The loudest sample in the two seconds that begin with `act`.
fn peak(desktop: &Desktop, act: impl FnOnce()) -> f32 {
    let options = ["--device=night.monitor", "--format=float32le", "--channels=1", "--rate=44100", "--latency-msec=20"];
    let mut recorder = Process(pulse(desktop, "parec").args(options).stdout(Stdio::piped()).spawn().unwrap());
    let mut recording = recorder.0.stdout.take().unwrap();
    recording.read_exact(&mut [0; 4]).unwrap();
    act();
    let mut bytes = vec![0; 2 * RATE * 4];
    recording.read_exact(&mut bytes).unwrap();
    bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample).abs()).fold(0.0, f32::max)
}

#[test]
#[ignore = "needs a real window"]
fn sound_begins_when_a_server_does_and_returns_with_it() {
    let mut desktop = Desktop::with("row.txt", "M.........G");
    desktop.start("play row.txt").keys("Right").shows("row · turn 1");
    for _ in 0..2 {
        let _server = start_server(&desktop);
        let ambience = || peak(&desktop, || _ = desktop.keys("Tab"));
        wait_for(|| "the ambience".into(), || (0.001..0.06).contains(&ambience()));
        // A step into the board's edge bumps.
        wait_for(|| "a bump".into(), || peak(&desktop, || _ = desktop.keys("Up")) > 0.1);
    }
    desktop.keys("Right Right a").shows("row · turn 2");
    assert_eq!(fs::read_to_string(desktop.folder().join("errors.txt")).unwrap(), "");
}
