//! The editor's selection, mirror, findings and suggestions.

use std::fs;

use super::driver::Driver;
use crate::app::editor::Editor;
use crate::app::game::board::{BoardView, middle};
use crate::level::{Cell, Person};
use crate::look::{Art, Visit};
use crate::opening::Opening;
use crate::store::Document;

const COMMENTED: &str = "Level(\n    map: [\n        \"MX...\", // his\n        \"Z.X..\", // the ghost's\n        \"....G\", // hers\n    ],\n)\n";

impl Driver {
    fn editing(text: &str) -> Self {
        let mut driver = Self::open(|home| {
            fs::write(home.join("level.ron"), text).unwrap();
            Opening::Edit(Box::new(Document::open(&home.join("level.ron")).unwrap()))
        });
        driver.settle();
        driver
    }

    fn rows(&self) -> String {
        self.world().resource::<Editor>().draft().rows().collect::<Vec<_>>().join("/")
    }

    fn arrange(&mut self, label: &str) -> &mut Self {
        self.keys("o").press(label)
    }

    fn figures_of(&self, art: Art) -> Vec<bevy::math::Vec2> {
        let figures = self.world().resource::<BoardView>().figures.iter();
        figures.filter(|figure| figure.art == art).map(|figure| figure.at).collect()
    }
}

#[test]
fn each_way_of_arranging_is_one_undo() {
    let mut driver = Driver::editing(COMMENTED);
    let start = driver.rows();
    for (is_selected, label, rows) in [
        (false, "Flip across", "...XM/..X.Z/G...."),
        (false, "Flip down", "....G/Z.X../MX..."),
        (false, "Turn", ".ZM/..X/.X./.../G.."),
        (false, "New row 2", "MX.../...../Z.X../....G"),
        (false, "Delete column 3", "MX../Z.../...G"),
        (true, "Flip across", ".XM../X.Z../....G"),
        (true, "Turn", "ZM.../.X.../X...G"),
        (true, "Crop", "MX./Z.X"),
        (true, "Cut", "...../...../....G"),
        (true, "New column 1", ".MX.../.Z.X../.....G"),
        (true, "Delete rows 1–2", "....G"),
    ] {
        driver.keys("p");
        if is_selected {
            driver.keys("v").drag((0, 0), (1, 2));
        } else {
            driver.keys("v").click((1, 2)).keys("p");
        }
        assert_eq!(driver.arrange(label).rows(), rows, "{label}");
        assert_eq!(driver.keys("u").rows(), start, "{label}");
    }
}

#[test]
fn a_selection_is_moved_and_pasted_and_nobody_is_doubled() {
    let mut driver = Driver::editing(COMMENTED);
    assert_eq!(driver.keys("v").drag((0, 0), (0, 1)).drag((0, 0), (2, 1)).rows(), "...../Z.X../.MX.G");
    assert_eq!(driver.keys("Ctrl+c").clipboard(), "MX\n");
    assert_eq!(driver.click((0, 4)).keys("Ctrl+v").rows(), "...MX/Z.X../..X.G");
    assert_eq!(driver.keys("Delete").rows(), "...../Z.X../..X.G");
    assert_eq!(driver.keys("p").arrange("Crop").rows(), "Z.X../..X.G");
}

#[test]
fn comments_stay_beside_their_rows() {
    let mut driver = Driver::editing(COMMENTED);
    driver.arrange("New row 2").arrange("New column 3").keys("Ctrl+s").shows("Saved");
    let saved = fs::read_to_string(driver.file("level.ron")).unwrap();
    assert!(saved.contains("\"MX....\", // his\n        \"......\",\n        \"Z..X..\", // the ghost's"), "{saved}");
    driver.arrange("Turn").keys("Ctrl+s");
    assert_eq!(fs::read_to_string(driver.file("level.ron")).unwrap().matches("//").count(), 3);
}

#[test]
fn a_mirror_paints_each_image() {
    let mut driver = Driver::editing(r#"Level(map: ["M....", ".....", "....G"])"#);
    assert_eq!(driver.keys("i").click((0, 1)).rows(), "MX.X./...../....G");
    assert_eq!(driver.keys("i i").click((0, 4)).rows(), "MX.XX/...../X...G");
}

#[test]
fn it_shows_every_meeting_cell_or_how_far_each_gets() {
    let mut driver = Driver::editing(r#"Level(map: ["Z.......", "XXXX.XX.", "..M....G"])"#);
    assert_eq!(driver.shows("4 meeting cells").shows("The deadline is turn 4").figures_of(Art::Heart).len(), 4);
    driver.click((1, 7)).click((2, 6)).shows("G reaches 1 cell, and is caught by turn 5");
    let visits = |driver: &Driver, col| driver.world().resource::<BoardView>().scene.square(Cell::new(2, col)).visits;
    assert_eq!((visits(&driver, 5)[Person::M], visits(&driver, 5)[Person::G]), (Visit::Visited, Visit::No));
    assert_eq!(visits(driver.keys("u"), 5), [Visit::No; 2]);
}

#[test]
fn a_note_marks_its_cell_when_it_is_pointed_at() {
    let mut driver = Driver::editing(r#"Level(map: ["M.1.G"])"#);
    let note = driver.buttons("Plate 1 at row 1, column 3 has no door.")[0];
    assert_eq!(driver.point(note).settle().figures_of(Art::Pointer), [middle(Cell::new(0, 2))]);
}

#[test]
fn a_suggestion_does_what_it_says_when_its_cell_is_clicked() {
    let mut driver = Driver::editing(r#"Level(map: ["M..X..G"])"#);
    driver.press("Suggest").until_shown("The best of").shows("It can be won, at par 2.");
    assert_eq!(driver.click((0, 3)).shows("Par 2").rows(), "M.....G");
}
