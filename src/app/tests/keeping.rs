//! Nothing that a player or an author has done is lost.

use std::fs;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::OnMonitor;

use super::driver::Driver;
use super::editing::FILE;
use super::watching::save;
use super::{RING, RING_WIN};
use crate::level::{Pack, Source};
use crate::opening::Opening;
use crate::store::{Document, Medal};

/// Every file under a folder, with its bytes.
fn files_in(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        match fs::read(&path) {
            Ok(bytes) => files.push((path, bytes)),
            Err(_) => files.extend(files_in(&path)),
        }
    }
    files
}

impl Driver {
    fn stored(&self) -> Vec<(PathBuf, Vec<u8>)> {
        self.flush();
        files_in(self.home.path())
    }

    /// The size of the files that these keys change.
    fn bytes_written_by(&mut self, keys: &str) -> usize {
        let before = self.stored();
        self.keys(keys).stored().into_iter().filter(|file| !before.contains(file)).map(|(_, bytes)| bytes.len()).sum()
    }
}

#[test]
fn a_level_is_followed_after_its_folder_is_deleted_and_made_again() {
    let mut driver = Driver::open(|home| {
        save(&home.join("work/levels/a.ron"), "One", "M.......G");
        Opening::Play { pack: Pack::read(&Source::Path(home.join("work/levels/a.ron"))), index: None }
    });
    let path = driver.file("work/levels/a.ron");
    for name in ["Two", "Three"] {
        fs::remove_dir_all(driver.file("work")).unwrap();
        driver.until_shown("Cannot read this file");
        save(&path, name, "M.......G");
        driver.until_shown(name);
    }
}

#[test]
fn the_editor_asks_before_dropping_a_level_whose_file_has_gone() {
    let mut driver = Driver::open(|home| {
        save(&home.join("work/a.ron"), "Only copy", "M...G");
        Opening::Edit(Document::open(&home.join("work/a.ron")).unwrap().into())
    });
    fs::remove_dir_all(driver.file("work")).unwrap();
    driver.keys("Ctrl+n").shows("Save “Only copy”?").keys("Enter");
    assert!(fs::read_to_string(driver.file("work/a.ron")).unwrap().contains("M...G"));
}

#[test]
fn a_pasted_pack_is_in_the_picker_after_a_restart_with_its_progress() {
    let mut driver = Driver::open(|_| Opening::Title);
    driver.paste("2\n1 3\nM.G\n1 9\nM.......G").keys("Right Right").keys("Enter Right");
    let mut driver = driver.restart(|_| Opening::Title);
    assert_eq!(driver.press("Continue").title(), "Board 2 · turn 1 · Nightmaze");
    assert_eq!(driver.moves(), "R");
    driver.keys("Esc").press("Levels").press("1. Board 1");
    assert_eq!(driver.medal(), Some(Medal::Unaided));
}

#[test]
fn each_pasted_level_is_kept_once() {
    let mut driver = Driver::open(|_| Opening::Title);
    let named = |name: &str, row: &str| format!("Level(name: {name:?}, map: [{row:?}])");
    driver.paste(&named("First", "M....G")).paste(&named("Second", "M.....G")).paste(&named("First", "M....G"));
    let mut driver = driver.restart(|_| Opening::Title);
    let screen = driver.press("Levels").screen();
    assert_eq!(driver.buttons("First").len(), 1, "{screen}");
    assert_eq!(driver.press("Second").press("1. Second").title(), "Second · turn 1 · Nightmaze");
}

#[test]
fn what_a_move_writes_does_not_grow_with_the_levels_played() {
    let mut driver = Driver::shipped("Under their noses");
    let at_first = driver.bytes_written_by("Left");
    driver.keys("u");
    for _ in 0..12 {
        driver.win().keys("Enter");
    }
    let later = driver.bytes_written_by("Space");
    assert!((1..at_first + 20).contains(&later), "{at_first} bytes, and then {later}");
}

#[test]
fn endless_play_does_not_grow_what_is_stored() {
    let mut driver = Driver::open(|_| Opening::Title);
    let size = |driver: &Driver| driver.stored().iter().map(|(_, bytes)| bytes.len()).sum::<usize>();
    driver.press("Endless").press("Easy").until_shown("level 1, seed").win().keys("Enter").until_shown("level 2, seed");
    let at_first = size(&driver);
    for number in 3..10 {
        driver.win().keys("Enter").until_shown(&format!("level {number}, seed"));
    }
    assert!(size(&driver) < at_first + 100, "{at_first} bytes, and then {}", size(&driver));
}

#[test]
fn an_endless_run_outlives_the_picker_and_a_restart() {
    let mut driver = Driver::open(|_| Opening::Title);
    driver
        .press("Endless")
        .press("Medium")
        .until_shown("level 1, seed")
        .win()
        .keys("Enter")
        .until_shown("level 2, seed");
    let level = driver.keys("Space").game().level.clone();
    driver.keys("Esc").press("Levels").shows("Your Endless run is kept").keys("Esc").shows("medium: level 2");
    let mut driver = driver.restart(|_| Opening::Title);
    driver.press("Continue").shows("medium: level 2");
    assert_eq!((driver.game().level.fingerprint(), driver.moves()), (level.fingerprint(), ".".into()));
    driver.keys("Esc").press("Levels").press("2. Company").keys("Esc").press("Title screen");
    driver.press("Endless").press("Go on: medium, level 2").shows("medium: level 2");
}

#[test]
fn a_save_does_not_wait_for_an_export() {
    let mut driver = Driver::play(RING);
    let picture = driver.file("ring.gif");
    driver.keys("Esc").press("Share and export").press("Export a GIF…").types(picture.to_str().unwrap());
    driver.hold_jobs(true).keys("Enter").shows("Exporting…");
    assert!(driver.bytes_written_by(RING_WIN) > 0 && !picture.exists());
    driver.hold_jobs(false).until("it is exported", |_| picture.exists());
}

#[test]
fn the_window_outlives_its_monitor() {
    let mut driver = Driver::play(RING);
    let world = driver.app.world_mut();
    let window = world.query_filtered::<Entity, With<Window>>().single(world).unwrap();
    let monitor = world.spawn_empty().id();
    world.entity_mut(window).insert(OnMonitor(monitor));
    driver.frames(1).app.world_mut().despawn(monitor);
    assert_eq!(driver.keys("Up").moves(), "U");
    assert!(driver.world().get_entity(window).is_ok() && driver.app.should_exit().is_none());
}

#[test]
fn the_quit_key_asks_about_unsaved_work() {
    let mut driver = Driver::edit(FILE);
    driver.click((0, 2)).keys("Ctrl+q").shows("Save “mine”?");
    assert!(driver.app.should_exit().is_none());
    driver.keys("Esc u").queue("Ctrl+q").until("it exits", |driver| driver.app.should_exit().is_some());
}
