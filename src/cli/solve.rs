//! `nightmaze solve`.

use std::ffi::OsString;
use std::io::{IsTerminal, Write};

use serde::Serialize;

use super::input::{self, Case, stdin_once};
use super::parallel::answer_all;
use super::{Failure, Status};
use crate::level::{Cell, Level, Source};
use crate::rules::{Haunting, Moves, Referee};
use crate::solver::{self, Cancel, Search};

#[derive(clap::Args)]
pub struct Args {
    /// Levels or packs
    #[arg(value_name = "LEVEL|PACK", default_value = "-")]
    inputs: Vec<OsString>,
    /// Add a tab and an optimal move string
    #[arg(long)]
    moves: bool,
    /// Solve from the position after these moves, and print the rest: a move string, `-`, or @FILE
    #[arg(long, value_name = "MOVES")]
    from: Option<OsString>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    case: Case,
}

#[derive(Serialize)]
struct Answer<'a> {
    case: usize,
    name: &'a str,
    par: i64,
    moves: Option<String>,
    meeting: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Args {
    pub fn run(self, out: &mut (impl Write + Send)) -> Result<Status, Failure> {
        stdin_once(self.inputs.iter().chain(&self.from))?;
        let played = self.from.as_deref().map(input::moves).transpose()?;
        for source in self.inputs.iter().map(|input| Source::from(&**input)) {
            let entries = self.case.entries(&source);
            if let Some(played) = &played {
                for (case, entry) in entries {
                    let level = entry.level?;
                    input::check_legal(played, &level)?;
                    self.answer_after(case, &level, played, out)?;
                }
            } else if source == Source::Stdin && std::io::stdin().is_terminal() {
                // Someone who is typing wants each answer as soon as it is known.
                for (case, entry) in entries {
                    self.answer(case, &entry.level?, out)?;
                    out.flush()?;
                }
            } else {
                answer_all(entries, |case, level, text| self.answer(case, level, text), out)?;
            }
        }
        Ok(Status::Done)
    }

    fn answer(&self, case: usize, level: &Level, out: &mut impl Write) -> std::io::Result<()> {
        if !self.json && !self.moves {
            return writeln!(out, "{}", solver::par(level).map_or(-1, i64::from));
        }
        self.answer_after(case, level, &Moves::default(), out)
    }

    fn answer_after(&self, case: usize, level: &Level, played: &Moves, out: &mut impl Write) -> std::io::Result<()> {
        let (haunting, cancel) = (Haunting::of(level), Cancel::default());
        let from = Referee { level, haunting: &haunting }.positions(played).last().unwrap_or_default();
        let search = Search::among(level, haunting, &cancel).starting_at(from);
        let solution = Cancel::never(|_| search.solve());
        let par = solution.as_ref().map_or(-1, |solution| solution.par.into());
        let moves = solution.as_ref().map(|solution| solution.moves.write_from(level, from));
        if self.json {
            let reason = solution.is_none().then(|| Cancel::never(|_| search.obstacle()).to_string());
            let meeting = solution.map(|solution| solution.meeting);
            serde_json::to_writer(&mut *out, &Answer { case, name: &level.about.name, par, moves, meeting, reason })?;
            return writeln!(out);
        }

        match moves {
            Some(moves) => writeln!(out, "{par}\t{moves}"),
            None => writeln!(out, "{par}"),
        }
    }
}
