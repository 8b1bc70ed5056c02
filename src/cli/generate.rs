//! `nightmaze generate`.

use std::io::Write;
use std::time::Duration;

use indicatif::ProgressBar;

use super::{Failure, Status};
use crate::generate::{DEFAULT_SIZE, Difficulty, LARGEST_SIDE, Request, fresh_seed, generate};
use crate::level::{Draft, Size, ron};

#[derive(clap::Args)]
pub struct Args {
    /// What the level guarantees
    #[arg(long)]
    difficulty: Difficulty,
    /// Add plates and doors that cannot be done without
    #[arg(long)]
    doors: bool,
    /// Width and height, up to 64x64 [default: 21x13]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,
    /// Within a version, a seed always gives the same level
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn size(text: &str) -> Result<Size, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    let (width, height) = sides.ok_or(format!("write it as `21x13`, with each side from 1 to {LARGEST_SIDE}"))?;
    Ok(Size::new(width, height))
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<Status, Failure> {
        let (size, seed) = (self.size.unwrap_or(DEFAULT_SIZE), self.seed.unwrap_or_else(fresh_seed));
        let request = Request { difficulty: self.difficulty, doors: self.doors, size, seed };
        let doors = if self.doors { " --doors" } else { "" };
        let options = format!(
            "--difficulty {}{doors} --size {}x{} --seed {seed}",
            self.difficulty.name(),
            size.width,
            size.height
        );
        let spinner = ProgressBar::new_spinner().with_message("Looking for a level");
        spinner.enable_steady_tick(Duration::from_millis(100));
        let found = generate(request);
        spinner.finish_and_clear();
        let Some(level) = found else {
            let (width, height) = (size.width.max(DEFAULT_SIZE.width), size.height.max(DEFAULT_SIZE.height));
            let help = format!("try a larger size, such as `--size {width}x{height}`");
            return Err(Failure::Refused(format!("found no level for `{options}`\nhelp: {help}")));
        };
        write!(
            out,
            "// nightmaze {} generate {options}\n{}",
            env!("CARGO_PKG_VERSION"),
            ron::write(&Draft::from(&level))
        )?;
        Ok(Status::Done)
    }
}
