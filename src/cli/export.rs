//! `nightmaze export`.

use std::ffi::OsString;
use std::path::PathBuf;

use super::input::{self, Case};
use super::progress::{self, SoFar};
use super::{Failure, Status};
use crate::disk::write_atomically;
use crate::level::{PackEntry, Purpose, Size, Source};
use crate::picture::{Film, Format, Options, Subject, encode};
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
    /// For a PNG: show the position after move N, or with --search layer N
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// The whole picture's size in pixels
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,
    /// For a GIF: moves or layers a second
    #[arg(long, value_name = "X", value_parser = speed)]
    speed: Option<f32>,
    /// A white look for printing, with rulers and a legend
    #[arg(long)]
    light: bool,
    #[command(flatten)]
    case: Case,
}

fn size(text: &str) -> Result<Size, String> {
    let (least, most) = (Options::SMALLEST, Options::LARGEST);
    let fits = |size: &Size| {
        (least.width..=most.width).contains(&size.width) && (least.height..=most.height).contains(&size.height)
    };
    input::size(text).filter(fits).ok_or(format!("write it as `1280x720`, from {least} to {most}"))
}

fn speed(text: &str) -> Result<f32, String> {
    text.parse().ok().filter(|speed| (0.1..=1e6).contains(speed)).ok_or("give a number from 0.1 to 1000000".into())
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        input::stdin_once([&self.level].into_iter().chain(&self.moves))?;
        let name = self.output.display();
        let format =
            Format::of(&self.output).ok_or_else(|| Failure::Refused(format!("`{name}` must end in .gif or .png")))?;
        match format {
            Format::Gif if self.at.is_some() => return Err(Failure::Refused("`--at` is for a .png file".into())),
            Format::Png if self.speed.is_some() => return Err(Failure::Refused("`--speed` is for a .gif file".into())),
            Format::Gif | Format::Png => {}
        }
        let options = Options { at: self.at, size: self.size, speed: self.speed, is_light: self.light };
        let entry = PackEntry::from(Source::from(&*self.level).one_entry(self.case.number(), Purpose::Drawing));
        let level = entry.level?;
        let subject = match &self.moves {
            Some(moves) => Subject::Moves(input::legal_moves(moves, &level)?),
            None if self.search => Subject::Search,
            None => Subject::Solution,
        };
        let mut film = Cancel::never(|cancel| Film::new(&level, entry.scenery, subject, options, cancel));
        if let Some(at) = self.at.filter(|&at| at > film.last_stage()) {
            return Err(Failure::Refused(format!(
                "there is nothing at {at}: `--at` goes from 0 to {}",
                film.last_stage()
            )));
        }
        let report = |done, all| progress::report(SoFar::Frames { done, all });
        // It is made in memory first, so that it can be interrupted until the last moment.
        let bytes = encode(&mut film, format, &Cancel::default(), report);
        super::finish_regardless();
        let written = bytes.and_then(|bytes| write_atomically(&self.output, |file| file.write_all(&bytes)));
        written.map_err(|error| Failure::Refused(format!("cannot write `{name}`: {error}")))?;
        Ok(Status::Done)
    }
}
