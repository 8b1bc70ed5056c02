//! The general search against the oracle, and each fast path against the general search.

use rand::RngExt;

use super::{boards, oracle};
use crate::level::{Draft, Level, Size, ron};
use crate::rules::{Haunting, Move, Outcome, Position, Spread, Verdict};
use crate::solver::alone::Swept;
use crate::solver::{Cancel, Ending, Method, Search};

fn search<'a>(level: &'a Level, from: Position, method: Method, cancel: &'a Cancel) -> Search<'a> {
    Search { method, ..Search::new(level, cancel).starting_at(from) }
}

/// Par and the number of steps of the search's solution, which must win at that par.
fn answer(search: &Search) -> Option<(u32, usize)> {
    let solution = search.solve().unwrap();
    assert_eq!(search.par().unwrap(), solution.as_ref().map(|solution| solution.par));
    let solution = solution?;
    assert_eq!(search.referee().verdict(search.from, &solution.moves), Verdict::Met { turn: solution.par });
    Some((solution.par, solution.moves.0.iter().filter(|&&made| made != Move::EndTurn).count()))
}

#[test]
fn the_general_search_agrees_with_the_oracle() {
    let (rng, cancel) = (&mut boards::rng(50), Cancel::default());
    let mut solvable = 0;
    for round in 0..1500 {
        let level = boards::small(rng, round % 2 == 0);
        let from = boards::game(rng, &level, round % 7).1;
        let general = search(&level, from, Method::General, &cancel);
        let expected = oracle::every_pair(&level, from);
        let context = format!("{from:?}\n{}", ron::write(&Draft::from(&level)));
        assert_eq!(answer(&general), expected.as_ref().map(|found| (found.par, found.fewest_steps)), "{context}");
        if general.referee().outcome(from) == Outcome::Playing {
            solvable += usize::from(expected.is_some());
            assert_eq!(general.meeting_cells().unwrap(), expected.map(|found| (found.par, found.cells)), "{context}");
        }
    }
    assert!(solvable > 400, "{solvable} solvable");
}

#[test]
fn each_fast_path_agrees_with_the_general_search() {
    let (rng, cancel) = (&mut boards::rng(51), Cancel::default());
    for round in 0..900 {
        let level = boards::small(rng, round % 2 == 0);
        let context = ron::write(&Draft::from(&level));
        let chosen = Method::for_level(&level);
        assert_eq!(chosen, if level.board.has_doors() { Method::Pairs } else { Method::Flood });
        let ask = |method| {
            let search = search(&level, Position::start(&level), method, &cancel);
            let trace = search.trace().unwrap();
            let traced = matches!(trace.ending, Ending::Met(_)).then(|| trace.layers.last().map(|layer| layer.turn));
            let is_playing = search.referee().outcome(search.from) == Outcome::Playing;
            let survey = is_playing.then(|| (search.survey().unwrap(), search.walking_straight_wins().unwrap()));
            (answer(&search), traced, survey)
        };
        let expected = ask(Method::General);
        assert_eq!(ask(Method::Pairs), expected, "{context}");
        assert_eq!(ask(chosen), expected, "{context}");
    }
}

#[test]
fn every_method_agrees_among_ghosts_that_are_not_the_maps() {
    let (rng, cancel) = (&mut boards::rng(52), Cancel::default());
    let mut swept = 0;
    for _ in 0..1500 {
        let level = boards::level(rng, Size::new(14, 5), 0, false);
        let from = boards::game(rng, &level, 12).1;
        let ghosts = vec![level.size().cell(rng.random_range(0..level.size().area()))];
        let spread = Spread { cells_a_turn: rng.random_range(0..4), since: rng.random_range(0..=from.turn) };
        let haunting = Haunting::new(level.size(), ghosts, spread);
        let [general, pairs, flood] = [Method::General, Method::Pairs, Method::Flood]
            .map(|method| Search { haunting: haunting.clone(), ..search(&level, from, method, &cancel) });
        let expected = answer(&general);
        assert_eq!([answer(&pairs), answer(&flood)], [expected; 2]);
        if flood.referee().outcome(from) == Outcome::Playing {
            let steps = match flood.sweep().unwrap() {
                Swept::Apart => None,
                Swept::Unhaunted(_, touch) => Some(touch.steps() as usize),
                Swept::Safe(route) => Some(route.len()),
                Swept::Unsure => continue,
            };
            assert_eq!(steps, expected.map(|(_, steps)| steps));
            swept += 1;
        }
    }
    assert!(swept > 500, "the sweep decided {swept}");
}
