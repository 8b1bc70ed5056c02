//! Arrivals and cornering, against playing every move.

use std::collections::{HashMap, HashSet};

use rand::RngExt;

use super::boards;
use crate::level::{Cell, Level, Person};
use crate::rules::{Haunting, Move, Outcome, Position, Referee};
use crate::solver::{Cancel, arrival, cornered};

/// A position that some random moves lead to, in a game that is not over.
fn somewhere(rng: &mut boards::Rng, referee: &Referee) -> Option<Position> {
    let mut position = Position::start(referee.level);
    for _ in 0..rng.random_range(0..8) {
        let moves: Vec<_> = referee.moves_from(position).collect();
        position = moves.get(rng.random_range(0..moves.len().max(1)))?.1;
    }
    (referee.outcome(position) == Outcome::Playing).then_some(position)
}

/// The first turn on which the person is alive on each cell, by trying every step and every wait.
fn by_walking(referee: &Referee, start: Position, person: Person) -> HashMap<Cell, u32> {
    let level: &Level = referee.level;
    let mut first = HashMap::new();
    let mut alive = HashSet::from([start.cells[person]]);
    for turn in start.turn..start.turn + level.size().area() as u32 {
        let is_safe = |cell: &Cell| level.board.is_open(*cell) && !referee.haunts(Position { turn, ..start }, *cell);
        alive.retain(is_safe);
        for _ in 0..if turn == start.turn { start.steps_left[person] } else { level.rules.steps[person] } {
            let next: Vec<_> = alive.iter().flat_map(|&cell| level.size().neighbours(cell)).filter(is_safe).collect();
            alive.extend(next);
        }
        for &cell in &alive {
            first.entry(cell).or_insert(turn);
        }
    }
    first
}

#[test]
fn arrivals_are_the_earliest_that_any_walk_gives() {
    let rng = &mut boards::rng(70);
    let mut reached = 0;
    for round in 0..150 {
        let level = boards::small(rng, round % 2 == 0);
        let referee = Referee { level: &level, haunting: &Haunting::of(&level) };
        let Some(position) = somewhere(rng, &referee) else { continue };
        for person in Person::BOTH {
            let expected = by_walking(&referee, position, person);
            reached += expected.len();
            for cell in level.size().cells() {
                let found = arrival(&referee, position, person, cell, &Cancel::default()).unwrap();
                assert_eq!(found.map(|arrival| arrival.turn), expected.get(&cell).copied(), "{level:?} {position:?}");
            }
        }
    }
    assert!(reached > 1000);
}

/// Whether some way of playing out the turn wins, or leaves those people alive on the next.
fn can_get_clear(referee: &Referee, position: Position, people: &[Person], seen: &mut HashSet<Position>) -> bool {
    Move::all().filter_map(|next| referee.play(position, next).ok()).any(|after| match referee.outcome(after) {
        Outcome::Met => true,
        _ if after.turn > position.turn => people.iter().all(|&person| !referee.haunts(after, after.cells[person])),
        Outcome::Caught(_) => false,
        Outcome::Playing => seen.insert(after) && can_get_clear(referee, after, people, seen),
    })
}

#[test]
fn someone_is_cornered_just_when_no_way_of_playing_the_turn_saves_them() {
    let rng = &mut boards::rng(71);
    let (mut stuck, mut free) = (0, 0);
    for round in 0..1500 {
        let level = if round % 3 == 0 {
            boards::with_sleepers(rng, round % 2 == 0)
        } else {
            boards::small(rng, round % 2 == 0)
        };
        let referee = Referee { level: &level, haunting: &Haunting::of(&level) };
        let Some(position) = somewhere(rng, &referee) else { continue };
        let is_lost = |people: &[Person]| !can_get_clear(&referee, position, people, &mut HashSet::new());
        let (found, alone) = (cornered(&referee, position), Person::BOTH.map(|person| is_lost(&[person])));
        assert_eq!(found.contains(&true), is_lost(&Person::BOTH), "{level:?} {position:?}");
        assert!(found == alone || alone == [false; 2], "{level:?} {position:?}");
        stuck += usize::from(found.contains(&true));
        free +=
            usize::from(found == [false; 2] && position.cells.iter().any(|&cell| referee.is_doomed(position, cell)));
    }
    assert!(stuck > 30 && free > 30, "{stuck} and {free}");
}

#[test]
fn someone_who_can_be_saved_only_at_the_others_cost_is_cornered() {
    let level: Level = "Z...MD..\nXXXXXXX.\n..1G....".parse().unwrap();
    let referee = Referee { level: &level, haunting: &Haunting::of(&level) };
    assert_eq!(cornered(&referee, Position::start(&level)), [true, false]);
}
