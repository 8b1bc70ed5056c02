//! The editor: painting, fields, and that nothing is lost.

use std::fs;

use super::driver::Driver;
use super::watching::save;
use crate::app::editor::Editor;
use crate::level::Level;
use crate::opening::Opening;
use crate::store::Document;
use bevy::prelude::*;

pub const FILE: &str =
    "// Mine.\r\nLevel(\r\n  map: [\r\n    \"m....\", // top\r\n    \".#...\",\r\n    \"....g\",\r\n  ],\r\n)\r\n";

impl Driver {
    pub fn edit(text: &str) -> Self {
        Self::open(|home| {
            fs::write(home.join("mine.ron"), text).unwrap();
            Opening::Edit(Document::open(&home.join("mine.ron")).unwrap().into())
        })
    }

    pub fn map(&self) -> String {
        self.world().resource::<Editor>().draft().rows().collect::<Vec<_>>().join(" ")
    }

    pub fn saved(&self) -> String {
        fs::read_to_string(self.file("mine.ron")).unwrap()
    }
}

#[test]
fn each_tool_paints_and_the_verdict_follows() {
    let mut driver = Driver::edit(FILE);
    assert_eq!(driver.title(), "mine · par 2 · Nightmaze");
    assert_eq!(driver.drag((0, 3), (2, 3)).shows("walled apart").title(), "mine · unsolvable · Nightmaze");
    assert_eq!(driver.keys("u r").drag((2, 0), (0, 4)).map(), "m#### ##..# ####g", "people are not painted over");
    assert_eq!(driver.keys("b .").click((0, 2)).map(), "m.... ..... ....g");
    assert_eq!(driver.keys("l x").drag((0, 1), (1, 4)).map(), "m##.. ..### ....g");
    assert_eq!(driver.keys("p z").click((2, 0)).drag((2, 0), (2, 1)).drag((0, 0), (0, 4)).map(), ".##.M ..### .Z..g");
    let person = driver.place((2, 4));
    driver.drag_between(MouseButton::Right, person, person).shows("The map has no “G”");
    assert_eq!(driver.title(), "mine · incomplete · Nightmaze");
    assert!(driver.keys("Ctrl+s").saved().contains("\".Z...\""), "a draft is saved too");
    assert_eq!(
        driver.keys("g Up Up Left Space d Left Left Left Space").shows("Door “D” has no plate").map(),
        "D##GM ..### .Z..."
    );
}

#[test]
fn a_save_changes_only_what_was_edited() {
    let mut driver = Driver::edit(FILE);
    driver.click((0, 2)).press_by("Top", "+").press_field("Name").types("Ночь \"2\"");
    driver.press_field("M steps").types("1").keys("Ctrl+s");
    let expected = "// Mine.\r\nLevel(\r\n  name: \"Ночь \\\"2\\\"\",\r\n  rules: (m_steps: 1),\r\n  map: [\r\n    \".....\",\r\n    \"m.#..\", // top\r\n    \".#...\",\r\n    \"....g\",\r\n  ],\r\n)\r\n";
    assert_eq!((driver.saved().as_str(), driver.title()), (expected, "Ночь \"2\" · par 3 · Nightmaze"));
    assert_eq!(driver.keys("Esc u u u u Ctrl+s").saved(), FILE);
    assert_eq!(driver.press_field("Width").types("12").keys("Enter").map().len(), 3 * 13 - 1);
}

#[test]
fn a_test_play_comes_back_with_nothing_lost() {
    let mut driver = Driver::edit(FILE);
    driver.click((0, 2)).keys("t Down Down Right a Right Right").shows("Met on turn 2");
    assert_eq!(driver.keys("t").map(), "m.#.. .#... ....g");
    assert_eq!(driver.keys("u").map(), "m.... .#... ....g");
}

#[test]
fn closing_with_unsaved_work_asks() {
    let mut driver = Driver::edit(FILE);
    let close = bevy::window::WindowCloseRequested { window: Entity::PLACEHOLDER };
    driver.click((0, 2)).keys("t").send(close.clone()).settle().shows("Save “mine”?").press("Cancel");
    assert!(driver.app.should_exit().is_none());
    driver.send(close).settle().queue("Enter").until("it exits", |driver| driver.app.should_exit().is_some());
    assert!(driver.saved().contains("m.#.."));
    assert!(!driver.restart(|_| Opening::Title).screen().contains("Recover"));
}

#[test]
fn after_a_kill_the_draft_is_offered_again() {
    let mut driver = Driver::edit(FILE);
    driver.click((0, 2));
    let mut driver = driver.restart(|_| Opening::Title);
    driver.press("Not now");
    let mut driver = driver.restart(|_| Opening::Title);
    assert_eq!(driver.press("Recover").keys("Ctrl+s").saved(), FILE.replace("m....", "m.#.."));
    assert!(!driver.restart(|_| Opening::Title).screen().contains("Recover"));
}

#[test]
fn an_outside_change_never_replaces_painting_unasked_or_the_reverse() {
    let mut driver = Driver::edit(FILE);
    let path = driver.file("mine.ron");
    save(&path, "Outside", "M..G");
    assert_eq!(driver.until_shown("par 2 → 1").settle().click((0, 1)).map(), "MX.G");
    save(&path, "Again", "M...G");
    assert_eq!(driver.until_shown("has changed on disk").settle().press("Keep mine").map(), "MX.G");
    assert!(driver.keys("Ctrl+s").shows("Replacing it loses").keys("Enter").saved().contains("Again"));
    assert!(driver.keys("Ctrl+s").press("Replace").saved().contains("MX.G"));
    driver.click((0, 2));
    save(&path, "Last", "M.G");
    assert_eq!(driver.until_shown("has changed on disk").settle().press("Reload").map(), "M.G");
    assert_eq!(driver.keys("u").map(), "MXXG");
}

#[test]
fn a_copy_is_saved_under_a_safe_name_and_appears_in_the_picker() {
    let mut driver = Driver::play("Level(name: \"../a/b\", map: [\"M..G\"])");
    driver.keys("Esc").press("Edit a copy").keys("Ctrl+s Enter").shows("Saved");
    assert!(driver.file("My levels/a-b.ron").exists());
    driver.keys("Esc").press("Levels").press("My levels").shows("1. ../a/b");
}

#[test]
fn under_a_new_name_the_save_key_saves_there_and_the_file_is_followed() {
    let mut driver = Driver::edit(FILE);
    driver.click((0, 2)).keys("Ctrl+Shift+s").types("new/copy").keys("Ctrl+s").shows("Saved");
    assert_eq!(driver.saved(), FILE);
    save(&driver.file("new/copy.ron"), "Outside", "M..G");
    driver.until_shown("Outside");
}

#[test]
fn fast_typing_goes_to_the_right_fields() {
    let mut driver = Driver::edit(FILE);
    driver.press_field("Name").keys("a b Left x Tab c d Backspace Space e Tab f Ctrl+a g Enter u");
    let about = &driver.world().resource::<Editor>().draft().about;
    assert_eq!([&about.name, &about.author, &about.intro], ["axb", "c e", ""]);
}

#[test]
fn a_pasted_code_or_map_can_be_undone() {
    let mut driver = Driver::edit(FILE);
    let level: Level = "Level(name: \"Sent\", map: [\"A.B\"])".parse().unwrap();
    assert_eq!(driver.paste(&crate::level::code::write(&level).unwrap()).title(), "Sent · par 2 · Nightmaze");
    assert_eq!(driver.paste("M . G\r\n").title(), "Sent · par 1 · Nightmaze");

    assert_eq!(driver.keys("u u").map(), "m.... .#... ....g");
}
