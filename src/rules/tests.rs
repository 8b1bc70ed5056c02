//! The rules, move by move.

use super::{Distances, Haunting, Moves, verify};
use crate::level::{Cell, Level, Size};
use crate::solver::tests::boards;

fn verdict(level: &str, moves: &str) -> String {
    let level: Level = level.parse().unwrap();
    verify(&level, &moves.parse().unwrap()).describe(level.style)
}

#[test]
fn steps_turns_and_what_is_illegal() {
    assert_eq!(verdict("M.......G", "R l R R\n. RRR l"), "met on turn 3");
    assert_eq!(verdict("M.......G", "RRRl ."), "unfinished: the moves end on turn 3, before they meet");
    assert_eq!(verdict("M.......G", "R. RRRR"), "move 6 (`R`) is illegal: M has no steps left this turn");
    assert_eq!(verdict("MXG", "R"), "move 1 (`R`) is illegal: a wall is in the way");
    assert_eq!(verdict("M.G", "u"), "move 1 (`u`) is illegal: it leaves the board");
    assert_eq!(verdict("MG", "R."), "move 2 (`.`) is illegal: the game is already over");
    assert_eq!(verdict("A.B", "l"), "move 1 (`l`) is illegal: B has no steps left this turn");
    assert!("RR x".parse::<Moves>().unwrap_err().to_string().starts_with("move 3 is `x`"));
}

#[test]
fn ghosts_move_first_and_through_walls() {
    assert_eq!(verdict("ZXM..G", ""), "M was caught on turn 1, before any move");
    assert_eq!(verdict("ZXA..B", ""), "A was caught on turn 1, before any move");
    assert_eq!(verdict("Z..M..G", "L"), "M was caught on turn 1, after move 1");
    assert_eq!(verdict("M....G...Z", "."), "G was caught on turn 2, after move 1");
    assert_eq!(verdict("Z..M...G", "lRRR"), "met on turn 1", "meeting with the last step comes before the next spread");
    assert_eq!(verdict("(rules: (ghost_spread: 0), map: [\"MZG\"])", "..R"), "M was caught on turn 3, after move 3");
}

#[test]
fn doors() {
    assert_eq!(verdict("M1D.G", "RRRl"), "met on turn 1", "from a plate into its own door");
    assert_eq!(
        verdict("M1DD.G", "RRR"),
        "move 3 (`R`) is illegal: the door is shut",
        "the first of two in a row is not a plate"
    );
    assert_eq!(verdict("MD..1G", "lR. r. RRRl"), "met on turn 3", "a door that shuts on someone lets them out");
    assert_eq!(verdict("M1DG", "RlR"), "met on turn 1", "inside a door");
    assert_eq!(
        verdict("M2DG1E", "RR"),
        "move 2 (`R`) is illegal: the door is shut",
        "a plate opens only its own doors"
    );
    assert_eq!(verdict("Z.1M.D.G", "L"), "M was caught on turn 1, after move 1", "a plate is haunted like any floor");
}

#[test]
fn a_space_goes_between_turns_unless_a_turn_is_one_step() {
    let write = |level: &str, moves: &str| moves.parse::<Moves>().unwrap().write(&level.parse::<Level>().unwrap());
    assert_eq!(write("M.........\n.........G", "RRDlRR.uRR"), "RRDl RR. uRR");
    assert_eq!(write("A....B", "R R . R"), "RR.R");
}

#[test]
fn every_way_of_asking_gives_the_distance_to_the_nearest_ghost() {
    let rng = &mut boards::rng(40);
    for (round, ghosts) in [0, 1, 6, 7, 20, 60, 300].into_iter().cycle().take(60).enumerate() {
        let level = boards::level(rng, Size::new(9 + 3 * round, 190 - 3 * round), ghosts, false);
        let (size, haunting) = (level.size(), Haunting::of(&level).distances);
        let field = Distances::field(size, &level.board.ghosts().iter().collect::<Vec<_>>());
        for cell in size.cells() {
            let nearest =
                level.board.ghosts().iter().map(|ghost| ghost.distance(cell)).min().unwrap_or(Distances::NEVER);
            assert_eq!((haunting.distance(cell), u32::from(field[size.index(cell)])), (nearest, nearest));
            let within = |radius| {
                haunting.block(Cell { row: cell.row & !7, col: cell.col & !7 }, radius)
                    >> (cell.row % 8 * 8 + cell.col % 8)
                    & 1
                    == 1
            };
            assert!((nearest == 0 || !within(nearest - 1)) && (ghosts == 0 || within(nearest)));
        }
    }
}

#[test]
fn a_cells_turn_is_the_first_on_which_the_naive_flood_has_it() {
    let rng = &mut boards::rng(41);
    for _ in 0..200 {
        let level = boards::small(rng, false);
        let haunting = Haunting::of(&level);
        for turn in 0..6 {
            let flooded = crate::solver::tests::oracle::flood(&level, turn);
            for cell in level.size().cells() {
                let by_turn = haunting.turn_of(cell).is_some_and(|first| first <= turn);
                assert_eq!([haunting.haunts(cell, turn), by_turn], [flooded.contains(&cell); 2]);
            }
        }
    }
}
