//! Copying and pasting.

use std::fs;

use super::driver::Driver;
use super::editing::FILE;
use crate::app::editor::Editor;
use crate::level::{Draft, Level, code};
use crate::opening::Opening;

const OWN_RULES: &str = r#"Level(
    name: "Mine", author: "Me", intro: "Hello.", rules: (m_steps: 1, ghost_spread: 1), map: ["M......G"])"#;

impl Driver {
    fn draft(&self) -> Draft {
        self.world().resource::<Editor>().draft().clone()
    }
}

#[test]
fn a_copied_map_keeps_its_rules_wherever_it_is_pasted() {
    let copied = Driver::edit(OWN_RULES).keys("Ctrl+Shift+c").clipboard();
    assert_eq!(crate::par(&copied.parse().unwrap()), Some(4));
    assert_eq!(Driver::edit(FILE).paste(&copied).title(), "mine · par 4 · Nightmaze");
    let copied = Driver::play(OWN_RULES).keys("Ctrl+Shift+c").clipboard();
    Driver::open(|_| Opening::Title).paste(&copied).shows("Par 4");
}

#[test]
fn a_pasted_map_leaves_the_rules_and_the_words() {
    let mut driver = Driver::edit(OWN_RULES);
    assert_eq!(driver.paste("M....G").title(), "Mine · par 3 · Nightmaze");
    let about = driver.draft().about;
    assert_eq!([about.author, about.intro], ["Me", "Hello."]);
}

#[test]
fn copy_then_paste_gives_the_same_draft_even_if_it_is_not_a_level() {
    for text in
        [FILE, OWN_RULES, r#"Level(map: ["M..D", ".#.."])"#, r#"Level(rules: (g_steps: 2), map: ["1111", "...."])"#]
    {
        let mut driver = Driver::edit(text);
        let (map, rules) = (driver.map(), driver.draft().rules);
        let copied = driver.keys("Ctrl+Shift+c").clipboard();
        assert_ne!(driver.click((0, 1)).map(), map);
        assert_eq!((driver.paste(&copied).map(), driver.draft().rules), (map, rules), "{text}");
    }
}

#[test]
fn a_paste_reads_as_a_file_does() {
    let level: Level = "M...........G".parse().unwrap();
    let code = code::write(&level).unwrap();
    let (start, end) = code.split_at(code.len() / 2);
    for (text, par) in [
        ("#A     B#".into(), "Par 6"),
        ("MD.G\n1111".into(), "Par 2"),
        (format!("Try `{code}`, it is short."), "Par 3"),
        (format!("> {start}\r\n> {end}\r\n"), "Par 3"),
    ] {
        Driver::open(|_| Opening::Title).paste(&text).shows(par);
        let mut driver = Driver::open(|_| Opening::Title);
        let path = driver.file("dropped.txt");
        fs::write(&path, &text).unwrap();
        driver.drop_file(&path).shows(par);
    }
}

#[test]
fn in_the_open_dialog_a_paste_goes_into_the_name() {
    let mut driver = Driver::edit(FILE);
    let other = driver.file("other.ron");
    fs::write(&other, OWN_RULES).unwrap();
    driver.keys("Ctrl+o").paste(&format!("{}\n", other.display())).lacks("cannot be pasted");
    assert_eq!(driver.keys("Enter").title(), "Mine · par 4 · Nightmaze");
}

#[test]
fn no_key_goes_through_a_dialog() {
    for (opener, dialog) in [("Ctrl+o", "Cancel"), ("Esc", "Resume"), ("Ctrl+n", "Discard")] {
        let mut driver = Driver::edit(FILE);
        let painted = driver.click((0, 2)).map();
        driver.keys(opener).shows(dialog).paste("M.G").keys("Ctrl+z u Delete t Ctrl+n Ctrl+Shift+c").shows(dialog);
        assert_eq!((driver.map(), driver.saved(), driver.clipboard()), (painted, FILE.into(), "M.G".into()));
    }
}
