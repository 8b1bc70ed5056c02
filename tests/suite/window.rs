//! The game in a real window, on a private X display. They need `Xvfb`, `xdotool` and a Vulkan driver.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::run;

const RING: &str = "XX.......XX\nXX.XXXXX.XX\nXX.XXXXX.XX\nXXGXXXXX.XX\nXX.XXXXXMXX\nXX.......XX\nXXXXX.XXXXX\nXXXXX.XXXXX\nXXXXXZXXXXX\n";
/// A small board's cells are this large, and its middle is here when playing and when editing.
const CELL: i32 = 84;
const PLAY_MIDDLE: (i32, i32) = (640, 335);
const EDIT_MIDDLE: (i32, i32) = (551, 345);

/// Kills its process when it goes.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

struct Desktop {
    game: Option<Process>,
    window: String,
    display: String,
    _server: Process,
    folder: TempDir,
}

fn wait_for(what: impl Fn() -> String, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_so() {
        assert!(Instant::now() < deadline, "gave up waiting for {}", what());
        sleep(Duration::from_millis(50));
    }
}

impl Desktop {
    fn with(name: &str, text: &str) -> Self {
        let options = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x720x24"];
        let mut server = Process(
            Command::new("Xvfb")
                .args(options)
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb is installed"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let desktop = Self {
            game: None,
            window: String::new(),
            display: format!(":{number}"),
            _server: server,
            folder: tempfile::tempdir().unwrap(),
        };
        desktop.write(name, text);
        desktop
    }

    fn folder(&self) -> &Path {
        self.folder.path()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder().join(name), text).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nightmaze"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.folder())
            .env_remove("WAYLAND_DISPLAY")
            .env("DISPLAY", &self.display);
        command.env("NIGHTMAZE_HOME", self.folder().join("home")).env("XDG_RUNTIME_DIR", self.folder());
        command
    }

    /// Kills the game if it is running, and starts it.
    fn start(&mut self, arguments: &str) -> &Self {
        self.game = None;
        let game = Process(self.command(arguments).spawn().unwrap());
        let find = || self.x(&format!("search --onlyvisible --pid {}", game.0.id()));
        wait_for(|| "a window".into(), || !find().is_empty());
        (self.window, self.game) = (find(), Some(game));
        self.x(&format!("windowfocus --sync {}", self.window));
        self.rest()
    }

    /// Waits until the game has used no processor time for a moment.
    fn rest(&self) -> &Self {
        let stat = format!("/proc/{}/stat", self.game.as_ref().unwrap().0.id());
        let used = || {
            fs::read_to_string(&stat)
                .unwrap()
                .rsplit(')')
                .next()
                .unwrap()
                .split(' ')
                .skip(12)
                .take(2)
                .collect::<String>()
        };
        let is_still = || {
            let before = used();
            sleep(Duration::from_millis(400));
            used() == before
        };
        wait_for(|| "the window to go still".into(), is_still);
        self
    }

    fn x(&self, words: &str) -> String {
        let output = Command::new("xdotool")
            .args(words.split_whitespace())
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool is installed");
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    fn keys(&self, keys: &str) -> &Self {
        self.x(&format!("key --delay 0 {keys}"));
        self
    }

    /// Clicks the cell that is `rows` down and `cols` right of the middle one.
    fn click(&self, middle: (i32, i32), rows: i32, cols: i32) -> &Self {
        self.x(&format!(
            "mousemove --window {} {} {} click 1",
            self.window,
            middle.0 + cols * CELL,
            middle.1 + rows * CELL
        ));
        self
    }

    fn shows(&self, title: &str) -> &Self {
        let actual = || self.x(&format!("getwindowname {}", self.window));
        wait_for(|| format!("“{title}”; the title is “{}”", actual()), || actual() == format!("{title} · Nightmaze"));
        self
    }
}

#[test]
#[ignore = "needs a real window"]
fn keys_lose_undo_and_win_and_a_replay_runs_to_its_end() {
    let mut desktop = Desktop::with("ring.txt", RING);
    desktop.start("play ring.txt").shows("ring · turn 1").keys("Down Left Left space").shows("ring · caught on turn 2");
    desktop
        .keys("u")
        .shows("ring · turn 1")
        .keys("r Up Up Up w Up Left Left w Left Left Left w Left")
        .shows("ring · met on turn 4");
    desktop.start("replay ring.txt").shows("ring · met on turn 4").keys("Home").shows("ring · turn 1");
}

