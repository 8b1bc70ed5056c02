//! `nightmaze export`.

use std::ffi::OsString;
use std::path::PathBuf;

use indicatif::ProgressBar;

use super::input::{self, Case};
use super::{Failure, Status};
use crate::disk::write_atomically;
use crate::level::{PackEntry, Purpose, Source};
use crate::picture::{Film, Format, Subject, encode};
use crate::solver::Cancel;

#[derive(clap::Args)]
pub struct Args {
    /// The level
    level: OsString,
    /// The .gif or .png file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Show these moves: a move string, `-` for standard input, or @FILE
    #[arg(long)]
    moves: Option<OsString>,
    /// Show the search; this is the default for an unsolvable board
    #[arg(long, conflicts_with = "moves")]
    search: bool,
    #[command(flatten)]
    case: Case,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        input::stdin_once([&self.level].into_iter().chain(&self.moves))?;
        let name = self.output.display();
        let format =
            Format::of(&self.output).ok_or_else(|| Failure::Refused(format!("`{name}` must end in .gif or .png")))?;
        let entry = PackEntry::from(Source::from(&*self.level).one_entry(self.case.number(), Purpose::Drawing));
        let level = entry.level?;
        let subject = match &self.moves {
            Some(moves) => Subject::Moves(input::legal_moves(moves, &level)?),
            None if self.search => Subject::Search,
            None => Subject::Solution,
        };
        let bar = ProgressBar::no_length();
        let mut film = Cancel::never(|cancel| Film::new(&level, entry.scenery, subject, cancel));
        let bytes = encode(&mut film, format, &Cancel::default(), |done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        });
        bar.finish_and_clear();
        // It is made in memory first, so that an export that is interrupted leaves no temporary file.
        let written = bytes.and_then(|bytes| write_atomically(&self.output, |file| file.write_all(&bytes)));
        written.map_err(|error| Failure::Refused(format!("cannot write `{name}`: {error}")))?;
        Ok(Status::Done)
    }
}
