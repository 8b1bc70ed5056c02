//! The tide against the general search and the flood, and the bound within which the sweep stands in for it.

use rand::RngExt;

use super::boards::{self, Rng};
use crate::level::{Draft, Level, Rule, Size, ron};
use crate::rules::{Haunting, Outcome, Position, Spread};
use crate::solver::flood::Flood;
use crate::solver::tide::Tide;
use crate::solver::{Cancel, Method, Search};

/// A search from a game in play, among up to six ghosts anywhere that may have begun to spread late.
fn among_few<'a>(rng: &mut Rng, level: &'a Level, cancel: &'a Cancel) -> Option<Search<'a>> {
    let moves = rng.random_range(0..12);
    let (from, size): (Position, Size) = (boards::game(rng, level, moves).1, level.size());
    let count = [1, 1, 2, 2, 6][rng.random_range(0..5)];
    let mut ghosts: Vec<_> = (0..count).map(|_| size.cell(rng.random_range(0..size.area()))).collect();
    ghosts.sort_unstable();
    ghosts.dedup();
    let spread = Spread { cells_a_turn: rng.random_range(1..=3), since: rng.random_range(0..=from.turn) };
    let search = Search::among(level, Haunting::new(size, ghosts, spread), cancel).starting_at(from);
    (search.referee().outcome(from) == Outcome::Playing).then_some(search)
}

fn by_tide(search: &Search) -> Option<u32> {
    by_tide_within(search, search.most_steps())
}

fn by_tide_within(search: &Search, most_steps: u32) -> Option<u32> {
    Tide::new(search, search.haunting.distances.few().unwrap(), most_steps).meet().unwrap()
}

fn steps_by_flood(search: &Search) -> Option<u32> {
    Flood::new(search).meet(&mut ()).unwrap().map(|touch| touch.steps())
}

fn context(search: &Search) -> String {
    format!("{:?}\n{:?}\n{}", search.from, search.haunting, ron::write(&Draft::from(search.level)))
}

/// Checks each way of asking for par, and the tide with no step to spare, and gives the fewest steps.
fn agrees_with_flood(search: &Search) -> Option<u32> {
    let steps = steps_by_flood(search);
    let expected = steps.map(|steps| search.turn_of_step(steps));
    assert_eq!(by_tide(search), expected, "{}", context(search));
    assert_eq!(by_tide_within(search, steps.unwrap_or(u32::MAX)), expected, "{}", context(search));
    assert_eq!(search.par().unwrap(), expected, "{}", context(search));
    assert_eq!(search.solve().unwrap().map(|solution| solution.par), expected, "{}", context(search));
    steps
}

#[test]
fn the_tide_agrees_with_the_general_search() {
    let (rng, cancel) = (&mut boards::rng(60), Cancel::default());
    let mut answers = [0; 2];
    for _ in 0..3000 {
        let level = boards::level(rng, Size::new(14, 6), 0, false);
        let Some(search) = among_few(rng, &level, &cancel) else { continue };
        let general = Search { method: Method::General, ..search };
        let expected = general.par().unwrap();
        assert_eq!(by_tide(&general), expected, "{}", context(&general));
        answers[usize::from(expected.is_some())] += 1;
    }
    assert!(answers.iter().all(|&count| count > 200), "{answers:?} were apart and met");
}

#[test]
fn the_tide_agrees_with_the_flood_across_the_edges_of_panes() {
    let (rng, cancel) = (&mut boards::rng(61), Cancel::default());
    let sides = [1, 59, 60, 61, 64, 65, 116, 117, 121, 180];
    let mut answers = [0; 2];
    let mut out_of_reach = 0;
    for round in 0..1200 {
        let size = Size::new(sides[rng.random_range(1..10)], sides[rng.random_range(0..10)]);
        let mut draft = Draft::from(&match round % 3 {
            0 => boards::level(rng, size, 0, false),
            1 => boards::corridors(rng, Size::new(181, 121), 0),
            _ => boards::long_walls(rng, Size::new(150, 190), 0),
        });
        // Past a pane's margin, a turn's steps are taken in parts.
        if round % 4 == 0 {
            draft.rules.set(Rule::MSteps, rng.random_range(0..14));
            draft.rules.set(Rule::GSteps, rng.random_range(1..10));
        }
        let level = draft.to_level().unwrap();
        let Some(search) = among_few(rng, &level, &cancel) else { continue };
        let steps = agrees_with_flood(&search);
        answers[usize::from(steps.is_some())] += 1;
        let safe_steps = search.safe_steps(search.haunting.distances.few().unwrap());
        out_of_reach += usize::from(steps.is_some_and(|steps| steps <= safe_steps));
    }
    assert!(answers.iter().all(|&count| count > 200), "{answers:?} were apart and met");
    assert!(out_of_reach > 50, "{out_of_reach} were left to the sweep");
}

#[test]
fn two_who_fill_their_room_within_a_turn_have_met() {
    let rows = ["MXG.XXXXZ", "....XXXXX"].map(|row| format!("{row:X<70}"));
    let level: Level = format!("Level(rules: (m_steps: 20, g_steps: 20), map: {rows:?})").parse().unwrap();
    assert_eq!(crate::solver::par(&level), Some(1));
}

#[test]
fn par_is_the_floods_at_any_speeds() {
    let (rng, cancel) = (&mut boards::rng(64), Cancel::default());
    let mut answers = [0; 2];
    for round in 0..1500 {
        let size = [Size::new(14, 6), Size::new(70, 5), Size::new(130, 70)][round % 3];
        let mut draft = Draft::from(&boards::level(rng, size, 0, false));
        draft.rules.set(Rule::MSteps, rng.random_range(0..=100));
        draft.rules.set(Rule::GSteps, rng.random_range(1..=100));
        let level = draft.to_level().unwrap();
        let Some(search) = among_few(rng, &level, &cancel) else { continue };
        let steps = agrees_with_flood(&search);
        answers[usize::from(steps.is_some())] += 1;
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?} were apart and met");
}

#[test]
fn par_is_the_floods_on_boards_so_long_that_the_sweep_goes_first() {
    let (rng, cancel) = (&mut boards::rng(62), Cancel::default());
    let mut answers = [0; 2];
    for _ in 0..150 {
        let level = boards::long_walls(rng, Size::new(2100, 70), 0);
        let Some(search) = among_few(rng, &level, &cancel) else { continue };
        let expected = steps_by_flood(&search).map(|steps| search.turn_of_step(steps));
        assert_eq!(search.par().unwrap(), expected, "{}", context(&search));
        answers[usize::from(expected.is_some())] += 1;
    }
    assert!(answers.iter().all(|&count| count > 20), "{answers:?} were apart and met");
}

#[test]
fn no_ghost_reaches_any_route_of_the_safe_number_of_steps() {
    let (rng, cancel) = (&mut boards::rng(63), Cancel::default());
    let mut with_detours = 0;
    for _ in 0..600 {
        let level = boards::long_walls(rng, Size::new(150, 190), 0);
        let Some(search) = among_few(rng, &level, &cancel) else { continue };
        let steps = search.safe_steps(search.haunting.distances.few().unwrap());
        let ([m, g], turn) = (search.from.cells, search.turn_of_step(steps));
        for cell in level.size().cells().filter(|&cell| m.distance(cell) + cell.distance(g) <= steps) {
            assert!(!search.haunting.haunts(cell, turn), "{cell:?} in {}", context(&search));
        }
        with_detours += usize::from(steps > m.distance(g));
    }
    assert!(with_detours > 30, "{with_detours} had room for a detour");
}
