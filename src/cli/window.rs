//! The commands that open a window. Their input is read first, so that its errors reach the terminal.

use std::ffi::{OsStr, OsString};

use super::input::{self, Case};
use super::{Failure, Status};
use crate::level::{Pack, Purpose, Source, builtin};
use crate::link::Link;
use crate::opening::Opening;
use crate::store::Document;

#[derive(clap::Args)]
pub struct Play {
    /// A level or a pack
    #[arg(value_name = "LEVEL|PACK")]
    input: OsString,
    #[command(flatten)]
    case: Case,
}

#[derive(clap::Args)]
pub struct Replay {
    /// A level or a pack
    #[arg(value_name = "LEVEL|PACK")]
    input: Option<OsString>,
    /// Watch these moves: a move string, `-` for standard input, or @FILE
    #[arg(long)]
    moves: Option<OsString>,
    /// Open the search view, paused
    #[arg(long)]
    search: bool,
    #[command(flatten)]
    case: Case,
}

#[derive(clap::Args)]
pub struct Edit {
    /// The level
    level: Option<OsString>,
    #[command(flatten)]
    case: Case,
}

pub fn title() -> Result<Status, Failure> {
    open(Opening::Title)
}

impl Play {
    pub fn run(self) -> Result<Status, Failure> {
        let fragment = self.input.to_str().and_then(Link::fragment_of).filter(|_| self.case.number().is_none());
        if fragment.is_some_and(|fragment| Link::from_fragment(fragment) == Ok(Link::Daily)) {
            return open(Opening::Link("daily".into()));
        }
        input::stdin_once([&self.input])?;
        let (pack, index) = read(Some(&self.input), &self.case)?;
        if let Some(fragment) = fragment {
            return open(Opening::Link(fragment.into()));
        }
        open(Opening::Play { pack, index: self.case.number().map(|_| index) })
    }
}

impl Replay {
    pub fn run(self) -> Result<Status, Failure> {
        input::stdin_once(self.input.iter().chain(&self.moves))?;
        let (pack, index) = read(self.input.as_deref(), &self.case)?;
        let is_one = self.case.number().is_some() || pack.entries.len() == 1;
        let moves = match (&self.moves, pack.level(index)) {
            (Some(moves), Some(level)) if is_one => Some(input::legal_moves(moves, level)?),
            (Some(_), _) => return Err(source(self.input.as_deref()).no_such_case(None, pack.entries.len()).into()),
            (None, _) => None,
        };
        let pack = self.input.is_some().then_some(pack);
        open(Opening::Replay { pack, index, moves, search: self.search, onwards: !is_one && !self.search })
    }
}

impl Edit {
    pub fn run(self) -> Result<Status, Failure> {
        input::stdin_once(&self.level)?;
        open(Opening::Edit(Box::new(match self.level.as_deref().map(Source::from) {
            None => Document::blank(None),
            Some(Source::Path(path))
                if self.case.number().is_none() || path.is_file() && Source::Path(path.clone()).is_ron() =>
            {
                Document::open(&path)?
            }
            Some(source) => Document::copy_of(&source.one(self.case.number(), Purpose::Drawing)?),
        })))
    }
}

fn source(argument: Option<&OsStr>) -> Source {
    argument.map_or(Source::Path("the campaign".into()), Source::from)
}

/// The pack, and the level to start on: the chosen one, or the first that can be read.
fn read(argument: Option<&OsStr>, case: &Case) -> Result<(Pack, usize), Failure> {
    let pack = argument.map_or_else(builtin::campaign, |argument| Pack::read(&argument.into()));
    let first = || pack.entries.iter().position(|entry| entry.level.is_ok()).unwrap_or(0);
    let index = case.number().map_or_else(first, |case| case - 1);
    match pack.entries.get(index).map(|entry| &entry.level) {
        Some(Ok(_)) => Ok((pack, index)),
        Some(Err(error)) => Err(error.clone().into()),
        None => Err(source(argument).no_such_case(case.number(), pack.entries.len()).into()),
    }
}

#[cfg(feature = "window")]
fn open(opening: Opening) -> Result<Status, Failure> {
    super::progress::end();
    let unsaved =
        crate::app::run(opening).map_err(|why| Failure::Refused(format!("{why}\nhelp: {WITHOUT_A_WINDOW}")))?;
    if let Some(failure) = unsaved {
        super::tell(&failure);
    }
    Ok(Status::Done)
}

#[cfg(not(feature = "window"))]
fn open(_: Opening) -> Result<Status, Failure> {
    Err(Failure::Refused(format!(
        "this build has no window: it was made with `--no-default-features`\nhelp: {WITHOUT_A_WINDOW}"
    )))
}

const WITHOUT_A_WINDOW: &str =
    "`nightmaze solve` prints par and `nightmaze export` draws a replay, both without a window";
