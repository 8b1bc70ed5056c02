//! The solver against naive oracles, and its routes against the rules.

mod arrivals;
pub mod boards;
mod literal;
mod methods;
pub mod oracle;
mod sleepers;
mod slips;
mod tide;

use rand::RngExt;

use super::alone::Swept;
use super::flood::Flood;
use super::sweep::Sweep;
use super::{Cancel, Cancelled, Deadline, Ending, Obstacle, Phase, Search, par, reachable, solve, walk};
use crate::level::{Cell, Draft, Kind, Level, Person, Rule, Size, Style};
use crate::rules::{Haunting, Move, Outcome, Position, Referee, Verdict, verify};

fn level(text: &str) -> Level {
    text.parse().unwrap()
}

/// Checks par, the route and the meeting cells from a position, and gives par.
fn agrees_with_oracle(level: &Level, from: Position) -> Option<u32> {
    let cancel = Cancel::default();
    let search = Search::new(level, &cancel).starting_at(from);
    let context = format!("{from:?}\n{}", crate::level::ron::write(&Draft::from(level)));
    let (expected, solution) = (oracle::every_pair(level, from), search.solve().unwrap());
    assert_eq!(search.par().unwrap(), expected.as_ref().map(|answer| answer.par), "{context}");
    assert_eq!(solution.is_some(), expected.is_some(), "{context}");
    let (expected, solution) = expected.zip(solution)?;
    assert_eq!(search.referee().verdict(from, &solution.moves), Verdict::Met { turn: expected.par }, "{context}");
    let steps = solution.moves.0.iter().filter(|&&made| made != Move::EndTurn).count();
    assert_eq!((solution.par, steps), (expected.par, expected.fewest_steps), "{context}");
    assert_eq!(solution.moves.0.iter().fold(from, |position, &made| position.spend(made)).cells, [solution.meeting; 2]);
    assert_eq!(search.solve().unwrap(), Some(solution), "routes are deterministic");
    if search.referee().outcome(from) == Outcome::Playing {
        assert_eq!(search.meeting_cells().unwrap(), Some((expected.par, expected.cells)), "{context}");
    }
    Some(expected.par)
}

#[test]
fn agrees_with_the_oracle_from_the_start_and_in_mid_game() {
    let rng = &mut boards::rng(1);
    let (mut solvable, mut slowed) = (0, 0);
    for _ in 0..4000 {
        let level = boards::small(rng, false);
        let found = agrees_with_oracle(&level, Position::start(&level));
        solvable += usize::from(found.is_some());
        slowed += usize::from(found != par(&level.without(|_, kind| kind == Kind::Ghost)));
        let moves = rng.random_range(1..10);
        agrees_with_oracle(&level, boards::game(rng, &level, moves).1);
    }
    assert!(solvable > 1500 && slowed > 500, "{solvable} solvable, {slowed} changed by ghosts");
}

#[test]
fn agrees_with_the_oracle_at_high_speeds() {
    let rng = &mut boards::rng(9);
    let mut answers = [0; 2];
    for _ in 0..200 {
        let mut draft = Draft::from(&boards::small(rng, false));
        for (rule, most) in Rule::ALL.into_iter().zip([20, 12, 4]) {
            draft.rules.set(rule, rng.random_range(1..=most));
        }
        let level = draft.to_level().unwrap();
        let moves = rng.random_range(0..4);
        answers[usize::from(agrees_with_oracle(&level, boards::game(rng, &level, moves).1).is_some())] += 1;
    }
    assert!(answers.iter().all(|&count| count > 30), "{answers:?} were apart and met");
}

#[test]
fn agrees_with_the_oracle_on_boards_with_doors() {
    let rng = &mut boards::rng(2);
    let mut need_a_door = 0;
    for _ in 0..3000 {
        let level = boards::small(rng, true);
        agrees_with_oracle(&level, Position::start(&level));
        need_a_door += usize::from(boards::needs_a_door(&level));
        let moves = rng.random_range(1..10);
        agrees_with_oracle(&level, boards::game(rng, &level, moves).1);
    }
    assert!(need_a_door >= 200, "only {need_a_door} boards need a door");
}

