//! The way through the campaign, and what the first release's players keep.

use std::fs;

use super::driver::{Driver, pack};
use crate::app::platform::{Progress, Slot};
use crate::opening::Opening;
use crate::store::Medal;

fn with_progress(progress: &str) -> Driver {
    Driver::open(|home| {
        fs::write(home.join("progress.ron"), progress).unwrap();
        Opening::Title
    })
}

#[test]
fn a_chapter_has_a_card_at_each_end_and_next_and_continue_pass_by_its_optional_levels() {
    let mut driver = Driver::open(|_| Opening::Title);
    driver.press("Play").shows("Chapter 1").shows("climbed the wall").keys("Enter").lacks("climbed the wall");
    for _ in 0..8 {
        driver.lacks("End of chapter").win().keys("Enter");
    }
    driver.shows("End of chapter 1").shows("24 of 30 here").shows("24 of 180 in all");
    driver.press("Optional: The belfry").shows("optional").keys("Up");
    let mut driver = driver.restart(|_| Opening::Title);
    driver.shows("24 of 180 in the campaign").press("Continue").shows("Chapter 2").press("Begin");
    assert_eq!(driver.title(), "After you · turn 1 · Nightmaze");
    driver.keys("Esc").press("Levels").keys("PgUp").shows("24 of 30").shows("24 of 180 in all");
    assert_eq!(driver.texts("optional").len(), 2);
    assert_eq!(driver.press("9. The belfry").moves(), "U");
    driver.keys("r").win().keys("Enter").shows("27 of 30 here").keys("Enter");
    assert_eq!(driver.title(), "After you · turn 1 · Nightmaze");
}

#[test]
fn winning_an_optional_level_moves_continue_only_if_it_led_there() {
    let continued = |driver: Driver| driver.restart(|_| Opening::Title).press("Continue").title().to_owned();
    let mut driver = Driver::shipped("The well");
    driver.open_shipped("The belfry").win();
    assert_eq!(continued(driver), "The well · turn 1 · Nightmaze");
    let mut driver = with_progress(r#"(version: 1, content: (last: Some((pack: "Campaign", level: 20))))"#);
    assert_eq!(driver.press("Continue").title(), "The belfry · turn 1 · Nightmaze");
    driver.win();
    assert_eq!(continued(driver), "After you · turn 1 · Nightmaze");
}

/// The file was written by the first release, after winning three levels and leaving two unfinished.
#[test]
fn the_first_releases_stars_games_and_place_are_all_kept() {
    let mut driver = with_progress(include_str!("../../../tests/fixtures/progress-1-campaign.ron"));
    assert_eq!(driver.shows("6 of 180").press("Continue").title(), "Back stairs · turn 1 · Nightmaze");
    assert_eq!(driver.moves(), "UU");
    assert_eq!(driver.open_shipped("Before you").moves(), "R");
    for name in ["Hello", "The staircase", "After you"] {
        assert_eq!(driver.open_shipped(name).medal(), Some(Medal::Unaided));
        let progress = driver.world().resource::<Progress>();
        let best = progress.record(Slot::Level(driver.game().level.fingerprint())).unwrap().best.clone().unwrap();
        let verdict = crate::verify(&driver.game().level, &best.moves.parse().unwrap());
        assert_eq!(verdict, crate::Verdict::Met { turn: best.turn });
    }
}

#[test]
fn every_place_in_the_first_campaign_leads_to_the_same_puzzle() {
    let driver = Driver::open(|_| Opening::Title);
    let library = driver.world().resource::<crate::app::game::Library>();
    let released = pack(include_str!("../../../tests/fixtures/campaign-1.txt"));
    assert_eq!(released.entries.len(), 48);
    for (level, entry) in released.entries.iter().enumerate() {
        let (pack, index) =
            library.find(&crate::store::Bookmark { pack: "Campaign".into(), level, name: None }).unwrap();
        assert_eq!(pack.entries[index].fingerprint, entry.fingerprint);
        assert_eq!(pack.level(index).unwrap().about.name, released.level(level).unwrap().about.name);
    }
}

#[test]
fn a_win_names_the_ideas_that_it_took() {
    Driver::play(super::RING)
        .lacks("What it took")
        .win()
        .shows("What it took: the short way is lost; someone runs across");
    Driver::play("M.G").win().lacks("What it took");
    Driver::play("M~G.XS").click((0, 2)).shows("What it took: a sleeper").lacks("creaks");
}

#[test]
fn compare_mine_marks_where_par_was_lost_and_where_the_game_was() {
    let mut driver = Driver::play("M......G");
    driver.keys("Right Right Space Right Right Right a Right").shows("Met on turn 3").press("Compare mine");
    driver.shows("move 3 lost par").lacks("lost the game");
    driver.keys("Home Right Right Right").shows("Move 3 of 8: this is where par was lost");

    let mut driver = Driver::play("Z...M.........G");
    driver.keys("Right Left Left Space").shows("caught").press("Compare mine").press("Watch");
    driver.shows("move 3 lost the game").keys("Home Right Right Right").shows("this is where the game was lost");
}

#[test]
fn watch_on_the_title_shows_only_what_has_been_won() {
    let mut driver = Driver::open(|_| Opening::Title);
    assert!(driver.press("Watch").keys("PgDn").title().starts_with("A demonstration"));
    driver.open_shipped("Roundabout").win().press("Menu").press("Title screen").press("Watch");
    assert!(driver.shows("2 of 2").title().starts_with("Roundabout"));
}
