//! The site in a real Chromium, from a server of its own. It needs `scripts/web` to have run, `chromedriver` and `python3`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::desktop::{Process, wait_for};

/// Starts a server, and reads its port from the first line that has `before` in front of that.
fn serve(command: &mut Command, before: &str) -> (Process, u16) {
    let mut process = Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("it is installed"));
    let lines = BufReader::new(process.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let port_in = |line: String| line.split_once(before)?.1.split([' ', '.']).next()?.parse().ok();
    let port = lines.filter_map(port_in).next().expect("it names its port");
    (process, port)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    Laptop,
    Phone { width: u32, height: u32 },
}

pub struct Chromium {
    session: String,
    device: Device,
    pub page: String,
    folder: TempDir,
    pub server: Option<Process>,
    _driver: Process,
}

impl Drop for Chromium {
    fn drop(&mut self) {
        let _ = ureq::delete(&self.session).call();
    }
}

fn post(address: &str, body: &Value) -> Value {
    let request = ureq::post(address).config().http_status_as_error(false).proxy(None).build();
    let mut response = request.content_type("application/json").send(body.to_string()).unwrap();
    let text = response.body_mut().read_to_string().unwrap();
    assert!(response.status().is_success(), "{body} gave {text}");
    serde_json::from_str::<Value>(&text).unwrap()["value"].take()
}

