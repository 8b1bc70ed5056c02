//! The generator's guarantees.

use super::{DEFAULT_SIZE, Difficulty, Request};
use crate::analysis::Analysis;
use crate::level::{Cell, Draft, Kind, Level, Person, Size};
use crate::rules::{Idea, Ideas};
use crate::solver::{Cancel, par};

fn generate(difficulty: Difficulty, doors: bool, size: Size, seed: u64) -> Option<Level> {
    super::generate(Request { difficulty: Some(difficulty), doors, size, seed, ..Request::default() })
}

fn keeps_its_guarantees(difficulty: Difficulty, doors: bool, size: Size, seeds: u64) {
    for seed in 0..seeds {
        let level = generate(difficulty, doors, size, seed).unwrap();
        assert_eq!(level.size(), size);
        let analysis = Cancel::never(|cancel| Analysis::of(&level, cancel));
        let survey = analysis.survey.unwrap();
        let (found, delay) = (survey.par, survey.par - analysis.par_without_ghosts.unwrap());
        let needs = |person: Person| {
            let mut still = level.clone();
            still.rules.steps[person] = 0;
            par(&still).is_none_or(|par| par > found)
        };
        let holds = match difficulty {
            Difficulty::Easy => (3..=5).contains(&found) && needs(Person::M) && needs(Person::G),
            Difficulty::Medium => found >= 5 && (1..=2).contains(&delay),
            Difficulty::Hard => found >= 7 && delay >= 3 && survey.meeting_cells.len() <= 2,
            Difficulty::Expert => found <= 16 && analysis.ideas.unwrap().depth() >= 6,
        };
        assert!(holds && analysis.notes.is_empty(), "{difficulty:?} {seed}: {survey:?}");
        assert_eq!((level.board.has_doors(), par(&level.with_doors_walled()).is_none()), (doors, doors));
        assert_looks_built(&level);
    }
}

fn assert_looks_built(level: &Level) {
    let (map, size) = (Draft::from(level), level.size());
    let is_wall = |cell: Cell| map.get(cell) == Kind::Wall;
    assert!(map.find(Kind::Wall).all(|wall| size.neighbours(wall).any(is_wall)), "speckle");
    let mut reached = vec![level.starts[0]];
    for index in 0.. {
        let Some(&cell) = reached.get(index) else { break };
        let fresh: Vec<_> = size.neighbours(cell).filter(|next| !is_wall(*next) && !reached.contains(next)).collect();
        reached.extend(fresh);
    }
    assert_eq!(reached.len(), size.cells().filter(|&cell| !is_wall(cell)).count(), "a sealed pocket");
}

#[test]
fn plain_levels_keep_their_guarantees() {
    for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        keeps_its_guarantees(difficulty, false, DEFAULT_SIZE, 25);
    }
}

#[test]
fn levels_with_doors_keep_their_guarantees() {
    Difficulty::ALL.into_iter().for_each(|difficulty| keeps_its_guarantees(difficulty, true, DEFAULT_SIZE, 4));
}

#[test]
fn large_levels_with_doors_keep_their_guarantees() {
    keeps_its_guarantees(Difficulty::Easy, true, Size::new(64, 13), 2);
    keeps_its_guarantees(Difficulty::Medium, true, Size::new(24, 40), 1);
    keeps_its_guarantees(Difficulty::Hard, true, Size::new(64, 64), 1);
}

#[test]
fn a_level_needs_what_was_asked_for() {
    let alone = Idea::ALL.map(|idea| Request { needs: Ideas::from_iter([idea]), seed: 1, ..Request::default() });
    let with_sleepers = [(Difficulty::Easy, false), (Difficulty::Hard, false), (Difficulty::Medium, true)].map(
        |(difficulty, doors)| Request { difficulty: Some(difficulty), doors, sleepers: true, ..Request::default() },
    );
    for request in alone.into_iter().chain(with_sleepers) {
        let level = super::generate(request).unwrap_or_else(|| panic!("{request:?}"));
        let analysis = Cancel::never(|cancel| Analysis::of(&level, cancel));
        let needed = analysis.ideas.unwrap();
        assert!(request.all_needs().iter().all(|idea| needed.contains(idea)), "{request:?}: {needed:?}");
        assert_eq!(analysis.notes, []);
        assert_looks_built(&level);
    }
}

#[test]
fn what_cannot_be_made_is_refused_with_no_search() {
    let hard = Request { difficulty: Some(Difficulty::Hard), ..Request::default() };
    for (request, why) in [
        (Request { size: Size::new(1, 1), ..hard }, "at least 3 cells"),
        (Request { size: Size::new(5, 5), ..hard }, "too small for a game of 7 turns"),
        (Request { size: Size::new(33, 13), sleepers: true, ..hard }, "at most 32 cells"),
        (
            Request { difficulty: Some(Difficulty::Easy), needs: Ideas::from_iter([Idea::LongWay]), ..hard },
            "never lost",
        ),
    ] {
        assert!(request.refusal().unwrap().contains(why), "{request:?}");
    }
    assert_eq!(hard.refusal(), None);
}

#[test]
fn seeds_give_the_same_levels_everywhere() {
    let levels = [(Difficulty::Easy, false, 1), (Difficulty::Hard, false, 2), (Difficulty::Medium, true, 3)];
    let levels = levels.map(|(difficulty, doors, seed)| generate(difficulty, doors, DEFAULT_SIZE, seed).unwrap());
    insta::assert_snapshot!(levels.map(|level| crate::level::ron::write(&Draft::from(&level))).concat());
}

#[test]
fn other_sizes_give_a_level_or_give_up() {
    assert_eq!(generate(Difficulty::Hard, false, Size::new(1, 1), 1), None);
    for size in [Size::new(12, 10), Size::new(64, 64)] {
        let level = generate(Difficulty::Easy, false, size, 1).unwrap();
        assert_eq!(level.size(), size);
    }
    let large = generate(Difficulty::Easy, true, Size::new(40, 30), 3).unwrap();
    assert_eq!((par(&large).is_some(), par(&large.with_doors_walled())), (true, None));
}

/// These may never change. `daily.rs` says what to do if they would.
#[test]
fn each_dates_puzzle_is_pinned() {
    let pinned = include_str!("../../tests/fixtures/daily-levels.txt");
    assert_eq!(pinned.lines().count(), 21);
    for (date, code) in pinned.lines().map(|line| line.split_once(' ').unwrap()) {
        let level = crate::solver::Cancel::never(|cancel| super::daily::level(date.parse().unwrap(), cancel));
        assert_eq!(Ok(level), code.parse(), "{date}");
    }
}
