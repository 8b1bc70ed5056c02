//! `nightmaze convert`.

use std::ffi::OsString;
use std::io::Write;

use super::input::Case;
use super::{Failure, Status, tell};
use crate::level::{self, CodeFile, Draft, Level, Purpose, Rules, Source, code, limits, ron, text};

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
    /// One share code a line, under headings if the pack has a title or chapters
    Code,
}

impl Args {
    /// Nothing is printed until all is known to convert, so that no pack is sent with levels missing.
    pub fn run(self, out: &mut impl Write) -> Result<Status, Failure> {
        let source = Source::from(&*self.input);
        match self.to {
            Form::Ron => self.write_ron(&source, out)?,
            Form::Text => self.write_text(&source, out)?,
            Form::Code => self.write_codes(&source, out)?,
        }
        Ok(Status::Done)
    }

    fn write_ron(&self, source: &Source, out: &mut impl Write) -> Result<(), Failure> {
        let level = source.one(self.case.number(), Purpose::Solving)?;
        if level.size().area() >= limits::BYTES {
            return Err(too_large(&level));
        }
        let text = ron::write(&Draft::from(&level));
        if text.len() > limits::BYTES {
            return Err(too_large(&level));
        }
        Ok(out.write_all(text.as_bytes())?)
    }

    fn write_text(&self, source: &Source, out: &mut impl Write) -> Result<(), Failure> {
        let mut boards = Vec::new();
        let mut styles = Vec::new();
        let (mut has_words, mut has_chapters) = (false, false);
        for (_, entry) in self.case.entries(source) {
            let level = entry.level?;
            if level.rules != Rules::default_for(level.style) {
                return Err(Failure::Refused(format!(
                    "“{}” has its own rules, which text cannot hold\nhelp: use `--to ron` or `--to code`",
                    level.about.name
                )));
            }
            let about = &level.about;
            let is_named = entry.form != level::Form::Text && (entry.file.is_some() || about.name != source.stem());
            has_words |= is_named || !about.author.is_empty() || !about.intro.is_empty();
            has_chapters |= !entry.chapter.is_empty();
            styles.push(level.style);
            boards.push(text::write(&level));
        }
        if text::needs_count(&styles) {
            writeln!(out, "{}", boards.len())?;
        }
        for board in boards {
            out.write_all(board.as_bytes())?;
        }
        if has_words {
            tell("note: text holds only maps, so names, authors and intros are left out");
        }
        if has_chapters {
            tell("note: the levels keep their order, but the names of their chapters are left out");
        }
        Ok(())
    }

    fn write_codes(&self, source: &Source, out: &mut impl Write) -> Result<(), Failure> {
        let mut title = None;
        let mut codes = Vec::new();
        for (_, entry) in self.case.entries(source) {
            let level = entry.level?;
            let code = code::write(&level).ok_or_else(|| too_large(&level))?;
            if self.case.number().is_some() {
                return Ok(writeln!(out, "{code}")?);
            }
            title = title.or(entry.pack_title);
            codes.push((entry.chapter, code));
        }
        let has_chapters = codes.iter().any(|(chapter, _)| !chapter.is_empty());
        let title = title.or_else(|| has_chapters.then(|| source.title()));
        let mut file = title.as_deref().map(CodeFile::titled).unwrap_or_default();
        for (chapter, code) in codes {
            file.push(&chapter, &code);
        }
        Ok(out.write_all(file.text.as_bytes())?)
    }
}

fn too_large(level: &Level) -> Failure {
    let (name, limit) = (&level.about.name, limits::BYTES >> 20);
    Failure::Refused(format!("“{name}” would be over {limit} MiB, and could not be read back\nhelp: use `--to text`"))
}
