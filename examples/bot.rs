//! A bot that plays a level through the library. It wanders wherever the game can still be won at par.
//!
//! `cargo run --example bot -- LEVEL` plays the levels of a file or a folder, and with no argument a new one.

use std::process::ExitCode;

use nightmaze::{Difficulty, Level, Move, Moves, Outcome, Pack, Person, Playthrough, Request};

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        let request = Request { difficulty: Some(Difficulty::Medium), doors: true, seed: 1, ..Request::default() };
        play(&nightmaze::generate(request).expect("this seed has a level"));
        return ExitCode::SUCCESS;
    };
    let mut status = ExitCode::SUCCESS;
    for entry in Pack::open(path).entries {
        match entry.level {
            Ok(level) => play(&level),
            Err(error) => {
                eprintln!("{error}");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}

fn play(level: &Level) {
    let name = level.about.name.escape_debug();
    let mut game = Playthrough::new(level);
    let Some(best) = game.solve() else {
        println!("{name} cannot be won");
        return;
    };
    let mut moves = Moves::default();
    while game.outcome() == Outcome::Playing {
        let next = choose(&game, best.par);
        game.play(next).expect("the bot makes only legal moves");
        moves.0.push(next);
    }
    let end = game.position();
    println!("{name}: met at {} on turn {} by {}", end.cells[Person::M], end.turn, moves.write(level));
}

/// The first legal move after which they can still meet on turn `par`.
fn choose(game: &Playthrough, par: u32) -> Move {
    let keeps_par = |&next: &Move| {
        let mut trial = game.clone();
        trial.play(next).is_ok() && trial.solve().is_some_and(|rest| rest.par == par)
    };
    game.legal_moves().into_iter().find(keeps_par).expect("a game that can be won has a move that keeps it so")
}