impl Chromium {
    pub fn start(device: Device) -> Self {
        // The site is in a folder of its host, and not at the top.
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("game")).unwrap();
        for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("target/site")).expect("run scripts/web") {
            let file = file.unwrap();
            fs::copy(file.path(), folder.path().join("game").join(file.file_name())).unwrap();
        }
        let options = ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1"];
        let (server, port) = serve(Command::new("python3").args(options).current_dir(&folder), " port ");
        let (driver, driver_port) = serve(Command::new("chromedriver").arg("--port=0"), "successfully on port ");

        let mut arguments = vec!["--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
        arguments.extend(["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]);
        if std::os::unix::fs::MetadataExt::uid(&folder.path().metadata().unwrap()) == 0 {
            arguments.push("--no-sandbox");
        }
        let preferences = json!({
            "download.default_directory": folder.path().join("downloads"),
            "profile.default_content_setting_values.automatic_downloads": 1,
        });
        let wanted = json!({"goog:chromeOptions": {"args": arguments, "prefs": preferences}});
        let sessions = format!("http://127.0.0.1:{driver_port}/session");
        let id = post(&sessions, &json!({"capabilities": {"alwaysMatch": wanted}}))["sessionId"].take();
        let chromium = Self {
            session: format!("{sessions}/{}", id.as_str().unwrap()),
            device,
            page: format!("http://127.0.0.1:{port}/game/"),
            folder,
            server: Some(server),
            _driver: driver,
        };
        chromium.prepare_tab();
        chromium
    }

    fn prepare_tab(&self) {
        let (width, height, is_phone) = match self.device {
            Device::Laptop => (1280, 720, false),
            Device::Phone { width, height } => (width, height, true),
        };
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone});
        self.tools("Emulation.setDeviceMetricsOverride", metrics);
        self.tools("Emulation.setTouchEmulationEnabled", json!({"enabled": is_phone}));
        self.tools(
            "Browser.grantPermissions",
            json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}),
        );
    }

    fn ask(&self, command: &str, body: Value) -> Value {
        post(&format!("{}/{command}", self.session), &body)
    }

    /// Gives a command of the DevTools protocol.
    pub fn tools(&self, command: &str, parameters: Value) -> Value {
        self.ask("goog/cdp/execute", json!({"cmd": command, "params": parameters}))
    }

    /// The value of a JavaScript expression, once it has one.
    pub fn value(&self, expression: &str) -> Value {
        self.ask("execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    pub fn before_each_page(&self, script: &str) {
        self.tools("Page.addScriptToEvaluateOnNewDocument", json!({"source": script}));
    }

    pub fn until(&self, expression: &str) -> &Self {
        let what = || {
            format!("{expression}, with {} and {:?}", self.value("document.title + words.innerText"), self.controls())
        };
        wait_for(what, || self.value(&format!("Boolean({expression})")) == true);
        self
    }

    pub fn until_titled(&self, words: &str) -> &Self {
        self.until(&format!("document.title.includes({})", json!(words)))
    }

    /// Waits until a screen reader would say this.
    pub fn until_said(&self, words: &str) -> &Self {
        self.until(&format!("live.textContent.includes({})", json!(words)))
    }

    pub fn go(&self, fragment: &str) -> &Self {
        self.ask("url", json!({"url": format!("{}{fragment}", self.page)}));
        self
    }

    pub fn open(&self, fragment: &str) -> &Self {
        self.go(fragment).until("cover.hidden")
    }

    pub fn reload(&self) -> &Self {
        self.ask("refresh", json!({}));
        self.until("cover.hidden")
    }

    /// Opens another tab, and goes on in that.
    pub fn new_tab(&self) -> &Self {
        let handle = self.ask("window/new", json!({"type": "tab"}))["handle"].take();
        self.ask("window", json!({"handle": handle}));
        self.prepare_tab();
        self
    }

    /// Each button's label, with its left, top, width and height.
    pub fn controls(&self) -> Vec<(String, [i32; 4])> {
        let listed = "[...controls.children].map(it => [it.ariaLabel, [it.offsetLeft, it.offsetTop, it.offsetWidth, it.offsetHeight]])";
        serde_json::from_value(self.value(listed)).unwrap()
    }

    /// The place of the button whose label starts like this, once it is there and has stopped moving.
    pub fn find(&self, label: &str) -> [i32; 4] {
        let mut last = None;
        let mut is_steady = || {
            self.value("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
            let now = self.controls().into_iter().find(|(own, _)| own.starts_with(label)).map(|(_, place)| place);
            std::mem::replace(&mut last, now) == now && now.is_some()
        };
        wait_for(|| format!("“{label}” among {:?}", self.controls()), &mut is_steady);
        last.unwrap()
    }

    pub fn press(&self, label: &str) -> &Self {
        let [left, top, width, height] = self.find(label);
        self.drag([left + width / 2, top + height / 2], [0, 0])
    }

    /// With the mouse, or on a phone with a finger. One that goes nowhere is a click or a tap.
    pub fn drag(&self, [x, y]: [i32; 2], [right, down]: [i32; 2]) -> &Self {
        let kind = if self.device == Device::Laptop { "mouse" } else { "touch" };
        let to = |x: i32, y: i32| json!({"type": "pointerMove", "x": x, "y": y, "duration": 0});
        let button = |what: &str| json!({"type": what, "button": 0});
        let actions = [to(x, y), button("pointerDown"), to(x + right, y + down), button("pointerUp")];
        let pointer = json!({"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": actions});
        self.ask("actions", json!({"actions": [pointer]}));
        self
    }

    /// Presses keys, such as `Right w Ctrl+v`.
    pub fn keys(&self, keys: &str) -> &Self {
        let named = [("Right", "\u{e014}"), ("Enter", "\u{e006}"), ("Esc", "\u{e00c}"), ("Ctrl", "\u{e009}")];
        let mut actions = Vec::new();
        for chord in keys.split_whitespace() {
            for what in ["keyDown", "keyUp"] {
                for name in chord.split('+') {
                    let key = named.iter().find(|(known, _)| *known == name).map_or(name, |(_, key)| key);
                    actions.push(json!({"type": what, "value": key}));
                }
            }
        }
        self.ask("actions", json!({"actions": [{"type": "key", "id": "keys", "actions": actions}]}));
        self
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Answers the browser's question for a local file.
    pub fn pick(&self, path: &Path) -> &Self {
        let found = self.ask("element", json!({"using": "css selector", "value": "#picker"}));
        let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.ask(&format!("element/{id}/value"), json!({"text": path}));
        self
    }

    /// Drops local files on the page, each given by its name and its text.
    pub fn drop_files(&self, files: &[(&str, &str)]) -> &Self {
        let mut paths = Vec::new();
        for (name, text) in files {
            fs::write(self.file(name), text).unwrap();
            paths.push(self.file(name));
        }
        let data = json!({"items": [], "files": paths, "dragOperationsMask": 1});
        for what in ["dragEnter", "dragOver", "drop"] {
            self.tools("Input.dispatchDragEvent", json!({"type": what, "x": 100, "y": 100, "data": data}));
        }
        self
    }

    pub fn downloaded(&self, name: &str) -> PathBuf {
        let path = self.file("downloads").join(name);
        wait_for(|| format!("the download of {name}"), || path.exists());
        path
    }

    /// What has been copied, once it starts like this.
    pub fn clipboard(&self, start: &str) -> String {
        let read = || self.value("navigator.clipboard.readText()").as_str().unwrap().to_owned();
        wait_for(|| format!("{start} on the clipboard, which has {}", read()), || read().starts_with(start));
        read()
    }
}
