//! The game in a real window.

use std::fs;
use std::time::Instant;

use crate::desktop::{Desktop, wait_for};
use crate::run;

const RING: &str = "XX.......XX\nXX.XXXXX.XX\nXX.XXXXX.XX\nXXGXXXXX.XX\nXX.XXXXXMXX\nXX.......XX\nXXXXX.XXXXX\nXXXXX.XXXXX\nXXXXXZXXXXX\n";
/// A small board's middle is here when playing and when editing.
const PLAY_MIDDLE: (i32, i32) = (640, 335);
const EDIT_MIDDLE: (i32, i32) = (551, 345);
const NO_VULKAN: [(&str, &str); 2] = [("VK_ICD_FILENAMES", "/nonexistent"), ("VK_DRIVER_FILES", "/nonexistent")];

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
    (1..=12).for_each(|number| {
        desktop.write(&format!("pack/{number}.ron"), &format!("(map: [\"MG{}\"])", ".".repeat(number)))
    });
    desktop.write("gift.txt", &run(desktop.folder(), &["convert", "pack", "--to", "code"], "").out);
    desktop.start("play gift.txt").shows("1 · turn 1").keys("Right").rest().keys("Return").shows("2 · turn 1").rest();
    desktop.start("").keys("Down Return Next Right Return").shows("12 · turn 1");
}

#[test]
#[ignore = "needs a real window"]
fn the_window_opens_where_it_was_closed_and_outlives_any_width() {
    let mut desktop = Desktop::with("row.txt", "M.....G");
    let place = |desktop: &Desktop| desktop.x(&format!("getwindowgeometry {}", desktop.window));
    desktop.environment.push(("WINIT_X11_SCALE_FACTOR", "1.5"));
    assert!(place(desktop.start("play row.txt")).ends_with("1860x900"), "{}", place(&desktop));

    desktop.x(&format!("windowsize {} 17000 600", desktop.window));
    desktop.rest().keys("Right Right Right a").shows("row · turn 2");
    desktop.x(&format!("windowsize {0} 1200 900 windowmove {0} 300 100", desktop.window));
    desktop.rest();
    desktop.quit();
    let again = place(desktop.start(""));
    assert!(again.contains("300,100") && again.ends_with("1200x900"), "{again}");
}

#[test]
#[ignore = "needs a real window"]
fn a_french_keyboard_has_her_keys_in_their_place_and_ctrl_where_it_was_put() {
    let mut desktop = Desktop::with("row.txt", "M.....G");
    desktop.set_keyboard("fr -option ctrl:nocaps");
    desktop.start("play row.txt").keys("Right Right Right q").shows("row · turn 2");
    // These are the places of Caps Lock and of A, which here are Ctrl and Q.
    desktop.x("keydown 66 key 38 keyup 66");
    wait_for(|| "Ctrl+Q to quit".into(), || desktop.x(&format!("getwindowname {}", desktop.window)).is_empty());
}

#[test]
#[ignore = "needs a real window"]
fn with_no_vulkan_it_plays_on_opengl() {
    let mut desktop = Desktop::with("row.txt", "M.....G");
    desktop.environment.extend(NO_VULKAN);
    desktop.start("play row.txt").click(PLAY_MIDDLE, 0, 0).click(PLAY_MIDDLE, 0, 2).shows("row · turn 2");
}

#[test]
#[ignore = "needs a real window"]
fn with_no_gpu_one_message_points_to_solve() {
    let desktop = Desktop::with("ring.txt", RING);
    let no_opengl = ("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent");
    let output = desktop.command("play ring.txt").envs(NO_VULKAN).envs([no_opengl]).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(2), 2), "{message}");
    assert!(message.contains("no graphics driver") && message.contains("nightmaze solve"), "{message}");
}

#[test]
#[ignore = "needs a real window"]
fn a_lively_window_comes_to_rest() {
    let mut desktop = Desktop::with("ring.txt", RING);
    desktop.start("play ring.txt").write("home/settings.ron", "(version: 2, content: ())");
    let began = Instant::now();
    desktop.start("play ring.txt");
    assert!(began.elapsed().as_secs() >= 14, "it was never lively");
}
