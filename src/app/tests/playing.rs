//! Play by keyboard, pointer and gamepad, its hints, and the progress that it keeps.

use bevy::input::ButtonState;
use bevy::input::gamepad::{RawGamepadAxisChangedEvent, RawGamepadEvent};
use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::driver::{Driver, pack};
use super::{RING, RING_WIN};
use crate::app::game::board::BoardView;
use crate::level::{Cell, Person};
use crate::look::{Art, Reach, Tile};
use crate::opening::Opening;
use crate::store::Medal;

impl Driver {
    fn has_tile(&self, (row, col): (usize, usize), tile: Tile) -> bool {
        self.world().resource::<BoardView>().scene.tiles(Cell::new(row, col)).contains(&tile)
    }
}

#[test]
fn undo_redo_and_restart_keep_their_order_within_a_frame() {
    let mut driver = Driver::play("M..........G");
    assert_eq!(driver.keys("Right Right a u Ctrl+z y Right a Right").moves(), "RRRl R");
    assert_eq!(driver.keys("r").moves(), "");
    assert_eq!(driver.keys("Right u *u *u").moves(), "", "a held undo stops at the start");
    assert_eq!(driver.keys("Backspace").moves(), "RRRl R", "a restart can be undone");
    assert_eq!(driver.keys("Shift+u").moves(), "RRRl");
    assert_eq!(driver.keys("Shift+u").moves(), "");
    assert_eq!(driver.keys("Ctrl+Shift+z Ctrl+y").moves(), "RR");
}

#[test]
fn the_first_space_after_a_turn_that_ended_itself_only_says_so() {
    let mut driver = Driver::play("M..........G");
    assert_eq!(
        driver
            .keys("Right Right Right")
            .shows("Milo has no steps left. Greta can take 1 step")
            .keys("a Space")
            .shows("Turn 2 has already begun")
            .moves(),
        "RRRl"
    );
    assert_eq!(driver.keys("Space Space").moves(), "RRRl . .");
}

#[test]
fn wasd_go_by_place_and_other_keys_by_letter() {
    let mut driver = Driver::play("M.......\n.......G");
    // On a French keyboard Z is where W is, and on a Russian one there is no U.
    driver.key(KeyCode::KeyW, Key::Character("z".into()), ButtonState::Pressed, false);
    assert_eq!(driver.settle().moves(), "u");
    driver.key(KeyCode::KeyU, Key::Character("г".into()), ButtonState::Pressed, false);
    assert_eq!(driver.settle().moves(), "");
}

#[test]
fn held_keys_stop_short_of_danger_and_of_the_next_level() {
    let mut driver = Driver::play("Z.....M.......G");
    assert_eq!(driver.keys("Left *Left *Left").shows("stops short").moves(), "L");
    assert_eq!(driver.keys("Left").shows("Milo is on the stripes").moves(), "LL");
    let mut driver = Driver::play("2\n1 2\nMG\n1 3\nM.G");
    assert_eq!(driver.keys("Right *Right").keys("*Enter *Space *Right").title(), "Board 1 · met on turn 1 · Nightmaze");
    assert_eq!(driver.keys("Enter *Enter").title(), "Board 2 · turn 1 · Nightmaze");
}

#[test]
fn the_board_marks_reach_danger_and_the_turn_of_each_cell() {
    let mut driver = Driver::play("Z.....M.......G");
    let reach =
        |driver: &Driver, col| driver.world().resource::<BoardView>().scene.square(Cell::new(0, col)).reach[Person::M];
    assert_eq!(
        [2, 3, 4, 5, 9, 10].map(|col| reach(&driver, col)),
        [Reach::No, Reach::Fatal, Reach::Fatal, Reach::Safe, Reach::Safe, Reach::No]
    );
    assert_eq!([2, 3, 4, 5].map(|col| driver.settle().has_tile((0, col), Tile::FORECAST)), [false, true, true, false]);
    assert!(driver.keys("n").has_tile((0, 11), Tile::number(6).next().unwrap()));
}

#[test]
fn the_pointer_alone_wins_a_level() {
    let mut driver = Driver::play(RING);
    let target = driver.place((1, 8));
    assert!(
        driver.point(target).settle().has_tile((2, 8), Tile::guide(Person::M, 0b11)),
        "the route shows under the pointer"
    );
    assert_eq!(driver.click((1, 8)).press("Undo").press("Redo").click((2, 2)).moves(), "UUUu");
    driver.click((0, 3)).click((1, 2)).click((0, 3)).click((0, 2)).click((0, 2)).shows("Met on turn 4");
    assert_eq!(driver.press("Retry").moves(), "");
}

#[test]
fn a_click_walks_through_a_held_door() {
    let mut driver = Driver::play("M.D..\nXXX1G");
    assert_eq!(driver.click((0, 3)).moves(), "", "the door is shut");
    assert_eq!(driver.click((1, 3)).click((0, 3)).moves(), "lRRR");
}

