//! `nightmaze generate`.

use std::io::Write;

use jiff::ZonedDateTime;
use jiff::civil::Date;

use super::{Failure, Status};
use crate::generate::{DEFAULT_SIZE, Difficulty, LARGEST_SIDE, Request, daily, fresh_seed, generate};
use crate::level::{Draft, Size, ron};
use crate::rules::Idea;
use crate::solver::Cancel;

#[derive(clap::Args)]
pub struct Args {
    /// What the level guarantees
    #[arg(long, required_unless_present_any = ["needs", "daily"])]
    difficulty: Option<Difficulty>,
    /// Add plates and doors that cannot be done without
    #[arg(long)]
    doors: bool,
    /// Add a sleeper that has to be woken
    #[arg(long)]
    sleepers: bool,
    /// Ideas that the level must need: long-way, dash, m-detour, g-detour, m-holds, g-holds, in-passing, m-waits,
    /// g-waits, wake
    #[arg(long, value_name = "IDEA,IDEA…", value_delimiter = ',')]
    needs: Vec<Idea>,
    /// Width and height, up to 64x64 [default: 21x13]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,
    /// Within a version, a seed always gives the same level
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// That day's puzzle, or today's, which is the same everywhere and in every version
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date, exclusive = true)]
    daily: Option<Option<Date>>,
}

fn date(text: &str) -> Result<Date, String> {
    text.trim().parse().map_err(|_| "write a real date as `2027-01-04`".into())
}

fn size(text: &str) -> Result<Size, String> {
    let fits = |size: &Size| size.width.min(size.height) > 0 && size.longest_side() <= LARGEST_SIDE;
    super::input::size(text).filter(fits).ok_or(format!("write it as `21x13`, with each side from 1 to {LARGEST_SIDE}"))
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<Status, Failure> {
        if let Some(date) = self.daily {
            let date = date.unwrap_or_else(|| ZonedDateTime::now().date());
            let level = Cancel::never(|cancel| daily::level(date, cancel));
            write!(out, "// nightmaze generate --daily {date}\n{}", ron::write(&Draft::from(&level)))?;
            return Ok(Status::Done);
        }
        let (size, seed) = (self.size.unwrap_or(DEFAULT_SIZE), self.seed.unwrap_or_else(fresh_seed));
        let Self { difficulty, doors, sleepers, .. } = self;
        let request = Request { difficulty, doors, sleepers, needs: self.needs.into_iter().collect(), size, seed };
        let options = options(request);
        let refused = |what: String| Failure::Refused(format!("{what}\nhelp: {}", help(size)));
        if let Some(why) = request.refusal() {
            return Err(refused(format!("there is no level for `{options}`: {why}")));
        }

        let level = generate(request).ok_or_else(|| refused(format!("found no level for `{options}`")))?;

        write!(
            out,
            "// nightmaze {} generate {options}\n{}",
            env!("CARGO_PKG_VERSION"),
            ron::write(&Draft::from(&level))
        )?;
        Ok(Status::Done)
    }
}

/// The options that ask for this again.
fn options(request: Request) -> String {
    let Request { difficulty, doors, sleepers, needs, size, seed } = request;
    let options = [
        difficulty.map(|difficulty| format!("--difficulty {}", difficulty.name())),
        doors.then(|| "--doors".into()),
        sleepers.then(|| "--sleepers".into()),
        (needs.depth() > 0).then(|| format!("--needs {}", needs.names().join(","))),
        Some(format!("--size {}x{} --seed {seed}", size.width, size.height)),
    ];
    options.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn help(size: Size) -> String {
    let (width, height) = (size.width.max(DEFAULT_SIZE.width), size.height.max(DEFAULT_SIZE.height));
    if Size::new(width, height) == size {
        "ask for less".into()
    } else {
        format!("try a larger size, such as `--size {width}x{height}`")
    }
}
