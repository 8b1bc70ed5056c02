//! Making a pack in the window, and sending it.

use std::fs;

use super::driver::Driver;
use crate::app::platform::Device;
use crate::level::Pack;
use crate::opening::Opening;

const TITLE: &str = "Night school: 50%";
const CHAPTER: &str = "2. What, & why/how?";

impl Driver {
    fn add_level(&mut self, name: &str, wall: usize) -> &mut Self {
        self.press("New level").click((0, wall)).press_field("Name").keys("Ctrl+a").types(name).keys("Enter Ctrl+s");
        self.shows("Saved").keys("Esc").press("Levels")
    }

    /// Needs Arrange to be on.
    fn change_level(&mut self, tile: &str, how: &str) -> &mut Self {
        self.press(tile).press(how)
    }

    fn answer(&mut self, title: &str) -> &mut Self {
        self.types(title).keys("Enter")
    }

    fn copied_pack(&mut self) -> String {
        outline(&Pack::from_text(&self.press("This pack…").press("Copy as text").clipboard()))
    }
}

fn outline(pack: &Pack) -> String {
    let levels =
        pack.entries.iter().map(|entry| format!("{}>{}", entry.chapter, entry.level.as_ref().unwrap().about.name));
    format!("{} = {}", pack.title, levels.collect::<Vec<_>>().join(" "))
}

fn with_pack(names: &str) -> Driver {
    let mut driver = Driver::open(|_| Opening::Title);
    driver.press("Levels").press("New pack…").answer(TITLE).shows("no levels yet");
    for (wall, name) in names.split(' ').enumerate() {
        driver.add_level(name, wall);
    }
    driver.press("Arrange: off");
    driver
}

#[test]
fn a_pack_with_chapters_is_made_and_comes_back_the_same_as_text_or_a_link() {
    let mut driver = with_pack("A B C D E");
    driver.change_level("4. D", "Start a chapter here…").answer(CHAPTER);
    driver.change_level("1. A", "Start a chapter here…").answer("First");
    let expected = format!("{TITLE} = First>A First>B First>C {CHAPTER}>D {CHAPTER}>E");
    assert_eq!(driver.copied_pack(), expected);
    let text = driver.clipboard();
    driver.app.world_mut().resource_mut::<Device>().site = Some("https://example.org/".into());
    let link = driver.press("This pack…").press("Copy link").clipboard();

    for sent in [text, link] {
        let mut friend = Driver::open(|_| Opening::Title);
        friend.paste(&sent).shows("First").keys("Esc").press("Levels").press("This pack…").press("Make my own copy");
        assert_eq!(friend.shows("New level").copied_pack(), expected);
    }
}

#[test]
fn levels_are_reordered_duplicated_moved_and_deleted_and_none_is_lost() {
    let mut driver = with_pack("A B C");
    driver.change_level("1. A", "Later").change_level("1. B", "Duplicate").change_level("4. C", "Earlier");
    assert_eq!(driver.copied_pack(), format!("{TITLE} = >B >B >C >A"));
    assert_eq!(driver.change_level("3. C", "Delete").copied_pack(), format!("{TITLE} = >B >B >A"));
    assert_eq!(driver.press("Undo delete").copied_pack(), format!("{TITLE} = >B >B >C >A"));

    driver.press("New pack…").answer("Other").press("This pack…").press("Rename…").answer("Spare");
    driver.press("This pack…").press("Move up");
    assert!(driver.buttons("Spare")[0].y < driver.buttons(TITLE)[0].y);
    driver.press(TITLE).press("Arrange: off").change_level("4. A", "Move to Spare");
    assert_eq!(driver.copied_pack(), format!("{TITLE} = >B >B >C"));
    driver.press("Spare").press("This pack…").press("Delete").lacks("Spare").press("Undo delete");
    assert_eq!(driver.copied_pack(), "Spare = >A");
}

#[test]
fn edit_opens_a_level_with_a_file_in_place() {
    let mut driver = with_pack("A");
    driver.press("Arrange: on").press("1. A").keys("Esc").press("Edit").click((1, 1)).keys("Ctrl+s").shows("Saved");
    let saved = fs::read_to_string(driver.file("My packs/Night school- 50/01-level.ron")).unwrap();
    assert_eq!(saved.matches('X').count(), 2);
}

#[test]
fn slides_of_a_search_are_exported_from_the_screen() {
    let mut driver = Driver::watch("M..X...\n......G", None, true);
    driver.settle().keys("Esc").press("Share and export").press("Look: night").press("Size: to fit").keys("Esc Esc");
    let mut slides = Vec::new();
    for number in 1..=3 {
        let path = driver.file(&format!("{number}.png"));
        driver.keys("Right Esc").press("Share and export").press("Export what is on screen…");
        driver.paste(path.to_str().unwrap()).keys("Enter").until_shown("Exported");
        let bytes = fs::read(path).unwrap();
        assert_eq!(png::Decoder::new(std::io::Cursor::new(&bytes)).read_info().unwrap().info().size(), (800, 600));
        slides.push(bytes);
    }
    assert!(slides[0] != slides[1] && slides[1] != slides[2]);
}
