//! The layouts for a phone, upright and on its side.

use bevy::prelude::*;

use super::driver::Driver;
use crate::app::flow::{ChooseFile, Closing, Dialog, Go, Intent, NextLevel, OpenDialog};
use crate::app::game::board::BoardView;
use crate::app::platform::Device;
use crate::app::ui::{Pressable, TARGET};
use crate::level::Cell;
use crate::look::Lie;
use crate::opening::Opening;

impl Driver {
    fn on_phone(&mut self, size: Vec2) -> &mut Self {
        self.app.world_mut().resource_mut::<Device>().is_handheld = true;
        self.resize(size.x, size.y).tap(Vec2::ZERO)
    }

    fn does(&mut self, intent: impl Into<Intent>) -> &mut Self {
        let world = self.app.world_mut();
        intent.into().trigger(&mut world.commands());
        world.flush();
        self.settle()
    }

    /// Every button is large enough, and every button and text is on screen or can be scrolled to.
    #[track_caller]
    fn fits(&mut self, size: Vec2) -> &mut Self {
        let screen = self.screen();
        let world = self.app.world_mut();
        let mut nodes = world.query_filtered::<(&ComputedNode, &UiGlobalTransform, Option<&Text>, Has<CalculatedClip>), Or<(With<Pressable>, With<Text>)>>();
        for (node, place, text, is_clipped) in nodes.iter(world) {
            let rect = Rect::from_center_size(place.translation, node.size());
            let what = format!("{:?} at {rect:?} in {size}: {screen}", text.map(|text| &text.0));
            assert!(text.is_some() || rect.size().min_element() >= TARGET, "too small: {what}");
            assert!(rect.min.x >= 0.0 && rect.max.x <= size.x, "too wide: {what}");
            assert!(is_clipped || (rect.min.y >= 0.0 && rect.max.y <= size.y), "too tall: {what}");
        }
        for key in ["Space", "Esc", "Ctrl", "Shift", "WASD", "W A S D", "rrows", "lick", "Mouse", " key", "Keys"] {
            assert!(!screen.contains(key), "“{key}” is named in: {screen}");
        }
        self
    }
}

#[test]
fn every_screen_fits_fingers_and_names_no_key() {
    for size in [Vec2::new(360.0, 640.0), Vec2::new(640.0, 360.0), Vec2::new(820.0, 1180.0)] {
        let mut driver = Driver::open(|_| Opening::Title);
        driver.on_phone(size).fits(size);
        for dialog in [Dialog::Rules, Dialog::Settings, Dialog::Daily, Dialog::Endless] {
            driver.does(Closing::then(OpenDialog(dialog))).fits(size);
        }
        driver.does(Closing::then(Go::Levels)).fits(size).does(Go::Continue).fits(size).press("Begin").fits(size);
        driver.press("Hint").fits(size).press("Take the hint").fits(size).win().fits(size);
        driver.press("Compare").fits(size).press("Search").fits(size).press("Menu").fits(size);
        driver.does(Closing::then(Go::NewLevel)).fits(size).press("Details").fits(size);
        driver.press("Suggest").fits(size).does(Closing::then(OpenDialog(Dialog::Arrange))).fits(size);
        driver.does(Closing::then(ChooseFile::Save(None))).fits(size).does(Closing::then(Go::Title));
        for index in [7, 57] {
            let name = crate::level::builtin::campaign().level(index).unwrap().about.name.clone();
            driver.open_shipped(&name).fits(size).win().fits(size).app.world_mut().trigger(NextLevel);
            driver.settle().fits(size).does(Closing::then(Go::Title));
        }
    }
}

#[test]
fn a_wide_board_turns_and_keys_taps_and_hints_follow_the_screen() {
    let mut driver = Driver::play("M..........\n..........G");
    let lie = |driver: &Driver| driver.world().resource::<BoardView>().camera.lie;
    assert_eq!(lie(driver.on_phone(Vec2::new(390.0, 844.0))), Lie::Turned);
    let (him, her) = (driver.place((0, 0)), driver.place((1, 10)));
    assert!(him.x > her.x && him.y < her.y);
    assert_eq!(driver.world().resource::<BoardView>().camera.cells_in_view(), [Cell::new(0, 0), Cell::new(1, 10)]);
    let ahead = driver.place((1, 2));
    assert_eq!(driver.keys("Left").swipe(her, Vec2::Y * 60.0).tap(ahead).moves(), "DRR");
    assert_eq!(driver.keys("w").moves(), "DRRl");
    driver.press("Hint").press("Take the hint").press("Hint").shows("Next: step Milo down");
    assert_eq!(lie(driver.resize(844.0, 390.0)), Lie::AsWritten);
}

#[test]
fn a_finger_scrolls_a_tall_dialog_without_pressing_what_it_starts_on() {
    let mut driver = Driver::open(|_| Opening::Title);
    driver.on_phone(Vec2::new(640.0, 360.0)).press("Settings");
    let (less, back) = (driver.buttons("−")[2], driver.buttons("Back")[0]);
    assert!(back.y > 360.0);
    driver.swipe(less, Vec2::Y * -200.0).lacks("75%");
    let back = driver.buttons("Back")[0];
    driver.tap(back).lacks("Volume");
}

#[test]
fn a_dialog_scrolls_only_if_it_is_taller_than_the_window() {
    for (height, scrolls) in [(720.0, false), (400.0, true)] {
        let mut driver = Driver::open(|_| Opening::Title);
        driver.resize(1280.0, height).press("Rules and keys");
        let button = *driver.texts("All keys…").first().unwrap();
        let before = driver.middle_of(button);
        driver.point(Vec2::new(640.0, height / 2.0)).scroll(-1.0);
        assert_eq!(driver.middle_of(button).y < before.y, scrolls);
    }
}
