//! Slips, against asking at every position.

use super::{boards, oracle};
use crate::rules::{Haunting, Referee};
use crate::solver::{Cancel, Slips, slips};

#[test]
fn slips_are_the_first_moves_that_raise_the_best_turn_and_that_lose() {
    let rng = &mut boards::rng(72);
    let (mut pars_lost, mut games_lost) = (0, 0);
    for round in 0..150 {
        let level = boards::small(rng, round % 2 == 0);
        let haunting = Haunting::of(&level);
        let moves = boards::game(rng, &level, 25).0;
        let positions: Vec<_> = Referee { level: &level, haunting: &haunting }.positions(&moves).collect();
        let best: Vec<_> =
            positions.iter().map(|&from| oracle::every_pair(&level, from).map(|answer| answer.par)).collect();
        let expected = Slips {
            par_lost: best.iter().position(|&turn| turn > best[0]),
            game_lost: best.iter().position(Option::is_none),
        };
        assert_eq!(slips(&level, &haunting, &positions, &Cancel::default()), Ok(expected), "{level:?} {moves:?}");
        pars_lost += usize::from(expected.par_lost.is_some());
        games_lost += usize::from(expected.game_lost > Some(0));
    }
    assert!(pars_lost > 10 && games_lost > 10, "{pars_lost} and {games_lost}");
}
