//! Which scenery is shown, and choosing one in the editor.

use std::fs;

use super::driver::Driver;
use crate::app::game::Behind;
use crate::app::game::board::BoardView;
use crate::app::platform::Atmosphere;
use crate::look::Backdrop;
use crate::opening::Opening;
use crate::store::Document;

impl Driver {
    /// The name of the board's scenery, which the backdrop and the ambience must share.
    fn scenery(&mut self) -> &'static str {
        let world = self.settle().world();
        let scenery = world.resource::<BoardView>().scene.scenery();
        assert_eq!(world.resource::<Behind>().picture, Backdrop::Night(scenery));
        assert_eq!(world.resource::<Atmosphere>().scenery, scenery);
        scenery.name()
    }
}

#[test]
fn a_copy_keeps_the_scenery_of_its_chapter() {
    let mut driver = Driver::shipped("The map room");
    assert_eq!(driver.scenery(), "Library");
    assert_eq!(driver.keys("Esc").press("Edit a copy").scenery(), "Library");
}

#[test]
fn the_editor_names_a_scenery_and_strokes_never_change_it() {
    let mut driver = Driver::open(|home| {
        let path = home.join("mine.ron");
        fs::write(&path, "(map: [\"M.......\", \".......G\"])").unwrap();
        Opening::Edit(Box::new(Document::open(&path).unwrap()))
    });
    let first = driver.scenery();
    for col in 1..7 {
        assert_eq!(driver.click((0, col)).scenery(), first);
    }
    assert_eq!(driver.keys("t").scenery(), first);
    assert_eq!(driver.keys("t").press("→").press("→").keys("Ctrl+s").scenery(), "Cellar");
    assert!(fs::read_to_string(driver.file("mine.ron")).unwrap().starts_with("(scenery: Cellar, map:"));
    assert_eq!(driver.keys("u").scenery(), "Garden");
}
