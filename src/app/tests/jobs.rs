//! Frames go on while a job is under way, and it can be cancelled.

use bevy::prelude::*;

use super::RING;
use super::driver::Driver;
use super::watching::save;
use crate::app::platform::{Jobs, Meter, Work};
use crate::opening::Opening;
use crate::solver::Cancelled;
use crate::store::Medal;

impl Driver {
    fn images(&mut self) -> usize {
        let world = self.app.world_mut();
        world.query::<&ImageNode>().iter(world).count()
    }
}

#[test]
fn play_goes_on_while_the_solver_works() {
    let mut driver = Driver::open(|_| Opening::Title);
    driver.hold_jobs(true).keys("Enter Enter").frames(30).lacks("Par 3");
    assert_eq!(driver.keys("Down h Enter").frames(30).lacks("Meet at the heart").moves(), "D");
    driver.hold_jobs(false).until_shown("Meet at the heart on turn 3").shows("Par 3");
}

#[test]
fn a_win_before_the_solver_answers_earns_the_right_medal() {
    let mut driver = Driver::open(|_| Opening::Title);
    assert_eq!(driver.hold_jobs(true).keys("Enter").win().medal(), Some(Medal::Unaided));
    driver.hold_jobs(false);
}

#[test]
fn opening_a_folder_can_be_cancelled_or_awaited() {
    let mut driver = Driver::play(RING);
    let folder = driver.file("many");
    save(&folder.join("1.ron"), "First of many", "M....G");
    driver.hold_jobs(true).drop_file(&folder).shows("Reading the levels…").press("Cancel");
    assert_eq!(driver.hold_jobs(false).settle().keys("Up").moves(), "U");
    driver.hold_jobs(true).drop_file(&folder).shows("Reading the levels…");
    driver.hold_jobs(false).until_shown("First of many").settle().lacks("Reading the levels");
}

#[test]
fn the_picker_is_usable_before_its_packs_and_pictures_are_ready() {
    let mut driver = Driver::open(|_| Opening::Title);
    let folder = driver.file("many");
    save(&folder.join("1.ron"), "First of many", "M....G");
    let mut driver = driver.drop_file(&folder).keys("Esc").press("Title screen").hold_jobs(true);
    driver = driver.press("Levels").press("Campaign").shows("8. Next door");
    let without_pictures = driver.images();
    driver.press("many").shows("Reading the levels").press("Cancel").shows("1. Hello");
    driver.hold_jobs(false).until("each tile has a picture", |driver| driver.images() == without_pictures + 8);
}

#[test]
fn keys_typed_ahead_wait_for_the_pickers_pack() {
    let mut driver = Driver::open(|_| Opening::Title);
    driver.paste("2\n1 2\nMG\n1 3\nM.G");
    let mut driver = driver.restart(|_| Opening::Title);
    driver.hold_jobs(true).queue("Down Enter Right Enter").frames(6).shows("Reading the levels");
    assert_eq!(driver.hold_jobs(false).settle().title(), "Board 2 · turn 1 · Nightmaze");
}

#[test]
fn a_large_board_is_set_up_while_the_last_stays_on_screen() {
    let large = format!("300 300\nM{}G\n{}", ".".repeat(298), format!("{}\n", ".".repeat(300)).repeat(299));
    let mut driver = Driver::play(&format!("2\n1 2\nMG\n{large}"));
    driver.keys("Right").hold_jobs(true).keys("Enter").shows("Setting up the board").shows("Board 1");
    driver.hold_jobs(false).until_shown("Board 2");
}

#[test]
fn a_cancelled_export_writes_nothing() {
    let mut driver = Driver::play(RING);
    let picture = driver.file("ring.gif");
    driver.keys("Esc").press("Share and export").press("Export a GIF…").types(picture.to_str().unwrap());
    driver.hold_jobs(true).keys("Enter").shows("Exporting… 0%").press("Cancel").shows("cancelled");
    driver.hold_jobs(false).settle().lacks("Export");
    assert!(!picture.exists());
}

#[test]
fn a_job_that_fails_says_so() {
    struct Doomed;
    impl Work for Doomed {
        type Answer = ();
        const NAME: &str = "The test";

        fn run(self, _: &Meter) -> Result<(), Cancelled> {
            panic!("as it is meant to")
        }
    }
    let mut driver = Driver::play(RING);
    let job = driver.world().resource::<Jobs>().start_here(Doomed);
    assert_eq!(driver.until_shown("The test has failed.").keys("Up").moves(), "U");
    assert!(job.has_failed());
}
