//! Replays, the search view, and following a file while it is open.

use std::fs;
use std::path::Path;

use bevy::prelude::*;

use super::RING;
use super::driver::{Driver, pack};
use crate::app::ui::Slider;
use crate::level::{Pack, Source};
use crate::opening::Opening;

#[test]
fn the_transport_steps_seeks_and_hands_over() {
    let mut driver = Driver::watch(RING, None, false);
    assert_eq!(driver.shows("Par 4").settle().moves(), "UUUu ULLu LLLu L");
    assert_eq!(driver.keys("Home Right Right").moves(), "UU");
    assert_eq!(driver.keys("Shift+Right Shift+Right Left").moves(), "UUUu ULL");
    assert_eq!(driver.keys("End Shift+Left Shift+Left").moves(), "UUUu ULLu");
    driver.keys("Down Down Down").shows("0.25×");

    let world = driver.app.world_mut();
    let (node, place) =
        world.query_filtered::<(&ComputedNode, &UiGlobalTransform), With<Slider>>().single(world).unwrap();
    let (middle, width) = (place.translation, Vec2::X * node.size().x);
    assert_eq!(driver.drag_between(MouseButton::Left, middle, middle - width * (0.5 - 3.0 / 13.0)).moves(), "UUU");
    driver
        .keys("Enter")
        .press("Take over")
        .keys("y w Up Left Left w Left Left Left w Left")
        .shows("The last star is for no hints");
}

#[test]
fn a_long_route_plays_within_a_minute() {
    let mut driver = Driver::watch(&format!("A{}B", ".".repeat(2000)), None, false);
    // Four ticks of 1/64 s a frame.
    assert_eq!(driver.frames(60 * 16).title(), "Board · met on turn 2001 · Nightmaze");
}

#[test]
fn the_search_opens_paused_and_ends_on_par() {
    let mut driver = Driver::watch(RING, None, true);
    driver.settle().shows("Par ?").shows("starts from both").keys("Right").shows("Turn 1: ghosts spread");
    driver
        .keys("Right Right Right")
        .shows("Turn 1: M 3 of 3")
        .keys("Right Left Left")
        .shows("Turn 1: M 2 of 3")
        .shows("frontier: M 2, G 1");
    driver.keys("Space").shows("The frontiers touch at row 1, column 3: par 4").shows("Par 4");
    assert_eq!(driver.keys("Tab Space").moves(), "UUUu ULLu LLLu L");
}

#[test]
fn an_unsolvable_level_shows_its_search_and_says_why() {
    Driver::watch("M.X.G", None, false).settle().shows("No solution: they are walled apart");
    Driver::watch("M...........G..Z", None, false).settle().shows("G is cut off by the ghosts on turn 2");
}

#[test]
fn boards_are_paged_or_play_through() {
    let boards = "3\n1 2\nMG\n1 3\nMXG\n1 7\nM.....G";
    assert_eq!(
        Driver::watch(boards, None, false).keys("PgDn PgDn PgDn PgUp").shows("2 of 3").title(),
        "Board 2 · turn 1 · Nightmaze"
    );
    let mut driver = Driver::open(|_| Opening::Replay {
        pack: Some(pack(boards)),
        index: 0,
        moves: None,
        search: false,
        onwards: true,
    });
    assert_eq!(driver.settle().title(), "Board 3 · met on turn 2 · Nightmaze");
}

#[test]
fn own_and_pasted_moves_are_watched_beside_the_optimum() {
    let mut driver = Driver::play("M..G");
    driver.keys("Space Right Right Right").press("Compare mine").shows("the optimal route").shows("move 4 of 4");
    driver.paste("RRRR").shows("move 4 (`R`) is illegal");
    assert_eq!(driver.paste("lRR\n").moves(), "lRR");
    assert_eq!(driver.keys("v").moves(), ". RRR");
    driver.paste("A..\n..B").shows("Par 3");
}

#[test]
fn a_picture_is_exported_from_the_window() {
    let mut driver = Driver::play(RING);
    let path = driver.file("ring");
    driver
        .keys("Esc")
        .press("Share and export")
        .press("Export a GIF…")
        .types(path.to_str().unwrap())
        .keys("Enter")
        .until_shown("Exported");
    assert!(fs::read(path.with_extension("gif")).unwrap().starts_with(b"GIF89a"));
}

/// Saves as careful editors do: to another name, and then by renaming.
pub fn save(path: &Path, name: &str, row: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path.with_extension("tmp"), format!("Level(name: \"{name}\", map: [\"{row}\"])")).unwrap();
    fs::rename(path.with_extension("tmp"), path).unwrap();
}

#[test]
fn play_follows_its_file() {
    let mut driver = Driver::open(|home| {
        save(&home.join("a.ron"), "One", "M.......G");
        Opening::Play { pack: Pack::read(&Source::Path(home.join("a.ron"))), index: None }
    });
    let path = driver.file("a.ron");
    driver.keys("Right");
    save(&path, "Two", "M.......G");
    assert_eq!(driver.until_shown("Two").moves(), "R", "new words keep the position");
    save(&path, "Two", "M..?..G");
    assert_eq!(driver.until_shown("“?” is not a cell").moves(), "R");
    fs::remove_file(&path).unwrap();
    driver.until_shown("Cannot read this file");
    save(&path, "Two", "M..G");
    assert_eq!(driver.until_shown("par 2 → 1").moves(), "");
    assert!(!driver.screen().contains("cannot be read"));
}

#[test]
fn a_pack_follows_added_removed_and_broken_files() {
    let mut driver = Driver::open(|home| {
        save(&home.join("pack/2.ron"), "Second", "M.G");
        Opening::Replay {
            pack: Some(Pack::read(&Source::Path(home.join("pack")))),
            index: 0,
            moves: None,
            search: false,
            onwards: false,
        }
    });
    let folder = driver.file("pack");
    save(&folder.join("1.ron"), "First", "MG");
    save(&folder.join("more/10.ron"), "Tenth", "M");
    driver.until_shown("2 of 3").keys("Esc").press("Levels").shows("1. First").keys("PgDn").shows("the map has no `G`");
    fs::remove_dir_all(folder.join("more")).unwrap();
    driver.until_shown("2. Second");
}
