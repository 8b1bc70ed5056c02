//! Seeded random levels and games.

use rand::{RngExt, SeedableRng};
pub use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use crate::level::{Direction, Draft, Kind, Level, Lock, Person, Rule, Size, Style};
use crate::rules::{Haunting, Move, Moves, Outcome, Position, Referee};

pub fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// A level with scattered walls and varied rules. With `doors`, a wall with doors in it runs across it.
pub fn level(rng: &mut Rng, size: Size, ghosts: usize, doors: bool) -> Level {
    loop {
        let mut draft = Draft::filled(size, Kind::Floor);
        let density = [0, 10, 20, 35][rng.random_range(0..4)];
        for cell in size.cells().filter(|_| rng.random_range(0..100) < density) {
            draft.set(cell, Kind::Wall);
        }
        let anywhere = |rng: &mut Rng| size.cell(rng.random_range(0..size.area()));
        if doors {
            let col = anywhere(rng).col;
            size.cells().filter(|cell| cell.col == col).for_each(|cell| draft.set(cell, Kind::Wall));
            for _ in 0..rng.random_range(1..=3) {
                let (lock, cell) = (Lock::ALL[rng.random_range(0..3)], anywhere(rng));
                draft.set(
                    if rng.random_bool(0.7) { crate::level::Cell { col, ..cell } } else { cell },
                    Kind::Door(lock),
                );
                draft.set(anywhere(rng), Kind::Plate(lock));
            }
        }
        // Ghosts that share a corner leave more games winnable.
        let corner = rng.random_bool(0.6).then(|| Size::new(size.width.div_ceil(5), size.height.div_ceil(5)));
        for _ in 0..ghosts {
            let area = corner.unwrap_or(size);
            draft.set(area.cell(rng.random_range(0..area.area())), Kind::Ghost);
        }
        for person in Person::BOTH {
            draft.set(anywhere(rng), Kind::Start(person, Style::Meeting));
        }
        if rng.random_bool(0.7) {
            for (rule, most) in Rule::ALL.into_iter().zip([4, 2, 2]) {
                draft.rules.set(rule, rng.random_range(0..=most));
            }
        }
        match draft.to_level() {
            // Most boards with doors have no use for them, so most of those are passed over.
            Ok(level) if doors && !needs_a_door(&level) && rng.random_bool(0.8) => {}
            Ok(level) => return level,
            Err(_) => {}
        }
    }
}

/// A maze of corridors one cell wide with a few loops, and perhaps a ghost in its corner. The sides are odd.
pub fn corridors(rng: &mut Rng, size: Size, ghosts: usize) -> Level {
    let mut draft = Draft::filled(size, Kind::Wall);
    let rooms: Vec<_> = size.cells().filter(|cell| cell.row % 2 == 0 && cell.col % 2 == 0).collect();
    for &room in &rooms {
        draft.set(room, Kind::Floor);
        for way in [Direction::Up, Direction::Left].into_iter().filter(|_| rng.random_ratio(11, 20)) {
            draft.set(room.toward(way), Kind::Floor);
        }
    }
    for person in Person::BOTH {
        let half = rooms.len() / 2;
        draft
            .set(rooms[(half + rng.random_range(0..half)) & !1 | person as usize], Kind::Start(person, Style::Meeting));
    }
    (0..ghosts).for_each(|_| draft.set(rooms[0], Kind::Ghost));
    draft.to_level().unwrap()
}

/// Open ground with long straight walls, which take many detours to pass, and perhaps a ghost.
pub fn long_walls(rng: &mut Rng, size: Size, ghosts: usize) -> Level {
    let mut draft = Draft::filled(size, Kind::Floor);
    let anywhere = |rng: &mut Rng| size.cell(rng.random_range(0..size.area()));
    for _ in 0..30 {
        let (start, way) = (anywhere(rng), Direction::ALL[rng.random_range(0..4)]);
        let wall = std::iter::successors(Some(start), |cell| Some(cell.toward(way))).take(rng.random_range(10..80));
        wall.for_each(|cell| draft.set(cell, Kind::Wall));
    }
    (0..ghosts).for_each(|_| draft.set(anywhere(rng), Kind::Ghost));
    for person in Person::BOTH {
        draft.set(anywhere(rng), Kind::Start(person, Style::Meeting));
    }
    draft.to_level().unwrap_or_else(|_| long_walls(rng, size, ghosts))
}