#[test]
fn agrees_across_block_and_word_edges() {
    let rng = &mut boards::rng(3);
    let sides = [7, 8, 9, 63, 64, 65, 129];
    let squares = std::iter::repeat_n((129, 136), 40);
    let mut solvable = 0;
    for (width, height) in sides.iter().flat_map(|&width| sides.map(|height| (width, height))).chain(squares) {
        for ghosts in [0, 2, 30] {
            let level = boards::level(rng, Size::new(width, height), ghosts, false);
            let expected = oracle::every_cell(&level);
            let survey = Search::run(&level, |search| search.survey());
            let expected_survey = expected.map(|(par, last)| (par, last.map_or(Deadline::Never, Deadline::Turn)));
            assert_eq!(survey.map(|survey| (survey.par, survey.deadline)), expected_survey, "{width}×{height}");
            let verdict = solve(&level).map(|solution| verify(&level, &solution.moves));
            assert_eq!(verdict, expected.map(|(turn, _)| Verdict::Met { turn }));
            solvable += usize::from(expected.is_some());
        }
    }
    assert!(solvable > 120, "{solvable} solvable");
}

const APART: usize = 0;
const MET: usize = 1;
const UNSURE: usize = 2;

/// Checks the sweep from a game in play against par and its number of steps, and says which answer it gave.
fn sweep_agrees(level: &Level, from: Position, expected: Option<(u32, usize)>) -> usize {
    let cancel = Cancel::default();
    let search = Search::new(level, &cancel).starting_at(from);
    let context = || format!("{from:?}\n{}", crate::level::ron::write(&Draft::from(level)));
    let route = match search.sweep().unwrap() {
        Swept::Apart => {
            assert_eq!(expected, None, "{}", context());
            return APART;
        }
        Swept::Unsure => {
            assert!(oracle::ghosts_spread(level), "{}", context());
            return UNSURE;
        }
        Swept::Unhaunted(sweep, touch) => search.wary_route(&sweep, touch),
        Swept::Safe(route) => route,
    };
    let moves = search.deal(route).moves;
    let found = (search.referee().verdict(from, &moves), moves.0.len());
    assert_eq!(Some(found), expected.map(|(turn, steps)| (Verdict::Met { turn }, steps)), "{}", context());
    MET
}

