//! A private X display with the game on it. It needs `Xvfb`, `xdotool` and a Vulkan driver.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// A small board's cells are this large.
const CELL: i32 = 84;

/// Kills its process when it goes.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

pub struct Desktop {
    game: Option<Process>,
    pub window: String,
    /// For the game.
    pub environment: Vec<(&'static str, &'static str)>,
    display: String,
    _server: Process,
    folder: TempDir,
}

pub fn wait_for(what: impl Fn() -> String, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_so() {
        assert!(Instant::now() < deadline, "gave up waiting for {}", what());
        sleep(Duration::from_millis(50));
    }
}

impl Desktop {
    pub fn with(name: &str, text: &str) -> Self {
        let options = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1920x1080x24"];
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
            environment: Vec::new(),
            display: format!(":{number}"),
            _server: server,
            folder: tempfile::tempdir().unwrap(),
        };
        desktop.write(name, text);
        // With no ambient motion, the window is still as soon as it has answered.
        fs::create_dir(desktop.folder().join("home")).unwrap();
        desktop.write("home/settings.ron", "(version: 2, content: (reduced_motion: true))");
        desktop
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.folder().join(name), text).unwrap();
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nightmaze"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.folder())
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("PULSE_SERVER")
            .env_remove("PULSE_RUNTIME_PATH")
            .env("DISPLAY", &self.display);
        command.env("NIGHTMAZE_HOME", self.folder().join("home")).env("XDG_RUNTIME_DIR", self.folder());
        command.envs(self.environment.iter().copied());
        command
    }

    pub fn set_keyboard(&self, options: &str) {
        let status = Command::new("setxkbmap").args(options.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("setxkbmap is installed").success());
    }

    /// Quits as a player would.
    pub fn quit(&mut self) {
        self.keys("ctrl+q");
        let game = &mut self.game.as_mut().unwrap().0;
        wait_for(|| "the game to end".into(), || game.try_wait().unwrap().is_some());
        assert!(game.wait().unwrap().success());
    }

    /// Kills the game if it is running, and starts it.
    pub fn start(&mut self, arguments: &str) -> &Self {
        self.game = None;
        let errors = File::create(self.folder().join("errors.txt")).unwrap();
        let game = Process(self.command(arguments).stderr(errors).spawn().unwrap());
        let find = || self.x(&format!("search --onlyvisible --pid {}", game.0.id()));
        wait_for(|| "a window".into(), || !find().is_empty());
        (self.window, self.game) = (find(), Some(game));
        self.x(&format!("windowfocus --sync {}", self.window));
        self.rest()
    }

    /// Waits until the game has used no processor time for a moment.
    pub fn rest(&self) -> &Self {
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

    pub fn x(&self, words: &str) -> String {
        let output = Command::new("xdotool")
            .args(words.split_whitespace())
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool is installed");
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    pub fn keys(&self, keys: &str) -> &Self {
        self.x(&format!("key --delay 0 {keys}"));
        self
    }

    /// Clicks the cell that is `rows` down and `cols` right of the middle one.
    pub fn click(&self, middle: (i32, i32), rows: i32, cols: i32) -> &Self {
        self.x(&format!(
            "mousemove --window {} {} {} click 1",
            self.window,
            middle.0 + cols * CELL,
            middle.1 + rows * CELL
        ));
        self
    }

    pub fn shows(&self, title: &str) -> &Self {
        let actual = || self.x(&format!("getwindowname {}", self.window));
        wait_for(|| format!("“{title}”; the title is “{}”", actual()), || actual() == format!("{title} · Nightmaze"));
        self
    }
}
