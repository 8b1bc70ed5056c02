//! The arguments that several commands share: levels, `--case` and moves.

use std::ffi::{OsStr, OsString};
use std::io::IsTerminal;
use std::num::NonZeroUsize;

use super::Failure;
use super::progress::{self, SoFar};
use crate::level::{Entry, Level, Purpose, Size, Source};
use crate::rules::{Moves, Verdict, verify};

#[derive(clap::Args)]
pub struct Case {
    /// Pick one level of a pack, counting from 1
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
}

impl Case {
    pub fn number(&self) -> Option<usize> {
        self.case.map(NonZeroUsize::get)
    }

    /// The one level that a command needs.
    pub fn one(&self, argument: &OsStr, purpose: Purpose) -> Result<Level, Failure> {
        Ok(Source::from(argument).one(self.number(), purpose)?)
    }

    /// The chosen level of a source, or else all of them, each with its number.
    pub fn entries(&self, source: &Source) -> Box<dyn Iterator<Item = (usize, Entry)> + Send> {
        match self.number() {
            None => {
                let numbered = (1..).zip(source.entries(Purpose::Solving));
                Box::new(numbered.inspect(|&(case, _)| progress::report(SoFar::Levels(case))))
            }
            Some(case) => Box::new(std::iter::once((case, source.one_entry(Some(case), Purpose::Solving)))),
        }
    }
}

/// Refuses arguments that name standard input more than once. Someone who types that input is shown no progress.
pub fn stdin_once<'a>(arguments: impl IntoIterator<Item = &'a OsString>) -> Result<(), Failure> {
    match arguments.into_iter().filter(|argument| *argument == "-").count() {
        0 => Ok(()),
        1 => {
            if std::io::stdin().is_terminal() {
                progress::end();
            }
            Ok(())
        }
        _ => Err(Failure::Refused("`-` is given twice, but standard input can be read only once".into())),
    }
}

/// A move string, `-`, or `@FILE`.
pub fn moves(argument: &OsStr) -> Result<Moves, Failure> {
    let argument = argument.to_string_lossy();
    let text = match argument.strip_prefix('@') {
        Some(path) => Source::Path(path.into()).text()?,
        None if argument == "-" => Source::Stdin.text()?,
        None => argument.into(),
    };
    text.parse().map_err(|error: crate::rules::NotAMove| Failure::Refused(error.to_string()))
}

/// Moves that can be shown: they may lose or stop short, but each is legal.
pub fn legal_moves(argument: &OsStr, level: &Level) -> Result<Moves, Failure> {
    let moves = moves(argument)?;
    check_legal(&moves, level).map(|()| moves)
}

pub fn check_legal(moves: &Moves, level: &Level) -> Result<(), Failure> {
    match verify(level, moves) {
        illegal @ Verdict::Illegal { .. } => Err(Failure::Refused(illegal.describe(level.style))),
        _ => Ok(()),
    }
}

/// A width and a height, such as `21x13`.
pub fn size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    Some(Size::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
}
