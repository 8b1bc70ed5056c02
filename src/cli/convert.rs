//! `nightmaze convert`.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::input::{Case, stdin_once};
use super::{Failure, Status, tell};
use crate::level::{self, CodeFile, Draft, Level, Pack, PackEntry, Purpose, Rules, Source, code, limits, ron, text};
use crate::store::write_pack;

#[derive(clap::Args)]
pub struct Args {
    /// A level or a pack
    #[arg(value_name = "LEVEL|PACK")]
    input: OsString,
    /// The form to print it in
    #[arg(long)]
    to: Form,
    /// With `--to ron`: write a file for each level in this folder, with chapters as subfolders
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    #[command(flatten)]
    case: Case,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// One level, with its name and rules, or with `--output` a pack
    Ron,
    /// The contest format: maps only
    Text,
    /// One share code a line, under headings if the pack has a title or chapters
    Code,
}

impl Args {
    /// Nothing is printed until all is known to convert, so that no pack is sent with levels missing.
    pub fn run(self, out: &mut impl Write) -> Result<Status, Failure> {
        stdin_once([&self.input])?;
        let source = Source::from(&*self.input);
        match self.to {
            Form::Ron if let Some(folder) = &self.output => self.write_folder(&source, folder)?,
            Form::Text | Form::Code if self.output.is_some() => {
                return Err(Failure::Refused(
                    "`--output` goes only with `--to ron`\nhelp: for text or codes, add `> FILE`".into(),
                ));
            }
            Form::Ron => self.write_ron(&source, out)?,
            Form::Text => self.write_text(&source, out)?,
            Form::Code => self.write_codes(&source, out)?,
        }
        Ok(Status::Done)
    }

    fn write_folder(&self, source: &Source, folder: &Path) -> Result<(), Failure> {
        let mut title = None;
        let mut entries = Vec::new();
        for (_, mut entry) in self.case.entries(source) {
            let level = entry.level.as_ref().map_err(Clone::clone)?;
            ron_text(level)?;
            title = title.or(entry.pack_title.take());
            entries.push(PackEntry::from(entry));
        }
        let title = title.unwrap_or_else(|| {
            // A pack with no heading is titled by its folder's name, unless it was a folder and had one.
            let is_folder = entries.iter().any(|entry| entry.file.is_some());
            if is_folder { source.title() } else { Source::Path(folder.into()).title() }
        });
        super::finish_regardless();
        let written = write_pack(&Pack { title, path: None, entries }, folder);
        written.map_err(|error| Failure::Refused(format!("cannot write the pack: {error}\nhelp: choose a new folder")))
    }

    fn write_ron(&self, source: &Source, out: &mut impl Write) -> Result<(), Failure> {
        let level = source.one(self.case.number(), Purpose::Solving)?;
        Ok(out.write_all(ron_text(&level)?.as_bytes())?)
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
        let mut file = title.as_deref().map_or_default(CodeFile::titled);
        for (chapter, code) in codes {
            file.push(&chapter, &code);
        }
        Ok(out.write_all(file.text.as_bytes())?)
    }
}

fn ron_text(level: &Level) -> Result<String, Failure> {
    let text = (level.size().area() < limits::BYTES).then(|| ron::write(&Draft::from(level)));
    text.filter(|text| text.len() <= limits::BYTES).ok_or_else(|| too_large(level))
}

fn too_large(level: &Level) -> Failure {
    let (name, limit) = (&level.about.name, limits::BYTES >> 20);
    Failure::Refused(format!("“{name}” would be over {limit} MiB, and could not be read back\nhelp: use `--to text`"))
}
