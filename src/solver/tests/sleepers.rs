//! Sleepers and ideas against the literal oracle.

use rand::RngExt;

use super::boards;
use super::literal::Literal;
use crate::level::{Cell, Draft, Level, Person, builtin, ron};
use crate::rules::{Haunting, Idea, Outcome, Position, Referee, Verdict, verify};
use crate::solver::{Cancel, Method, Search, ideas, par, reach_marks, walk};

fn level(text: &str) -> Level {
    text.parse().unwrap()
}

#[test]
fn a_sleeper_spreads_from_the_turn_after_it_is_woken() {
    let level = level("S...~M.........G");
    let verdict = |moves: &str| verify(&level, &moves.parse().unwrap());
    assert_eq!(verdict(". . . . ."), Verdict::Unfinished { turn: 6 });
    assert_eq!(verdict(". . L. "), Verdict::Unfinished { turn: 4 });
    assert_eq!(verdict(". . L. ."), Verdict::Caught { person: Person::M, turn: 5, number: 5 });
    std::assert_matches!(verify(&self::level("MS.G"), &"R".parse().unwrap()), Verdict::Caught { turn: 1, .. });
}

#[test]
fn a_board_wakes_the_nearest_sleeper_or_each_on_a_tie() {
    let woken = |text: &str| {
        let level = level(text);
        let referee = Referee { level: &level, haunting: &Haunting::of(&level) };
        let end = referee.positions(&"U".parse().unwrap()).last().unwrap();
        [0, 1, 2].map(|sleeper| end.woken.of(sleeper))
    };
    assert_eq!(woken("SX~..S\n..M..G"), [Some(1), None, None]);
    assert_eq!(woken("SX~.SS\n..M..G"), [Some(1), Some(1), None]);
}

#[test]
fn par_routes_and_meeting_cells_agree_with_the_oracle() {
    let (rng, cancel) = (&mut boards::rng(60), Cancel::default());
    let (mut must_wake, mut began_awake) = (0, 0);
    for round in 0..2000 {
        let level = boards::with_sleepers(rng, round % 3 == 0);
        let from = boards::game(rng, &level, if round % 2 == 0 { 0 } else { 14 }).1;
        let context = format!("{from:?}\n{}", ron::write(&Draft::from(&level)));
        let expected = Literal::new(&level, from).meet("");
        let methods = if round % 4 < 2 { &[Method::Pairs][..] } else { &[Method::Pairs, Method::General] };
        for &method in methods {
            let search = Search { method, ..Search::new(&level, &cancel).starting_at(from) };
            let solution = search.solve().unwrap();
            let verdict = solution.as_ref().map(|solution| search.referee().verdict(from, &solution.moves));
            assert_eq!(verdict, expected.as_ref().map(|&(turn, _)| Verdict::Met { turn }), "{context}");
            if search.referee().outcome(from) == Outcome::Playing {
                let spots = |cells: Vec<Cell>| cells.iter().map(|cell| (cell.row.into(), cell.col.into())).collect();
                let found = search.meeting_cells().unwrap().map(|(par, cells)| (par, spots(cells)));
                assert_eq!(found, expected, "{context}");
            }
            let uses = solution.map_or_default(|solution| search.uses(&solution.moves));
            must_wake += usize::from(uses.iter().any(|used| used.contains(Idea::Wake)));
        }
        began_awake += usize::from(expected.is_some() && from.woken != Position::start(&level).woken);
    }
    assert!(must_wake > 200 && began_awake > 30, "{must_wake} wake one, and {began_awake} began with one awake");
}

#[test]
fn ideas_and_each_banned_search_agree_with_the_oracle() {
    let (rng, cancel) = (&mut boards::rng(61), Cancel::default());
    let mut times_needed = [0; Idea::ALL.len()];
    let mut work_left = u64::MAX;
    let campaign = builtin::campaign();
    for round in 0..2000 {
        let level = match round % 4 {
            // Few random boards need `in-passing`, and this chapter is about doors.
            _ if round < 48 => Level::clone(campaign.level(10 + round % 10).unwrap()),
            0 => boards::winding(rng, 0, false),
            1 => boards::winding(rng, 0, true),
            other => boards::with_sleepers(rng, other == 3),
        };
        let moves = if rng.random() { 0 } else { rng.random_range(1..12) };
        let from = boards::game(rng, &level, moves).1;
        let search = Search::new(&level, &cancel).starting_at(from);
        let context = format!("{from:?}\n{}", ron::write(&Draft::from(&level)));
        let found = search.ideas().unwrap();
        assert_eq!(found.map(|ideas| ideas.names()), Literal::new(&level, from).ideas(), "{context}");
        let Some(found) = found.filter(|_| search.referee().outcome(from) == Outcome::Playing) else { continue };
        for (idea, count) in Idea::ALL.into_iter().zip(&mut times_needed) {
            *count += usize::from(found.contains(idea));
            if idea != Idea::LongWay {
                let wins = search.wins_without(idea, &mut work_left).unwrap();
                assert_eq!(wins, Some(!found.contains(idea)), "{idea:?} {context}");
            }
        }
    }
    assert!(times_needed.iter().all(|&count| count >= 3), "{times_needed:?}");
}

#[test]
fn the_methods_agree_on_the_survey_of_a_level_with_sleepers() {
    let (rng, cancel) = (&mut boards::rng(62), Cancel::default());
    for round in 0..400 {
        let level = boards::with_sleepers(rng, round % 2 == 0);
        let [fast, general] = [Method::Pairs, Method::General].map(|method| {
            let search = Search { method, ..Search::new(&level, &cancel) };
            let is_playing = search.referee().outcome(search.from) == Outcome::Playing;
            is_playing.then(|| (search.survey().unwrap(), search.walking_straight_wins().unwrap()))
        });
        assert_eq!(fast, general, "{}", ron::write(&Draft::from(&level)));
    }
}

#[test]
fn a_level_that_cannot_be_won_or_is_too_large_has_no_ideas() {
    assert_eq!((par(&level("M.S.G")), ideas(&level("M.S.G"))), (None, None));
    let corridor = |length: usize| level(&format!("M{}G", ".".repeat(length - 2)));
    assert_eq!([64, 65].map(|length| ideas(&corridor(length)).map(|ideas| ideas.depth())), [Some(0), None]);
}

#[test]
fn a_walk_goes_round_a_board_and_the_marks_tell_what_waking_does() {
    let level = level("M~..S\n.....\nXXX~G");
    let (referee, start) = (Referee { level: &level, haunting: &Haunting::of(&level) }, Position::start(&level));
    let way_to = |row, col| walk(&referee, start, Person::M, Cell::new(row, col)).unwrap().len();
    let is_fatal =
        |row, col| reach_marks(&referee, start, Person::M).into_iter().find(|mark| mark.0 == Cell::new(row, col));
    assert_eq!((way_to(0, 2), way_to(1, 2)), (2, 3));
    assert_eq!([(0, 1), (0, 2), (1, 2)].map(|(row, col)| is_fatal(row, col).unwrap().1), [false, true, false]);
    let quiet = walk(&referee, start, Person::M, Cell::new(1, 1)).unwrap();
    assert_eq!(quiet.iter().map(|way| way.name()).collect::<Vec<_>>(), ["down", "right"]);
}
