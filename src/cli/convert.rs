//! `nightmaze convert`.

use std::ffi::OsString;
use std::io::Write;

use super::input::Case;
use super::{Failure, Status, tell};
use crate::level::{Draft, Level, Purpose, Rules, Source, code, limits, ron, text};

#[derive(clap::Args)]
pub struct Args {
    /// A level or a pack
    #[arg(value_name = "LEVEL|PACK")]
    input: OsString,
    /// The form to print it in
    #[arg(long)]
    to: Form,
    #[command(flatten)]
    case: Case,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// One level, with its name and rules
    Ron,
    /// The contest format: maps only
    Text,
    /// One share code a line
    Code,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<Status, Failure> {
        let source = Source::from(&*self.input);
        let too_large = |level: &Level| {
            Failure::Refused(format!(
                "“{}” would be over {} MiB, and could not be read back\nhelp: use `--to text`",
                level.about.name,
                limits::BYTES >> 20
            ))
        };
        if let Form::Ron = self.to {
            let level = source.one(self.case.number(), Purpose::Solving)?;
            let text = (level.size().area() < limits::BYTES).then(|| ron::write(&Draft::from(&level)));
            out.write_all(
                text.filter(|text| text.len() <= limits::BYTES).ok_or_else(|| too_large(&level))?.as_bytes(),
            )?;
            return Ok(Status::Done);
        }
        // Nothing is printed until all is known to convert, so that no pack is sent with levels missing.
        let (mut parts, mut has_words, mut has_chapters) = (Vec::new(), false, false);
        for (case, entry) in self.case.entries(&source) {
            let level = entry.level?;
            has_chapters |= !entry.chapter.is_empty();
            parts.push(match self.to {
                Form::Text if level.rules != Rules::default_for(level.style) => {
                    let help = "use `--to ron` or `--to code`";
                    return Err(Failure::Refused(format!(
                        "“{}” has its own rules, which text cannot hold\nhelp: {help}",
                        level.about.name
                    )));
                }
                Form::Text => {
                    let about = &level.about;
                    let is_given = entry.file.is_some()
                        || ![source.stem(), format!("{} {case}", source.stem())].contains(&about.name);
                    has_words |= is_given || !about.author.is_empty() || !about.intro.is_empty();
                    text::write(&level)
                }
                _ => code::write(&level).ok_or_else(|| too_large(&level))? + "\n",
            });
        }
        if matches!(self.to, Form::Text) && parts.len() != 1 {
            writeln!(out, "{}", parts.len())?;
        }
        parts.iter().try_for_each(|part| out.write_all(part.as_bytes()))?;
        if has_words {
            tell("note: text holds only maps, so names, authors and intros are left out");
        }
        if has_chapters {
            tell("note: the levels keep their order, but the names of their chapters are left out");
        }
        Ok(Status::Done)
    }
}
