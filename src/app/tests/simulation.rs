//! The entities against the rules and the naive flood.

use bevy::time::TimeUpdateStrategy;

use super::driver::Driver;
use crate::app::library::Current;
use crate::app::play;
use crate::app::sim::{Care, Ghost, Order, Orders};
use crate::level::{Cell, Pack, Person};
use crate::rules::Outcome;
use crate::solver::tests::{boards, oracle};

impl Driver {
    fn order(&mut self, orders: impl IntoIterator<Item = Order>) -> &mut Self {
        self.app.world_mut().resource_mut::<Orders>().extend(orders);
        self.frames(1)
    }
}

#[test]
fn ghost_entities_equal_the_flood_on_every_turn_through_undo_and_seek() {
    let (rng, mut driver) = (&mut boards::rng(10), Driver::play("M.G"));
    for round in 0..40 {
        let level = boards::small(rng, round % 4 == 0);
        let (moves, end) = boards::game(rng, &level, 30);
        driver.app.insert_resource(Current::new(Pack::of(level.clone().into()).into(), 0));
        play::begin_at(driver.app.world_mut(), None, false);
        let mut played = vec![driver.entities()];
        for &next in &moves.0 {
            played.push(driver.order([Order::Play(next, Care::Scripted)]).entities());
            assert_eq!(played[played.len() - 1].1, oracle::flood(&level, driver.game().history.position().turn));
        }
        assert_eq!(
            (driver.game().history.position(), driver.game().outcome),
            (end, driver.game().referee().outcome(end))
        );
        for before in played.iter().rev().skip(1) {
            assert_eq!(&driver.order([Order::Undo(Care::Pressed)]).entities(), before);
        }
        assert_eq!(played[0].1, oracle::flood(&level, 1));
        for index in (0..played.len()).map(|index| index * 7 % played.len()) {
            assert_eq!(driver.order([Order::Seek(index)]).entities(), played[index], "seeking gives what playing gave");
        }
    }
}

#[test]
fn someone_caught_by_the_spread_cannot_step_away_first() {
    let mut driver = Driver::play("Z...M......G");
    driver.keys("Space Right");
    assert_eq!((driver.title(), driver.moves().as_str()), ("Board · caught on turn 2 · Nightmaze", "."));
    assert_eq!(Driver::play("Z.M......G").keys("Right").title(), "Board · caught on turn 1 · Nightmaze");
}

#[test]
fn a_ghost_spawned_by_hand_catches_him() {
    let mut driver = Driver::play("M......G");
    driver.app.world_mut().spawn((Ghost { turn: 1 }, Cell::new(0, 0)));
    assert_eq!(driver.keys("Right").game().outcome, Outcome::Caught([true, false]));
    assert_eq!(driver.entities().0[0], (Person::M, Cell::new(0, 0), 3));
}

#[test]
fn one_move_string_gives_one_result_at_any_frame_rate() {
    for (moves, ending) in [("UUUu ULLu LLLu L", "met on turn 4"), ("UUd. . .", "caught on turn 4")] {
        let results = [1, 10].map(|ticks| {
            let mut driver = Driver::watch(super::RING, Some(moves), false);
            driver.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(ticks));
            (driver.settle().title().to_owned(), driver.moves(), driver.entities())
        });
        assert_eq!(results[0], results[1]);
        assert_eq!(results[0].0, format!("Board · {ending} · Nightmaze"));
    }
}

#[test]
fn a_key_changes_the_game_in_its_own_frame_even_if_no_time_has_passed() {
    let mut driver = Driver::play("M......G");
    driver.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
    assert_eq!(driver.queue("Right").frames(1).moves(), "R");
}
