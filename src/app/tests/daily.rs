//! The daily puzzle, its streak and its result.

use std::fs;

use jiff::civil::{Date, date};

use super::driver::Driver;
use crate::app::platform::Today;
use crate::opening::Opening;

impl Driver {
    /// Starts the game again on that day, and opens the calendar.
    fn on(self, today: Date) -> Self {
        let mut driver = self.restart(|_| Opening::Title);
        driver.app.insert_resource(Today(today));
        driver.press("Today");
        driver
    }
}

#[test]
fn a_streak_counts_the_days_won_on_time_and_past_days_can_be_played() {
    let mut driver = Driver::open(|_| Opening::Title).on(date(2027, 1, 4));
    driver.shows("Streak: 0 days").press("Play today’s").shows("Monday 4 January 2027: easy").win();
    driver.keys("Enter").shows("Streak: 1 day");

    let mut driver = driver.on(date(2027, 1, 5));
    driver.shows("Streak: 1 day").press("Play today’s").keys("Space");
    let mut driver = driver.on(date(2027, 1, 5));
    assert_eq!(driver.press("Play today’s").moves(), ".");
    // Midnight passes during the game.
    driver.app.insert_resource(Today(date(2027, 1, 6)));
    driver.keys("r").win().keys("Enter").shows("Streak: 2 days");

    let mut driver = driver.on(date(2027, 1, 7));
    assert!(driver.shows("Streak: 0 days").buttons("8 Jan").is_empty());
    driver.press("6 Jan").shows("Wednesday 6 January").win().keys("Enter").shows("Streak: 0 days");
    driver.press("Earlier").press("16 Nov").shows("Monday 16 November 2026");
}

#[test]
fn the_result_has_the_day_the_stars_and_the_streak_and_nothing_else() {
    let driver = Driver::open(|home| {
        fs::write(home.join("daily.ron"), include_str!("../../../tests/fixtures/daily-1.ron")).unwrap();
        Opening::Title
    });
    let mut driver = driver.on(date(2027, 1, 4));
    driver.press("Play today’s").win().press("Copy result").shows("Copied your result");
    assert_eq!(driver.clipboard(), "Nightmaze, Monday 4 January 2027 (easy)\n★★★ We met at par. 3 days in a row.");
}
