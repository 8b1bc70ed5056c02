//! The game neither traps nor misleads the player, nor plays for them.

use bevy::input::ButtonState;
use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::driver::Driver;
use super::{RING, RING_WIN};
use crate::app::game::board::BoardView;
use crate::level::{Cell, Person};
use crate::look::{Art, RIM};
use crate::opening::Opening;
use crate::rules::Outcome;
use crate::store::Medal;

#[test]
fn a_click_walks_at_most_this_turns_steps() {
    let mut driver = Driver::shipped("Rooted");
    driver.click((9, 3));
    assert_eq!((driver.game().history.moves().0.len(), driver.game().outcome), (4, Outcome::Playing));
}

#[test]
fn in_a_maze_a_click_walks_as_far_as_the_next_fork() {
    let mut driver = Driver::play("A.#..B\n#....#\n###.##");
    assert_eq!(driver.click((0, 5)).moves(), "RDRR");
    assert_eq!(Driver::play("A.#B\n#...").click((0, 3)).moves(), "RDRRU", "there is no fork");
}

#[test]
fn a_click_stops_on_a_fatal_cell_only_if_that_is_the_one_clicked() {
    let mut driver = Driver::shipped("Thread the needle");
    let size = driver.game().level.size();
    let mut fatal_stops = 0;
    for cell in (0..size.area()).map(|index| size.cell(index)) {
        driver.click((cell.row.into(), cell.col.into()));
        let game = driver.game();
        let (start, now) = (game.history.at(game.history.start()), game.history.position());
        for person in Person::BOTH.into_iter().filter(|&person| now.cells[person] != start.cells[person]) {
            if game.referee().is_doomed(start, now.cells[person]) {
                assert_eq!(now.cells[person], cell);
                fatal_stops += 1;
            }
        }
        driver.keys("r").click((3, 3));
    }
    assert!(fatal_stops > 0);
}

#[test]
fn a_held_key_does_not_walk_on_into_the_next_level() {
    let mut driver = Driver::play("2\n1 2\nMG\n1 9\nM.......G");
    driver.key(KeyCode::ArrowRight, Key::ArrowRight, ButtonState::Pressed, false);
    driver.settle().press("Next level").key(KeyCode::ArrowRight, Key::ArrowRight, ButtonState::Pressed, true);
    assert_eq!(driver.settle().title(), "Board 2 · turn 1 · Nightmaze");
    assert_eq!(driver.moves(), "");
}

#[test]
fn whatever_costs_a_star_asks_first() {
    let ways: [fn(&mut Driver) -> &mut Driver; 5] = [
        |driver| driver.keys("h"),
        |driver| driver.keys("Space Space Space Space").shows("caught").keys("h"),
        |driver| driver.keys("v"),
        |driver| driver.keys("Up Esc").press("Watch my moves"),
        |driver| driver.paste("UU"),
    ];
    for way in ways {
        let mut driver = Driver::play(RING);
        way(&mut driver).shows("third star").press("Keep trying");
        assert_eq!(driver.keys("r").keys(RING_WIN).medal(), Some(Medal::Unaided));
        driver.keys("r h").lacks("third star").shows("H again shows");
    }
    Driver::watch(RING, None, false).keys("Home Right Enter").shows("third star");
}

#[test]
fn danger_comes_before_a_hint() {
    let mut driver = Driver::play("Z...M.........G");
    driver.keys("h Enter").shows("on the stripes").shows("Meet at the heart");
    driver.keys("h").shows("on the stripes").shows("Next: step Milo right");
}

#[test]
fn nobody_is_told_to_step_who_cannot() {
    Driver::shipped("Shut in").keys("Right Right Up").lacks("Greta can take").shows("Greta has nowhere to step");
}

#[test]
fn the_rules_page_gives_the_levels_own_speeds() {
    let mut driver = Driver::play(r#"Level(rules: (m_steps: 2, g_steps: 4, ghost_spread: 1), map: ["Z..M....G"])"#);
    driver
        .keys("Esc")
        .press("Rules and keys")
        .shows("he takes up to 2 steps and she takes up to 4")
        .shows("spread 1 cell,");
}

#[test]
fn the_heart_of_a_win_stays_off_the_header() {
    let mut driver = Driver::play("MG...\n.....\n.....\n.....\n.....\n.....\n.....\n.....\n.....");
    let view = driver.keys("Right").world().resource::<BoardView>();
    let heart = view.figures.iter().find(|figure| figure.art == Art::Heart).unwrap();
    let top = heart.at + (heart.nudge - Vec2::Y * heart.scale / 2.0) * heart.size;
    assert!(top.y >= -RIM, "its top is {} cells above the board", -top.y);
    assert_eq!(driver.entities().0[0].1, Cell::new(0, 1));
}

#[test]
fn the_picker_reflows_with_the_window() {
    let mut driver = Driver::open(|_| Opening::Title);
    let mut is_beside_the_first = |label: &str, width, height| {
        if driver.buttons(label).is_empty() {
            driver.press("Levels");
        }
        driver.resize(width, height);
        driver.buttons(label)[0].y == driver.buttons("1. Hello")[0].y
    };
    assert!(is_beside_the_first("3. Shut in", 1280.0, 720.0));
    assert!(!is_beside_the_first("3. Shut in", 900.0, 2000.0));
}
