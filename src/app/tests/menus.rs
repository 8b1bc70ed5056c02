//! The screens around the game, and all screens under random input.

use std::fs;

use bevy::ecs::system::RunSystemOnce;
use bevy::input::ButtonState;
use bevy::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::driver::Driver;
use crate::app::flow::{CloseDialog, Closing, Dialog, Go, Screen};
use crate::app::input::Keys;
use crate::app::platform::{Amount, Kept, Settings};
use crate::app::ui::Pressable;

use crate::level::{builtin, code};
use crate::opening::Opening;
use crate::solver::tests::boards;

#[test]
fn keys_can_be_rebound_and_stay_so() {
    let mut driver = Driver::play("M.....G");
    driver.keys("Esc").press("Settings").press("Keys…").press("Milo right").keys("d");
    let mut driver = driver.restart(|_| Opening::Play { pack: super::driver::pack("M......G"), index: None });
    assert_eq!(driver.keys("d a u Right").moves(), "R", "G right has the arrow in exchange, and is at the edge");
    driver.keys("Esc").press("Settings").press("Keys…").press("Reset all keys");
    assert_eq!(driver.keys("Esc Esc Esc Right").moves(), "RR");
}

#[test]
fn the_first_released_settings_still_open() {
    let driver = Driver::open(|home| {
        fs::write(home.join("settings.ron"), include_str!("../../../tests/fixtures/settings-1.ron")).unwrap();
        Opening::Play { pack: super::driver::pack("M......G"), index: None }
    });
    let settings = driver.world().resource::<Kept<Settings>>();
    assert_eq!(
        [Amount::Volume, Amount::AnimationSpeed, Amount::InterfaceScale].map(|amount| settings.percent(amount)),
        [30, 150, 90]
    );
    assert!(settings.reduced_motion && settings.always_warn);
    assert_eq!({ driver }.keys("l").moves(), "R");
}

#[test]
fn the_ambience_has_its_own_volume_which_starts_as_the_other_was() {
    let volumes = |driver: &Driver| {
        [Amount::Volume, Amount::Ambience].map(|amount| driver.world().resource::<Kept<Settings>>().percent(amount))
    };
    let with = |settings: &str| {
        Driver::open(|home| {
            fs::write(home.join("settings.ron"), settings).unwrap();
            Opening::Title
        })
    };
    let mut driver = with(include_str!("../../../tests/fixtures/settings-1.ron"));
    assert_eq!(volumes(&driver), [30, 30]);
    assert_eq!(volumes(driver.press("Settings").press_by("Volume", "+")), [40, 30]);
    driver.press_by("Ambience", "−");
    assert_eq!(volumes(&driver.restart(|_| Opening::Title)), [40, 20]);
    assert_eq!(volumes(&with(include_str!("../../../tests/fixtures/settings-2.ron"))), [70, 20]);
}

/// The file was written by the first release, and gives each of its commands a key of its own.
#[test]
fn every_key_that_the_first_release_stored_finds_its_command() {
    let mut driver = Driver::open(|home| {
        fs::write(home.join("settings.ron"), include_str!("../../../tests/fixtures/settings-1-keys.ron")).unwrap();
        Opening::Play { pack: super::driver::pack("M......G"), index: None }
    });
    let stored = driver.world().resource::<Kept<Settings>>().keys.clone();
    assert!(stored.len() > 60);
    let unknown = move |keys: Keys| -> Vec<String> {
        stored.keys().filter(|name| keys.command(name).is_none()).cloned().collect()
    };
    assert_eq!(driver.app.world_mut().run_system_once(unknown).unwrap(), [""; 0]);
    assert_eq!(driver.keys("Right").moves(), "");
    assert_eq!(driver.keys("г г в").moves(), "RRL");
}

