//! Reads the app's source, and holds it to its layers.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use those before it. Any other module is a feature, which may use them all.
const LAYERS: [&str; 5] = ["platform", "flow", "input", "ui", "game"];

struct SourceFile {
    /// From `src/app`.
    path: PathBuf,
    text: String,
}

fn sources() -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app");
    let mut waiting = vec![root.clone()];
    let mut files = Vec::new();
    while let Some(path) = waiting.pop() {
        let from_root = path.strip_prefix(&root).unwrap().to_owned();
        if path.file_stem().is_some_and(|stem| stem == "tests") || from_root == Path::new("mod.rs") {
            continue;
        }
        if path.is_dir() {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(SourceFile { path: from_root, text: fs::read_to_string(path).unwrap() });
        }
    }
    assert!(files.len() > 50, "the source was not found");
    files
}

impl SourceFile {
    fn module(&self) -> &str {
        self.path.iter().next().unwrap().to_str().unwrap()
    }

    /// The modules of the app that it names, in `use` lines or anywhere else.
    fn uses(&self) -> Vec<&str> {
        let depth = self.path.iter().count() - usize::from(self.path.ends_with("mod.rs"));
        let mut names = Vec::new();
        for way_to_app in ["crate::app::".into(), "super::".repeat(depth)] {
            for (at, _) in self.text.match_indices(&way_to_app) {
                let rest = &self.text[at + way_to_app.len()..];
                let name = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap();
                assert!(!name.is_empty(), "{}: name each module of the app in a line of its own", self.path.display());
                names.push(name);
            }
        }
        names
    }

    fn wrong_uses(&self) -> Vec<&str> {
        let own_rank = LAYERS.iter().position(|&layer| layer == self.module()).unwrap_or(LAYERS.len());
        let is_allowed = |name: &str| name == self.module() || name == "super" || LAYERS[..own_rank].contains(&name);
        self.uses().into_iter().filter(|name| !is_allowed(name)).collect()
    }
}

#[test]
fn no_use_goes_up_the_layers_or_from_one_feature_to_another() {
    for file in sources() {
        assert_eq!(file.wrong_uses(), [""; 0], "in {}", file.path.display());
    }
}

#[test]
fn such_a_use_is_found_however_it_is_written() {
    for (path, text, wrong) in [
        ("ui/page.rs", "use crate::app::flow::Go; use crate::app::game::Solver;", "game"),
        ("play/mod.rs", "use super::game::Solver; use super::watch::Replay;", "watch"),
        ("play/view.rs", "use super::Session; use super::super::editor::Editor;", "editor"),
        ("game/sim/mod.rs", "use super::Solver; fn f() { super::super::play::begin() }", "play"),
    ] {
        assert_eq!(SourceFile { path: path.into(), text: text.into() }.wrong_uses(), [wrong]);
    }
}

#[test]
fn only_the_platform_touches_the_machine() {
    let machine =
        ["std::fs", "std::thread", "std::env", "Instant", "target_os", "target_arch", ".exists()", ".is_dir()"];
    for file in sources().iter().filter(|file| file.module() != "platform") {
        let found: Vec<_> = machine.into_iter().filter(|name| file.text.contains(name)).collect();
        assert_eq!(found, [""; 0], "in {}", file.path.display());
    }
}

#[test]
fn few_signatures_take_the_whole_world() {
    let count: usize = sources().iter().map(|file| file.text.matches("&mut World").count()).sum();
    assert!(count <= 15, "{count} do");
}
