//! Playing and painting with fingers.

use bevy::input::touch::TouchPhase::{self, Ended, Moved, Started};
use bevy::prelude::*;

use super::driver::Driver;
use crate::app::game::board::BoardView;
use crate::opening::Opening;

impl Driver {
    fn finger(&mut self, id: u64, phase: TouchPhase, position: Vec2) -> &mut Self {
        self.send(TouchInput { phase, position, window: self.window, force: None, id })
    }

    pub fn tap(&mut self, at: Vec2) -> &mut Self {
        self.swipe(at, Vec2::new(3.0, 9.0))
    }

    pub fn swipe(&mut self, from: Vec2, by: Vec2) -> &mut Self {
        self.finger(1, Started, from).finger(1, Moved, from + by / 2.0).finger(1, Moved, from + by);
        self.finger(1, Ended, from + by).settle()
    }

    /// Spreads two fingers to twice as far apart, and lifts one before the other.
    fn pinch(&mut self, at: Vec2) -> &mut Self {
        let aside = Vec2::X * 80.0;
        self.finger(1, Started, at).finger(2, Started, at + aside).finger(2, Moved, at + 2.0 * aside);
        self.finger(2, Ended, at + 2.0 * aside).finger(1, Moved, at - aside).finger(1, Ended, at - aside).settle()
    }

    fn cell_size(&self) -> f32 {
        self.world().resource::<BoardView>().camera.scale()
    }
}

#[test]
fn a_tap_walks_a_swipe_steps_once_and_a_hold_only_points() {
    let mut driver = Driver::play("M.......\n.......G");
    let [near, far] = [(0, 2), (0, 5)].map(|cell| driver.place(cell));
    assert_eq!(driver.tap(near).moves(), "RR");
    assert_eq!(driver.swipe(far, Vec2::new(20.0, 200.0)).moves(), "RRD");
    assert_eq!(driver.swipe(far, Vec2::new(-90.0, 10.0)).moves(), "RRDl", "he has no steps left");

    driver.finger(1, Started, near).settle().finger(1, Moved, far).settle().shows("Milo on turn 3");
    assert_eq!(driver.finger(1, Ended, far).settle().lacks("Milo on turn").moves(), "RRDl");
    let undo = driver.buttons("Undo")[0];
    assert_eq!(driver.tap(undo).moves(), "RRD");
}

#[test]
fn on_a_large_board_fingers_zoom_and_pan_and_move_nobody() {
    let mut driver = Driver::play(&format!(
        "M{}\n{}{}G",
        ".".repeat(199),
        format!("{}\n", ".".repeat(200)).repeat(100),
        ".".repeat(199)
    ));
    let (size, middle) = (driver.cell_size(), Vec2::new(600.0, 300.0));
    assert_eq!(driver.pinch(middle).cell_size(), 2.0 * size);
    let before = driver.place((0, 0));
    assert_eq!(driver.swipe(middle, Vec2::splat(-100.0)).place((0, 0)), before - 100.0);
    assert_eq!(driver.moves(), "");
}

#[test]
fn in_the_editor_a_finger_paints_and_a_pinch_does_not() {
    let mut driver = Driver::open(|_| Opening::Title);
    let editor = driver.buttons("Editor")[0];
    driver.tap(editor);
    let [top, bottom] = [(0, 7), (8, 7)].map(|cell| driver.place(cell));
    let between = driver.place((4, 7));
    driver.pinch(between).keys("0").shows("Par 3");
    assert_eq!(driver.keys("Ctrl+Shift+c").clipboard().matches('X').count(), 0);
    driver.swipe(top, bottom - top).shows("Unsolvable");
}
