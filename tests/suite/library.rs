//! The public library, as another program uses it.

use nightmaze::{Cell, Difficulty, Illegal, Kind, Level, Lock, Move, Outcome, Pack, Playthrough, Request, Size};

#[test]
fn a_level_is_read_cell_by_cell_and_played_move_by_move() {
    let level: Level = "Z...M1D.G".parse().unwrap();
    let kinds = [0, 1, 6, 9].map(|col| level.kind_at(Cell::new(0, col)));
    assert_eq!(kinds, [Kind::Ghost, Kind::Floor, Kind::Door(Lock::Circle), Kind::Wall]);
    assert_eq!((level.size(), level.rules().steps), (Size::new(9, 1), [3, 1]));

    let mut game = Playthrough::new(&level);
    assert_eq!(game.legal_moves().iter().map(Move::to_string).collect::<String>(), "LRl.");
    assert_eq!([3, 9].map(|col| game.haunted_on(Cell::new(0, col))), [Some(2), None]);
    let mut idle = game.clone();
    idle.play(Move::EndTurn).unwrap();
    assert_eq!((idle.outcome(), idle.solve()), (Outcome::Caught([true, false]), None));
    for next in game.solve().unwrap().moves.0 {
        game.play(next).unwrap();
    }
    assert_eq!((game.outcome(), game.position().turn, game.play(Move::EndTurn)), (Outcome::Met, 1, Err(Illegal::Over)));
}

#[test]
fn errors_have_places_and_the_generator_has_limits() {
    let pack = Pack::from_text("2\n1 2\nMG\n1 3\nM?G");
    let error = pack.entries[1].level.as_ref().unwrap_err();
    let place = error.problems()[0].place.as_ref().unwrap();
    assert_eq!((pack.level(0).is_some(), place.line, place.column), (true, 5, 2));

    let request =
        |width| Request { difficulty: Some(Difficulty::Easy), size: Size::new(width, 13), ..Request::default() };
    assert_eq!([0, 21, usize::MAX].map(|width| nightmaze::generate(request(width)).is_some()), [false, true, false]);
}
