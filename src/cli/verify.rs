//! `nightmaze verify`.

use std::ffi::OsString;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::input::{self, Case};
use super::{Failure, Status};
use crate::level::{Cell, Kind, Lock, Purpose};
use crate::rules::{Haunting, Moves, Position, Referee, Verdict};

#[derive(clap::Args)]
pub struct Args {
    /// The level
    level: OsString,
    /// A move string, `-` for standard input, or @FILE
    moves: OsString,
    /// Print one JSON object, with every position of the game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    case: Case,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<Status, Failure> {
        input::stdin_once([&self.level, &self.moves])?;
        let level = self.case.one(&self.level, Purpose::Solving)?;
        let (moves, referee) = (input::moves(&self.moves)?, Referee { level: &level, haunting: &Haunting::of(&level) });
        let verdict = referee.verdict(Position::start(&level), &moves);
        let written = match verdict {
            _ if self.json => write_json(Game { referee, moves }, verdict, out),
            Verdict::Met { turn } => writeln!(out, "{verdict} (par {})", crate::solver::par(&level).unwrap_or(turn)),
            _ => writeln!(out, "{}", verdict.describe(level.style)),
        };
        let status = if matches!(verdict, Verdict::Met { .. }) { Status::Done } else { Status::Lost };
        status.after(written.map_err(Failure::from))
    }
}

#[derive(Serialize)]
struct Report<'a> {
    outcome: &'static str,
    turn: u32,
    par: i64,
    message: String,
    positions: Game<'a>,
}

/// It is written as its positions, one at a time.
struct Game<'a> {
    referee: Referee<'a>,
    moves: Moves,
}

#[derive(Serialize)]
struct Shown {
    turn: u32,
    m: Cell,
    g: Cell,
    m_steps: u8,
    g_steps: u8,
    ghost_radius: u32,
    /// In reading order.
    sleeper_radii: Vec<u32>,
    open_doors: String,
    legal: String,
}

impl Game<'_> {
    fn show(&self, position: Position) -> Shown {
        let Position { cells: [m, g], steps_left: [m_steps, g_steps], turn, woken } = position;
        let level = self.referee.level;
        let sleepers = 0..level.board.sleepers().len();
        let open = Lock::ALL.into_iter().filter(|&lock| position.holds_open(&level.board, lock));
        Shown {
            turn,
            m,
            g,
            m_steps,
            g_steps,
            ghost_radius: self.referee.haunting.spread.radius(turn),
            sleeper_radii: sleepers.map(|number| woken.spread(number, level.rules.ghost_spread).radius(turn)).collect(),
            open_doors: open.map(|lock| Kind::Door(lock).to_string()).collect(),
            legal: self.referee.moves_from(position).map(|(next, _)| next.to_string()).collect(),
        }
    }
}

impl Serialize for Game<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.referee.positions(&self.moves).map(|position| self.show(position)))
    }
}

fn write_json(game: Game, verdict: Verdict, out: &mut impl Write) -> io::Result<()> {
    let level = game.referee.level;
    let report = Report {
        outcome: match verdict {
            Verdict::Met { .. } => "met",
            Verdict::Caught { .. } => "caught",
            Verdict::Unfinished { .. } => "unfinished",
            Verdict::Illegal { .. } => "illegal",
        },
        turn: game.referee.positions(&game.moves).last().unwrap_or_default().turn,
        par: crate::solver::par(level).map_or(-1, i64::from),
        message: verdict.describe(level.style),
        positions: game,
    };
    serde_json::to_writer(&mut *out, &report)?;
    writeln!(out)
}