/// A small level of corridors with a few loops, where there are few ways to go.
pub fn winding(rng: &mut Rng, sleepers: usize, doors: bool) -> Level {
    loop {
        let size = Size::new(rng.random_range(2..6) * 2 + 1, rng.random_range(1..3) * 2 + 1);
        let size = if rng.random() { size } else { Size::new(size.height, size.width) };
        let mut draft = Draft::filled(size, Kind::Wall);
        for cell in size.cells().filter(|cell| cell.row % 2 == 0 || cell.col % 2 == 0) {
            if (cell.row + cell.col) % 2 == 0 || rng.random_ratio(3, 4) {
                draft.set(cell, Kind::Floor);
            }
        }
        let mut pieces = vec![Kind::Sleeper; sleepers];
        pieces.extend(vec![Kind::Creak; sleepers * rng.random_range(1..=3)]);
        pieces.extend(vec![Kind::Ghost; usize::from(rng.random_ratio(if sleepers == 0 { 3 } else { 1 }, 4))]);
        for lock in &Lock::ALL[..if doors { rng.random_range(1..=2) } else { 0 }] {
            pieces.extend([Kind::Door(*lock), Kind::Door(*lock), Kind::Plate(*lock)]);
        }
        pieces.extend(Person::BOTH.map(|person| Kind::Start(person, Style::Meeting)));
        for kind in pieces {
            draft.set(size.cell(rng.random_range(0..size.area())), kind);
        }
        if rng.random() {
            for (rule, most) in Rule::ALL.into_iter().zip([3, 2, 2]) {
                draft.rules.set(rule, rng.random_range(0..=most));
            }
        }
        match draft.to_level() {
            // Most are over at once or cannot be won, so most of those are passed over.
            Ok(level) if crate::par(&level).is_none_or(|par| par < 3) && rng.random_bool(0.93) => {}
            Ok(level) if level.board.sleepers().is_empty() == (sleepers == 0) => return level,
            _ => {}
        }
    }
}

pub fn with_sleepers(rng: &mut Rng, doors: bool) -> Level {
    let sleepers = rng.random_range(1..=3);
    winding(rng, sleepers, doors)
}

/// Whether it can be won, but could not be if its doors were walls.
pub fn needs_a_door(level: &Level) -> bool {
    crate::par(&level.with_doors_walled()).is_none() && crate::par(level).is_some()
}

/// A small level of any shape, with up to five ghosts.
pub fn small(rng: &mut Rng, doors: bool) -> Level {
    let size = match rng.random_range(0..10) {
        0 => Size::new(1, rng.random_range(6..30)),
        1 => Size::new(rng.random_range(6..30), 1),
        _ => Size::new(rng.random_range(3..12), rng.random_range(2..10)),
    };
    let ghosts = [0, 0, 1, 1, 1, 2, 2, 3, 4, 5][rng.random_range(0..10)];
    level(rng, size, ghosts, doors)
}

/// Up to `most` legal moves, and the position after them.
pub fn game(rng: &mut Rng, level: &Level, most: usize) -> (Moves, Position) {
    let referee = Referee { level, haunting: &Haunting::of(level) };
    let (mut moves, mut position) = (Moves::default(), Position::start(level));
    for _ in 0..most {
        let next = match rng.random_range(0..12) {
            0 => Move::EndTurn,
            _ => Move::Step(Person::BOTH[rng.random_range(0..2)], Direction::ALL[rng.random_range(0..4)]),
        };
        if let (Outcome::Playing, Ok(after)) = (referee.outcome(position), referee.play(position, next)) {
            moves.0.push(next);
            position = after;
        }
    }
    (moves, position)
}
