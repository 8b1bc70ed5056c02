//! Sleepers and ideas in play, in replays and in the editor.

use bevy::prelude::*;

use super::driver::{Driver, pack};
use crate::app::game::board::BoardView;
use crate::app::game::sim::{Order, Orders, Origin, Woken};
use crate::level::{Cell, Draft, Person, ron};
use crate::look::{Art, Reach, Tile};
use crate::opening::Opening;
use crate::rules::Position;
use crate::solver::tests::boards;

/// He has to wake it, and may do so only once she has walked clear of it.
const PATIENCE: &str = "M~.......G\nXXXXXXXXXX\nXXXXXXXXSX";
const HALL: &str = "S..~M.........G";

impl Driver {
    fn wakings(&mut self) -> Vec<Option<u32>> {
        let world = self.app.world_mut();
        world.query::<&Woken>().iter(world).map(|woken| woken.0).collect()
    }

    /// The columns of the top row that show the tile.
    fn columns_with(&self, tile: Tile) -> Vec<usize> {
        let scene = &self.world().resource::<BoardView>().scene;
        (0..scene.size().width).filter(|&col| scene.tiles(Cell::new(0, col)).contains(&tile)).collect()
    }
}

#[test]
fn a_step_wakes_the_entity_and_undo_puts_it_back_to_sleep() {
    let mut driver = Driver::play(HALL);
    driver.keys("Space").queue("Left").frames(3);
    assert!(driver.world().resource::<BoardView>().figures.iter().any(|figure| figure.art == Art::Startled));
    assert_eq!(driver.settle().shows("a sleeper wakes").wakings(), [Some(2)]);
    assert_eq!(
        [Tile::SLEEPER, Tile::CREAK, Tile::FORECAST].map(|tile| driver.columns_with(tile)),
        [vec![], vec![], vec![1, 2]]
    );
    assert_eq!(driver.keys("Right Space").entities().1.len(), 3);
    assert_eq!(driver.keys("n").columns_with(Tile::number(5).next().unwrap()), [5, 6]);
    assert_eq!((driver.keys("u u u").wakings(), driver.entities().1.len()), (vec![None], 1));
    assert_eq!(
        [Tile::SLEEPER, Tile::CREAK, Tile::FORECAST].map(|tile| driver.columns_with(tile)),
        [vec![0], vec![3], vec![]]
    );
}

#[test]
fn a_board_in_reach_or_under_the_pointer_shows_what_it_would_do() {
    let mut driver = Driver::play(HALL);
    assert_eq!([Tile::ALERT, Tile::THREAT].map(|tile| driver.settle().columns_with(tile)), [vec![0, 3], vec![1, 2]]);
    let reach = |col| driver.world().resource::<BoardView>().scene.square(Cell::new(0, col)).reach[Person::M];
    assert_eq!([1, 2, 3].map(reach), [Reach::Fatal, Reach::Fatal, Reach::Safe]);
    assert_eq!(driver.keys("Right Right").columns_with(Tile::THREAT), [0; 0]);
    let board = driver.place((0, 3));
    assert_eq!(driver.point(board).settle().columns_with(Tile::THREAT), [1, 2]);
}

#[test]
fn a_held_key_wakes_nothing_and_a_saved_game_keeps_its_waking() {
    let mut driver = Driver::play("S..~.M.........G");
    assert_eq!(driver.keys("Left *Left").moves(), "L");
    driver.keys("Left Right Space");
    let mut driver = driver.restart(|_| Opening::Play { pack: pack("S..~.M.........G"), index: None });
    assert_eq!((driver.wakings(), driver.entities().1.len()), (vec![Some(1)], 3));
}

#[test]
fn the_ghost_entities_are_the_haunted_cells_on_any_board_with_sleepers() {
    let rng = &mut boards::rng(70);
    for round in 0..8 {
        let level = boards::with_sleepers(rng, round % 2 == 0);
        let moves = crate::solve(&level).map_or_else(|| boards::game(rng, &level, 30).0, |best| best.moves);
        let mut driver = Driver::play(&ron::write(&Draft::from(&level)));
        let mut played: Vec<Position> = Vec::new();
        let orders = moves.0.iter().map(|&next| Order::Play(next, Origin::Scripted));
        for order in orders.chain(moves.0.iter().map(|_| Order::Undo(Origin::Pressed))) {
            driver.app.world_mut().resource_mut::<Orders>().push_back(order);
            let ghosts = driver.frames(1).entities().1;
            let (referee, position) = (driver.game().referee(), driver.game().history.position());
            assert_eq!(ghosts, level.size().cells().filter(|&cell| referee.haunts(position, cell)).collect());
            played.push(position);
        }
        assert!(played.last().is_none_or(|&last| last == Position::start(&level)));
    }
}

#[test]
fn the_first_hint_names_an_idea_and_gives_no_cell_away() {
    let mut driver = Driver::play(PATIENCE);
    let has_heart =
        |driver: &Driver| driver.world().resource::<BoardView>().figures.iter().any(|figure| figure.art == Art::Heart);
    assert!(!has_heart(driver.keys("h Enter").shows("He has to wait for her somewhere.")));
    assert!(has_heart(driver.keys("h").shows("Meet at the heart")));
}

#[test]
fn a_replay_captions_the_moves_that_use_an_idea() {
    let mut driver = Driver::watch(PATIENCE, Some("l. Rl"), false);
    driver.keys("Home Right").shows("The given moves: move 1 of 4");
    driver.keys("Right").shows("Move 2 of 4: he waits").keys("Right").shows("Move 3 of 4: a sleeper has to be woken");
}

#[test]
fn the_editor_paints_sleepers_and_names_the_ideas() {
    let mut driver = Driver::edit(r#"Level(map: ["M........G", "XXXXXXXXXX", "XXXXXXXXXX"])"#);
    driver.keys("c").click((0, 1)).shows("has no sleeper");
    driver.keys("s").click((2, 8)).shows("Needs: ").shows("he waits; a sleeper has to be woken");
    driver.keys(".").click((0, 1)).shows("Nothing wakes the sleeper at row 3, column 9").lacks("Needs: ");
}