#[test]
fn a_stored_key_wins_over_a_newer_commands_default() {
    let mut driver = Driver::open(|home| {
        fs::write(home.join("settings.ron"), r#"(version: 1, content: (keys: {"Editor: Line": ["s"]}))"#).unwrap();
        Opening::Title
    });
    driver.press("Editor").keys("s").shows("Wall (X). Drag from end to end");
}

#[test]
fn two_clicks_in_one_frame_each_reach_their_own_button() {
    let mut driver = Driver::play("M..........G");
    driver.keys("Right Right");
    for label in ["Undo", "End turn"] {
        let at = driver.buttons(label)[0];
        driver
            .point(at)
            .button(MouseButton::Left, ButtonState::Pressed)
            .button(MouseButton::Left, ButtonState::Released);
    }
    assert_eq!(driver.keys("Right").moves(), "R. R");
}

#[test]
fn a_damaged_save_is_reported_and_the_game_goes_on() {
    let mut driver = Driver::open(|home| {
        fs::write(home.join("progress.ron"), "(version: 1, conte").unwrap();
        Opening::Title
    });
    driver.shows("progress.ron is damaged").keys("Enter Enter Down");
    assert_eq!(driver.restart(|_| Opening::Title).press("Continue").moves(), "D");
}

#[test]
fn a_dropped_pack_stays_in_the_picker_in_order() {
    let mut driver = Driver::open(|_| Opening::Title);
    let (campaign, path_buf) = (builtin::campaign(), driver.file("gift.txt"));
    let codes: Vec<_> = (0..11).rev().map(|index| code::write(campaign.level(index).unwrap()).unwrap()).collect();
    fs::write(&path_buf, codes.join("\r\n")).unwrap();
    assert!(driver.drop_file(&path_buf).title().starts_with("After you"));

    let mut driver = driver.restart(|_| Opening::Title);
    driver.press("Levels").shows("1. After you").shows("10. Company").keys("PgDn").shows("11. Hello");
    assert!(!driver.press("This pack…").press("Forget this pack").screen().contains("gift"));
}

#[test]
fn the_title_screen_shows_the_licences() {
    let mut driver = Driver::open(|_| Opening::Title);
    driver.press("Licences").shows("Cantarell").press("Next licence").shows("SIL OPEN FONT LICENSE");
    driver.press("Previous").shows("Cantarell").press("Back").shows("Endless");
}

/// Keys, clicks, drags and resizes. `NIGHTMAZE_MONKEY` sets how many, and seeds them.
#[test]
fn random_input_through_every_screen_breaks_nothing() {
    let count = std::env::var("NIGHTMAZE_MONKEY").map_or(2500, |count| count.parse().unwrap());
    let keys: Vec<_> = "Up Down Left Right Up Down Left Right w a s d Space Space Enter Enter Esc Tab Shift+Tab Home End PgUp PgDn Backspace Delete \
                        u Shift+u y r h h v n t x z m g 1 e f l b . - = 0 Ctrl+z Ctrl+s Ctrl+n *Left *u Shift+Left Ctrl+Up".split_whitespace().collect();
    let (rng, mut driver, mut seen) = (&mut boards::rng(count), Driver::open(|_| Opening::Title), Vec::new());
    // By chance alone it may never leave the first few screens.
    let mut visits = [Go::NewLevel, Go::Levels, Go::Title].into_iter().cycle();
    for input in 1..=count {
        let world = driver.app.world_mut();
        if input % 400 == 0 {
            world.trigger(Closing(visits.next().unwrap().into()));
        }
        let mut window = world.query::<&mut Window>().single_mut(world).unwrap();
        let anywhere = Vec2::new(rng.random(), rng.random()) * window.size();
        let (button, roll) = (
            *[MouseButton::Left, MouseButton::Right, MouseButton::Middle].choose(rng).unwrap(),
            rng.random_range(0..100),
        );
        if roll == 0 {
            window.resolution.set(rng.random_range(1.0..2600.0), rng.random_range(1.0..1500.0));
        }
        let buttons: Vec<_> =
            world.query::<(&Pressable, &UiGlobalTransform)>().iter(world).map(|(_, place)| place.translation).collect();
        // The file browser reaches real folders, so nothing in it is chosen.
        if *world.resource::<State<Dialog>>() == Dialog::Browser {
            world.trigger(CloseDialog);
            driver.frames(2);
            continue;
        }

        match (roll, buttons.choose(rng)) {
            (1..20, Some(&at)) => driver
                .point(at)
                .button(MouseButton::Left, ButtonState::Pressed)
                .button(MouseButton::Left, ButtonState::Released),
            (20..30, _) => driver.point(anywhere),
            (30..40, _) => {
                driver.button(button, if rng.random() { ButtonState::Pressed } else { ButtonState::Released })
            }
            _ => driver.queue(keys.choose(rng).unwrap()),
        };
        driver.frames(1);
        let screen = *driver.world().resource::<State<Screen>>().get();
        seen.extend(Some(screen).filter(|screen| !seen.contains(screen)));
    }
    assert_eq!(seen.len(), 5, "only {seen:?} were reached");
}