#[test]
fn the_sweep_agrees_with_the_oracle_from_the_start_and_in_mid_game() {
    let rng = &mut boards::rng(9);
    let mut answers = [0; 3];
    for _ in 0..6000 {
        let (level, moves) = (boards::small(rng, false), rng.random_range(0..8));
        let from = boards::game(rng, &level, moves).1;
        if (Referee { level: &level, haunting: &Haunting::of(&level) }).outcome(from) == Outcome::Playing {
            let expected = oracle::every_pair(&level, from).map(|answer| (answer.par, answer.fewest_steps));
            answers[sweep_agrees(&level, from, expected)] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?} were apart, met and unsure");
}

#[test]
fn the_sweep_agrees_with_the_flood_on_large_boards() {
    let rng = &mut boards::rng(4);
    let mut answers = [0; 3];
    for round in 0..1500 {
        let level = match round % 3 {
            0 => boards::level(rng, Size::new(200, 150), round % 4, false),
            1 => boards::corridors(rng, Size::new(241, 131), round % 2),
            _ => boards::long_walls(rng, Size::new(150, 190), round % 2),
        };
        let (from, haunting) = (Position::start(&level), Haunting::of(&level));
        if (Referee { level: &level, haunting: &haunting }).outcome(from) == Outcome::Playing {
            let flooded = match Search::run(&level, |search| search.trace()).ending {
                Ending::Met(solution) => Some((solution.par, solution.moves.0.len())),
                Ending::Apart(_) => None,
            };
            answers[sweep_agrees(&level, from, flooded)] += 1;
            assert_eq!(par(&level), flooded.map(|(par, _)| par));
            let solution = solve(&level);
            assert_eq!(solution.as_ref().map(|solution| (solution.par, solution.moves.0.len())), flooded);
            let verdict = solution.map(|solution| verify(&level, &solution.moves));
            assert_eq!(verdict, flooded.map(|(turn, _)| Verdict::Met { turn }));
        }
    }
    assert!(answers.iter().all(|&count| count > 30), "{answers:?} were apart, met and unsure");
}

#[test]
fn the_sweep_follows_a_snake_in_every_direction() {
    let row = |row: usize| match row % 4 {
        1 => format!("{}.", "#".repeat(69)),
        3 => format!(".{}", "#".repeat(69)),
        _ => ".".repeat(70),
    };
    let snake: Vec<Vec<char>> = (0..21).map(|at| row(at).chars().collect()).collect();
    let turned = (0..70).map(|col| snake.iter().map(|row| row[col]).collect()).collect();
    for mut rows in [snake, turned] {
        for [first, last] in [['A', 'B'], ['B', 'A']] {
            rows[0][0] = first;
            *rows.last_mut().unwrap().last_mut().unwrap() = last;
            let upright: Vec<String> = rows.iter().map(String::from_iter).collect();
            let mirrored = upright.iter().map(|row| row.chars().rev().collect()).collect();
            for level in [upright, mirrored].map(|rows| level(&rows.join("\n"))) {
                assert_eq!(sweep_agrees(&level, Position::start(&level), Some((779, 779))), MET);
            }
        }
    }
}

#[test]
fn the_sweep_spreads_from_a_corridor_into_open_ground() {
    // Both must back out of a pocket two blocks high, so a thin layer is the first to reach the rest of the board.
    let rng = &mut boards::rng(10);
    for _ in 0..12 {
        let mut draft = Draft::filled(Size::new(900, 900), Kind::Floor);
        draft.size().cells().filter(|_| rng.random_ratio(1, 8)).for_each(|cell| draft.set(cell, Kind::Wall));
        for (at, pocket) in
            [(22, [".#####", "....A#", ".....#", ".#####"]), (870, ["#####.", "#.....", "#B....", "#####."])]
        {
            for cell in Size::new(6, 4).cells() {
                let letter = pocket[usize::from(cell.row)].as_bytes()[usize::from(cell.col)];
                draft.set(Cell { row: at + cell.row, col: at + cell.col }, Kind::from_letter(letter).unwrap());
            }
        }
        let level = draft.to_level().unwrap();
        let flooded = Search::run(&level, |search| Flood::new(search).meet(&mut ())).map(|touch| touch.steps());
        sweep_agrees(&level, Position::start(&level), flooded.map(|steps| (steps, steps as usize)));
    }
}

#[test]
fn the_sweep_gives_up_only_past_its_limit() {
    let rng = &mut boards::rng(11);
    for _ in 0..100 {
        let level = boards::long_walls(rng, Size::new(150, 190), 0);
        let steps = |most| {
            let touch =
                Search::run(&level, |search| Sweep::new(search, most).map_or(Ok(None), |mut sweep| sweep.meet()));
            touch.map(|touch| touch.steps())
        };
        if let Some(fewest) = steps(u32::MAX) {
            assert_eq!([steps(fewest), steps(fewest - 1)], [Some(fewest), None]);
        }
    }
}

#[test]
fn the_sweep_keeps_its_route_away_from_a_ghost_in_either_corner() {
    for ghost in [Cell::new(0, 99), Cell::new(99, 0)] {
        let mut draft = Draft::filled(Size::new(100, 100), Kind::Floor);
        draft.set(ghost, Kind::Ghost);
        draft.set(Cell::new(5, 5), Kind::Start(Person::M, Style::Meeting));
        draft.set(Cell::new(95, 95), Kind::Start(Person::G, Style::Meeting));
        let level = draft.to_level().unwrap();
        assert_eq!(sweep_agrees(&level, Position::start(&level), Some((45, 180))), MET);
    }
}

#[test]
fn long_routes_through_doors_verify_at_par() {
    let rng = &mut boards::rng(5);
    let mut solvable = 0;
    for _ in 0..30 {
        let level = boards::level(rng, Size::new(64, 64), 0, true);
        let verdict = solve(&level).map(|solution| verify(&level, &solution.moves));
        solvable += usize::from(verdict.is_some());
        assert_eq!(verdict, par(&level).map(|turn| Verdict::Met { turn }));
    }
    assert!(solvable >= 6);
}

#[test]
fn a_plate_with_no_door_changes_no_survey() {
    let rng = &mut boards::rng(6);
    for _ in 0..1500 {
        // A door in a sealed row of its own sends the same puzzle to the other search.
        let plain = boards::small(rng, false);
        let size = plain.size();
        let mut draft = Draft::from(&plain).resized(Size::new(size.width + 2, size.height + 2), 0, 0);
        draft.size().cells().filter(|&cell| !size.contains(cell)).for_each(|cell| draft.set(cell, Kind::Wall));
        draft.set(Cell::new(size.height + 1, 0), Kind::Door(crate::level::Lock::Circle));
        draft.set(Cell::new(size.height + 1, 1), Kind::Plate(crate::level::Lock::Circle));
        let ask = |level: &Level| Search::run(level, |search| Ok((search.survey()?, search.walking_straight_wins()?)));
        assert_eq!(ask(&draft.to_level().unwrap()), ask(&plain), "{draft:?}");
    }
}

#[test]
fn doors_and_ghosts_each_change_par() {
    let rows = "XX........X.X..\n..XXXXX.XXX..XX\n.XZXX.XX.X.XXXX\n.XX..X.XXXX.X..\nXXXXXX.1.......\n.ZX..XXX..XX.X.\n\
                .XXXX...X.2....\nX.X.....E...X..\n..XXX.XX.MXX.X.\n.....XXXXD.....\n.XX.....XGX.X.X";
    assert_eq!(par(&level(rows)), Some(7));
    assert_eq!(par(&level(&rows.replace(['D', 'E'], "."))), Some(1));
    assert_eq!(par(&level(&rows.replace('Z', "."))), Some(4));
    assert_eq!(par(&level(&rows.replace(['D', 'E'], "X"))), None);
}

#[test]
fn door_corner_cases() {
    let par = |text: &str| agrees_with_oracle(&level(text), Position::start(&level(text)));
    assert_eq!(par("M1DG"), Some(1), "a plate beside its door");
    assert_eq!(par("M1.DD..G"), Some(5), "G goes through two doors in a row while M holds them");
    assert_eq!(par("M1DE.G2"), Some(2), "two different doors in a row, held in turn");
    assert_eq!(par("M...D.......G1"), Some(4));
    assert_eq!(par("Z..1M...D......G"), None, "the only plate is overrun");
}

#[test]
fn explains_why_they_cannot_meet() {
    let why = |text: &str| Search::run(&level(text), |search| search.obstacle());
    assert_eq!(why("M.X.G"), Obstacle::Walls);
    assert_eq!(why("M.D.GX1"), Obstacle::Doors);
    assert_eq!(why("M....G.Z").to_string(), "G is caught by the spread of turn 1");
    assert_eq!(why("A....B.Z").to_string(), "B is caught by the spread of turn 1");
    assert_eq!(why("M...........G..Z").to_string(), "G is cut off by the ghosts on turn 2");
    assert_eq!(why("A...........B..Z").to_string(), "B is cut off by the ghosts on turn 2");
    assert_eq!(why("Z..1M...D......G"), Obstacle::TooLate { turn: 4 });
}

#[test]
fn the_trace_ends_on_par_and_its_layers_are_distances() {
    let rng = &mut boards::rng(7);
    for round in 0..1000 {
        let level = boards::small(rng, round % 2 == 0);
        let trace = Search::run(&level, |search| search.trace());
        match &trace.ending {
            Ending::Met(solution) => {
                assert_eq!(
                    (Some(solution.par), trace.layers.last().map(|layer| layer.turn)),
                    (par(&level), par(&level))
                );
                assert_eq!(verify(&level, &solution.moves), Verdict::Met { turn: solution.par });
            }
            Ending::Apart(_) => assert_eq!(par(&level), None),
        }
    }
    let trace = Search::run(&level("M.......G"), |search| search.trace());
    let reached: Vec<_> = trace.layers.iter().map(|layer| trace.cells(layer)[0].1.col).collect();
    assert_eq!(reached, [1, 2, 3, 7, 4, 5, 6, 6]);
    assert_eq!(trace.layers[3].phase, Phase::Step { person: Person::G, nth: 1, of: 1 });
}

#[test]
fn a_cancelled_search_gives_no_answer() {
    let cancel = Cancel::default();
    cancel.cancel();
    let wide = format!("M#{0}\n.#{0}\n..{0}", ".".repeat(70)).replacen("#.", "#G", 1);
    for text in ["M......G", "M.1D...G", &wide] {
        assert_eq!(Search::new(&level(text), &cancel).solve(), Err(Cancelled));
    }
}

#[test]
fn walks_respect_steps_doors_and_ghosts() {
    let level = level("Z..M1D..\nXXXXXXXG");
    let (referee, start) = (Referee { level: &level, haunting: &Haunting::of(&level) }, Position::start(&level));
    let mut cols: Vec<_> = reachable(&referee, start, Person::M).map(|cell| cell.col).collect();
    cols.sort_unstable();
    assert_eq!(cols, [4, 5, 6]);
    assert_eq!(walk(&referee, start, Person::M, Cell::new(0, 7)).map(|route| route.len()), Some(4));
    assert_eq!(walk(&referee, start, Person::G, Cell::new(0, 4)), None);
}
