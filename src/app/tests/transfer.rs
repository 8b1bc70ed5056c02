//! Carrying progress from one machine to another.

use std::fs;
use std::path::Path;

use super::driver::Driver;
use crate::opening::Opening;
use crate::store::Medal;

impl Driver {
    fn carry(&mut self, button: &str, path: &Path) -> &mut Self {
        self.press("Settings").press(button).press_field("File name").keys("Ctrl+a").types(path.to_str().unwrap());
        self.keys("Enter")
    }
}

#[test]
fn an_import_keeps_the_better_game_and_the_players_own_unfinished_one() {
    let mut first = Driver::shipped("Hello");
    first.win().open_shipped("Company").keys("h Enter").win().open_shipped("Shut in").keys("Right");
    first.open_shipped("Roundabout").keys("Left Esc");
    let file = first.file("carried.ron");
    first.carry("Export progress…", &file).shows("Your progress is exported");

    let mut second = Driver::shipped("Company");
    second.win().open_shipped("Shut in").keys("Right Right");
    let mut second = second.restart(|_| Opening::Title);
    second.carry("Import…", &file).shows("It added to 2 levels");
    let mut second = second.restart(|_| Opening::Title);
    second.carry("Import…", &file).shows("It added to 0 levels").press("Close");
    assert_eq!(["Hello", "Company"].map(|name| second.open_shipped(name).medal()), [Some(Medal::Unaided); 2]);
    assert_eq!(["Shut in", "Roundabout"].map(|name| second.open_shipped(name).moves()), ["RR", "L"]);
}

#[test]
fn the_first_exported_file_still_opens_and_any_other_changes_nothing() {
    let exported = include_str!("../../../tests/fixtures/nightmaze-progress-1.ron");
    for (text, answer) in [
        (exported.to_owned(), "It added to 2 levels"),
        (format!("\u{feff}{}", exported.replace('\n', "\r\n")), "It added to 2 levels"),
        (exported.replace("2027-01-03\":", "../settings\":"), "is damaged"),
        (exported.replace("version: 1", "version: 9"), "newer"),
        ("Level(map: [\"MG\"])".into(), "not exported progress"),
    ] {
        let mut driver = Driver::open(|_| Opening::Title);
        let file = driver.file("carried.ron");
        fs::write(&file, text).unwrap();
        driver.carry("Import…", &file).shows(answer).flush();
        assert_eq!(driver.file("daily.ron").exists(), answer.starts_with("It added"));
    }
}
