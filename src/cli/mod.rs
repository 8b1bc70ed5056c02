//! The command line: one file a command.

mod check;
mod convert;
mod cores;
mod export;
mod generate;
mod input;
mod parallel;
mod progress;
mod solve;
mod verify;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::level::{self, printable};

/// Two people must meet in a maze before the ghosts reach either.
///
/// With no command, opens the game at its title screen. A LEVEL is a path, `-` for standard input,
/// or a share code. A PACK is a folder of .ron files, a file of share codes, or a text file with
/// several boards.
#[derive(Parser)]
#[command(name = "nightmaze", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a level or a pack
    #[command(after_help = "Example:\n  nightmaze play my-level.ron")]
    Play(window::Play),
    /// Watch the optimal solution, or some moves; with no level, the campaign
    #[command(after_help = "Example:\n  nightmaze replay contest.txt --case 3 --search")]
    Replay(window::Replay),
    /// Open the editor; a path that doesn't exist yet starts a new level there
    #[command(after_help = "Example:\n  nightmaze edit my-level.ron")]
    Edit(window::Edit),
    /// Print par, one line a board, or -1 if the two cannot meet
    #[command(after_help = "Example:\n  nightmaze solve --moves < contest.txt")]
    Solve(solve::Args),
    /// Play a move string and say how it ends
    #[command(after_help = "Example:\n  nightmaze verify my-level.ron 'RRDl RR. uRR'")]
    Verify(verify::Args),
    /// Report errors, par and design notes
    #[command(after_help = "Example:\n  nightmaze check my-pack/")]
    Check(check::Args),
    /// Print a level or a pack as RON, text or share codes
    #[command(after_help = "Example:\n  nightmaze convert my-pack/ --to code > my-pack.txt")]
    Convert(convert::Args),
    /// Print a new level as RON
    #[command(after_help = "Example:\n  nightmaze generate --difficulty hard --doors > new.ron")]
    Generate(generate::Args),
    /// Write the replay as a GIF, or the board with its routes as a PNG
    #[command(after_help = "Example:\n  nightmaze export my-level.ron -o replay.gif")]
    Export(export::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  nightmaze completions bash > ~/.local/share/bash-completion/completions/nightmaze"
    )]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// What it says while it keeps a terminal waiting.
    fn doing(&self) -> Option<&'static str> {
        match self {
            Self::Play(_) | Self::Replay(_) | Self::Edit(_) => Some("Reading"),
            Self::Solve(_) => Some("Solving"),
            Self::Verify(_) => Some("Verifying"),
            Self::Check(_) => Some("Checking"),
            Self::Convert(_) => Some("Converting"),
            Self::Generate(_) => Some("Looking for a level"),
            Self::Export(_) => Some("Drawing"),
            Self::Completions { .. } => None,
        }
    }
}

/// An exit status. The highest that applies is the one given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done,
    /// The moves do not win, or a level cannot be won.
    Lost,
    BadInput,
}

/// Why a command stopped.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] level::Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Refused(String),
}

impl Status {
    /// This status, unless the work failed. A closed pipe only ends it early.
    fn after(self, work: Result<(), Failure>) -> Result<Self, Failure> {
        match work {
            Err(failure) if !failure.is_closed_pipe() => Err(failure),
            _ => Ok(self),
        }
    }
}

impl Failure {
    fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}

/// Runs the program.
pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    let mut out = io::BufWriter::new(progress::Sharing(io::stdout()));
    if let Some(doing) = command.as_ref().and_then(Command::doing) {
        progress::begin(doing);
    }
    let result = run(command, &mut out);
    progress::end();
    let flushed = out.flush().map_err(Failure::from);
    let status = match result.and_then(|status| status.after(flushed)) {
        Ok(status) => status,
        Err(failure) if failure.is_closed_pipe() => Status::Done,
        Err(failure) => {
            report(&failure);
            Status::BadInput
        }
    };
    ExitCode::from(status as u8)
}

fn run(command: Option<Command>, out: &mut (impl Write + Send)) -> Result<Status, Failure> {
    match command {
        None => window::title(),
        Some(Command::Play(args)) => args.run(),
        Some(Command::Replay(args)) => args.run(),
        Some(Command::Edit(args)) => args.run(),
        Some(Command::Solve(args)) => args.run(out),
        Some(Command::Verify(args)) => args.run(out),
        Some(Command::Check(args)) => args.run(out),
        Some(Command::Convert(args)) => args.run(out),
        Some(Command::Generate(args)) => args.run(out),
        Some(Command::Export(args)) => args.run(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "nightmaze", &mut script);
            out.write_all(&script)?;
            Ok(Status::Done)
        }
    }
}

fn report(failure: &Failure) {
    match failure {
        Failure::Input(error) => tell(&error.render(&annotate_snippets::Renderer::styled())),
        other => tell(&format!("error: {}", other.to_string().lines().map(printable).collect::<Vec<_>>().join("\n"))),
    }
}

/// Writes a line to standard error, in colour only on a terminal. If that is closed, nobody is listening.
fn tell(line: &str) {
    progress::make_way();
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// For a command that has only its files left to write: Ctrl+C no longer stops it, so that none is left in part.
fn finish_regardless() {
    // If this fails, each file is still either whole or not there.
    let _ = ctrlc::set_handler(|| {});
}