#[test]
#[ignore = "needs a real window"]
fn the_mouse_wins() {
    let mut desktop = Desktop::with("row.txt", "M.....G");
    desktop
        .start("play row.txt")
        .click(PLAY_MIDDLE, 0, 0)
        .click(PLAY_MIDDLE, 0, 2)
        .shows("row · turn 2")
        .click(PLAY_MIDDLE, 0, 2)
        .shows("row · met on turn 2");
}

#[test]
#[ignore = "needs a real window"]
fn two_hundred_steps_with_no_delay_end_where_verify_does() {
    // A zigzag, in which a step that is lost or out of order runs into a wall.
    let row = |row: usize| {
        (0..101).map(|col| if col == row || col == row + 1 { '.' } else { '#' }).collect::<String>() + "\n"
    };
    let map = (0..101).map(row).collect::<String>().replacen('.', "A", 1);
    let mut desktop = Desktop::with("zigzag.txt", &format!("{}B", &map[..map.len() - 2]));
    assert_eq!(
        run(desktop.folder(), &["verify", "zigzag.txt", &"RD".repeat(100)], "").out,
        "met on turn 200 (par 200)\n"
    );
    desktop.start("play zigzag.txt").keys(&"Right Down ".repeat(100)).shows("zigzag · met on turn 200");
}

#[test]
#[ignore = "needs a real window"]
fn progress_is_there_after_a_kill() {
    let mut desktop = Desktop::with("ring.txt", RING);
    desktop.start("play ring.txt").keys("Up Up Up w Up Left Left w").shows("ring · turn 3").rest();
    desktop.start("").keys("Return").shows("ring · turn 3").keys("Left Left Left w Left").shows("ring · met on turn 4");
}

#[test]
#[ignore = "needs a real window"]
fn a_level_is_painted_saved_won_and_edited_from_outside() {
    let mut desktop = Desktop::with("mine.ron", "// Mine.\n(map: [\".....\", \"M...G\", \".....\"])");
    desktop.start("edit mine.ron").shows("mine · par 1").click(EDIT_MIDDLE, 0, 0).shows("mine · par 2").keys("ctrl+s");
    let saved = || fs::read_to_string(desktop.folder().join("mine.ron")).unwrap();
    wait_for(saved, || saved() == "// Mine.\n(map: [\".....\", \"M.X.G\", \".....\"])");
    desktop.keys("t Up Right Right w Right a").shows("mine · met on turn 2").keys("t").shows("mine · par 2").rest();
    desktop.write("mine.ron", "(name: \"Outside\", map: [\"MXG\"])");
    desktop.shows("Outside · unsolvable");
}

#[test]
#[ignore = "needs a real window"]
fn a_pack_sent_as_one_file_is_in_order_and_still_there_after_a_restart() {
    let mut desktop = Desktop::with("gift.txt", "");
    fs::create_dir(desktop.folder().join("pack")).unwrap();
    (1..=10).for_each(|number| {
        desktop.write(&format!("pack/{number}.ron"), &format!("(map: [\"MG{}\"])", ".".repeat(number)))
    });
    desktop.write("gift.txt", &run(desktop.folder(), &["convert", "pack", "--to", "code"], "").out);
    desktop.start("play gift.txt").shows("1 · turn 1").keys("Right").rest().keys("Return").shows("2 · turn 1").rest();
    desktop.start("").keys("Down Return Next Right Return").shows("10 · turn 1");
}

#[test]
#[ignore = "needs a real window"]
fn with_no_gpu_one_message_points_to_solve() {
    let desktop = Desktop::with("ring.txt", RING);
    let output = desktop
        .command("play ring.txt")
        .env("VK_ICD_FILENAMES", "/nonexistent")
        .env("VK_DRIVER_FILES", "/nonexistent")
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(2), 2), "{message}");
    assert!(message.contains("no graphics driver") && message.contains("nightmaze solve"), "{message}");
}
