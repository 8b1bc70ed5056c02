//! The entities against the rules and the naive flood.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

use super::driver::Driver;
use crate::app::flow::StartPlay;
use crate::app::game::board::{BoardView, middle};
use crate::app::game::sim::{Ghost, Live, Order, Orders, Origin};
use crate::app::game::{Current, Solver};
use crate::level::{Cell, Person};
use crate::look::Art;
use crate::rules::{Moves, Outcome};
use crate::solver::tests::{boards, oracle};

impl Driver {
    fn order(&mut self, orders: impl IntoIterator<Item = Order>) -> &mut Self {
        self.app.world_mut().resource_mut::<Orders>().extend(orders);
        self.frames(1)
    }

    /// The turn on which the solver says that they can meet from here.
    fn outlook(&mut self) -> Option<u32> {
        let par = |live: Live, solver: Res<Solver>| solver.outlook(&live).unwrap().as_ref().map(|rest| rest.par);
        self.settle().app.world_mut().run_system_once(par).unwrap()
    }
}

#[test]
fn ghost_entities_equal_the_flood_on_every_turn_through_undo_and_seek() {
    let (rng, mut driver) = (&mut boards::rng(10), Driver::play("M.G"));
    for round in 0..40 {
        let level = boards::small(rng, round % 4 == 0);
        let (moves, end) = boards::game(rng, &level, 30);
        driver.app.insert_resource(Current::alone(level.clone().into(), None));
        driver.app.world_mut().trigger(StartPlay::Over { displaced: None, moves: Moves::default(), is_hint: false });
        driver.frames(2);

        let mut played = vec![driver.entities()];
        for &next in &moves.0 {
            played.push(driver.order([Order::Play(next, Origin::Scripted)]).entities());
            assert_eq!(played[played.len() - 1].1, oracle::flood(&level, driver.game().history.position().turn));
        }
        assert_eq!(
            (driver.game().history.position(), driver.game().outcome),
            (end, driver.game().referee().outcome(end))
        );
        for before in played.iter().rev().skip(1) {
            assert_eq!(&driver.order([Order::Undo(Origin::Pressed)]).entities(), before);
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
    driver.app.world_mut().spawn((Ghost, Cell::new(0, 0)));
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

#[test]
fn the_solver_the_hint_and_the_picture_follow_the_entities() {
    let mut driver = Driver::play("Level(rules: (ghost_spread: 0), map: [\"M........Z..G\"])");
    assert_eq!(driver.outlook(), None, "the ghost is in the way");
    let is_haunted = |driver: &Driver| driver.world().resource::<BoardView>().scene.square(Cell::new(0, 9)).haunted;
    assert!(is_haunted(&driver));

    let world = driver.app.world_mut();
    let ghost = world.query_filtered::<Entity, With<Ghost>>().single(world).unwrap();
    world.despawn(ghost);
    assert_eq!(driver.outlook(), Some(3));
    assert!(!is_haunted(&driver));

    let world = driver.app.world_mut();
    for (_, mut cell) in world.query::<(&Person, &mut Cell)>().iter_mut(world).filter(|(who, _)| **who == Person::M) {
        *cell = Cell::new(0, 8);
    }
    assert_eq!(driver.outlook(), Some(1));
    driver.keys("h").shows("Meet at the heart on turn 1");
    let figures = &driver.world().resource::<BoardView>().figures;
    let place = |is_it: fn(Art) -> bool| figures.iter().find(|figure| is_it(figure.art)).unwrap().at;
    assert_eq!(place(|art| matches!(art, Art::Person(Person::M, _))), middle(Cell::new(0, 8)));
    assert_eq!(place(|art| art == Art::Heart), middle(Cell::new(0, 11)));
    assert_eq!(driver.keys("Right Right Right a").game().outcome, Outcome::Met);
}

#[test]
fn a_ghost_that_is_despawned_spreads_no_further() {
    let mut driver = Driver::play("Z....M.........G");
    let world = driver.app.world_mut();
    let ghosts: Vec<_> = world.query_filtered::<Entity, With<Ghost>>().iter(world).collect();
    for ghost in ghosts {
        world.despawn(ghost);
    }
    assert_eq!(driver.settle().keys("Space Space Space Space").title(), "Board · turn 5 · Nightmaze");
    assert_eq!(driver.outlook(), Some(7));
}