#[test]
fn hints_come_in_stages_and_cost_the_last_star() {
    let mut driver = Driver::play(RING);
    driver
        .keys("Up h Enter")
        .shows("Someone has to run across the stripes")
        .lacks("Meet at")
        .keys("h")
        .shows("Meet at the heart on turn 4");
    assert!(driver.world().resource::<BoardView>().figures.iter().any(|figure| figure.art == Art::Heart));
    driver.keys("h").shows("Next: step Milo up");
    assert_eq!(driver.keys("h").title(), "Board · met on turn 4 · Nightmaze");
    assert_eq!((driver.keys("v").moves().as_str(), driver.medal()), ("U", None), "watching leaves the game as it was");
    assert_eq!(driver.keys("u").keys(RING_WIN).medal(), Some(Medal::AtPar));
    assert_eq!(
        driver.keys("r u").keys("v v").shows("The last star is for no hints").medal(),
        Some(Medal::AtPar),
        "undoing a restart brings its hints back"
    );
    assert_eq!(driver.keys("r").keys(RING_WIN).medal(), Some(Medal::Unaided));
}

#[test]
fn taking_over_and_pasting_keep_the_game_and_count_as_hints() {
    let mut driver = Driver::play(RING);
    assert_eq!(driver.keys("Down Left").keys("v Enter Home Right Enter").moves(), "U");
    assert_eq!(driver.keys("u u").moves(), "DL");
    let mut driver = Driver::play(RING);
    driver.paste("U").press("Watch");

    assert_eq!(driver.settle().keys("v").keys(RING_WIN).medal(), Some(Medal::AtPar));
}

#[test]
fn a_hint_speaks_when_asked_and_then_gives_way() {
    let mut driver = Driver::play("Z...M.........G");
    driver
        .shows("on the stripes")
        .keys("h Enter")
        .shows("Meet at the heart")
        .keys("Right Right Right")
        .shows("Milo has no steps left");
    assert_eq!(driver.keys("Esc").press("Levels").keys("Esc").moves(), "RRR");
}

#[test]
fn a_lost_game_is_rewound_to_the_last_move_that_could_win() {
    let mut driver = Driver::play(RING);
    assert!(
        !driver.keys("Up Up Up s s").screen().contains("no longer"),
        "outside the first chapter it waits to be asked"
    );
    driver.keys("Space Space Space Space h Enter").shows("Rewound");
    assert_eq!(driver.moves(), "UUUd");
    driver.keys("Esc").press("Settings").press_by("Always say when a game is lost", "Off");
    driver.keys("Esc Esc s").shows("can no longer be won");
    let mut driver = Driver::shipped("The short way");
    driver.keys("Up Up Up s s").shows("can no longer be won");
}

#[test]
fn progress_follows_the_map_and_not_the_name() {
    let renamed = format!("Level(name: \"Other\", map: {:?})", RING.lines().collect::<Vec<_>>());
    let mut driver = Driver::play(RING);
    driver.keys("Up Up Up w Up");
    let mut driver = driver.restart(|_| Opening::Play { pack: pack(&renamed), index: None });
    assert_eq!(driver.moves(), "UUUu U");
    driver.keys("Left Left w Left Left Left w Left");
    let driver = driver.restart(|_| Opening::Play { pack: pack(RING), index: None });
    assert_eq!((driver.moves().as_str(), driver.medal()), ("", Some(Medal::Unaided)));
}

#[test]
fn a_failed_save_is_shown_and_made_up_for() {
    let mut driver = Driver::play(RING);
    let obstacle = driver.file("records");
    std::fs::write(&obstacle, "").unwrap();
    driver.keys(RING_WIN).until_shown("Your progress could not be saved");
    std::fs::remove_file(obstacle).unwrap();
    driver.keys("Esc").press("Quit");
    assert_eq!(driver.restart(|_| Opening::Play { pack: pack(RING), index: None }).medal(), Some(Medal::Unaided));
}

#[test]
fn a_gamepad_alone_goes_from_the_title_to_a_win_and_through_the_menus() {
    use GamepadButton::{
        DPadDown as Down, DPadLeft as Left, DPadRight as Right, DPadUp as Up, East, North, RightTrigger, South, Start,
        West,
    };
    let mut driver = Driver::open(|_| Opening::Title);
    assert_eq!(
        driver.pad(&[South, South, Down, Right, East, RightTrigger, Right, Up]).moves(),
        "DRRu",
        "with M spent, the pad moves G"
    );
    assert_eq!(driver.pad(&[West, Left, West, Right, Up, Up]).moves(), "DRRu lRUU");
    let gamepad = driver.gamepad();
    for value in [-1.0, 0.0] {
        driver.app.world_mut().write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(
            gamepad,
            GamepadAxis::RightStickX,
            value,
        )));
        driver.frames(1);
    }
    driver.pad(&[North, South]).shows("Meet at the heart on turn 3. Y again");
    driver.hold(Right, 1.0).frames(20).hold(Right, 0.0).settle().shows("Met on turn 3");
    assert_eq!(driver.pad(&[South]).title(), "Company · turn 1 · Nightmaze");
    assert_eq!(
        driver.pad(&[Start, Right, South, RightTrigger, Right, South]).title(),
        "The coal hole · turn 1 · Nightmaze"
    );
}

#[test]
fn a_large_board_is_followed_and_the_other_person_is_pointed_to() {
    let mut driver = Driver::play(&format!("A{}B", ".".repeat(600)));
    driver.settle().keys(&"Right ".repeat(100));
    let camera = driver.world().resource::<BoardView>().camera.clone();
    assert!(camera.window().contains(driver.place((0, 100))) && !camera.window().contains(driver.place((0, 601))));
    assert!(camera.window().contains(driver.keys("0").place((0, 601))));
}
