//! Where levels come from, and which reader an input goes to.

use std::ffi::OsStr;

use std::io::{self, Cursor};
use std::iter;
use std::path::{Path, PathBuf};

use super::lines::Lines;
use super::message::{self, Message};
use super::ron::RonText;
use super::text::{Boards, Start};
use super::{Error, Level, Pack, Problem, Purpose, folder, linked};
use crate::disk;

/// Levels in play order, read as they are asked for.
pub type Entries = Box<dyn Iterator<Item = Entry> + Send>;

/// A level or a pack, as a user names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Stdin,
    /// A file or a folder.
    Path(PathBuf),
    /// The level itself: on the command line, or pasted.
    Text(String),
}

/// How a level was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Ron,
    /// Only a map, with no words or rules.
    Text,
    Code,
}

/// One level of a source, or why it could not be read.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The title of its subfolder or of the `##` heading above it, or empty.
    pub chapter: String,
    /// That chapter's place among the source's chapters, from 1.
    pub chapter_number: Option<usize>,
    /// The `#` heading above it.
    pub pack_title: Option<String>,
    /// Its own file, if it is in a folder.
    pub file: Option<PathBuf>,
    pub is_optional: bool,
    pub form: Form,
    pub level: Result<Level, Error>,
}

impl Entry {
    pub fn new(form: Form, level: Result<Level, Error>) -> Self {
        Self {
            chapter: String::new(),
            chapter_number: None,
            pack_title: None,
            file: None,
            is_optional: false,
            form,
            level,
        }
    }
}

/// Gives entries in play order the numbers of their chapters.
pub(super) fn number_chapters(entries: impl Iterator<Item = Entry>) -> impl Iterator<Item = Entry> {
    let mut last = String::new();
    let mut count = 0;
    entries.map(move |entry| {
        let has_chapter = !entry.chapter.is_empty();
        if entry.chapter != last {
            last.clone_from(&entry.chapter);
            count += usize::from(has_chapter);
        }
        Entry { chapter_number: has_chapter.then_some(count), ..entry }
    })
}

impl From<&OsStr> for Source {
    fn from(argument: &OsStr) -> Self {
        let path = Path::new(argument);
        let text = argument.to_string_lossy();
        let is_named_like_a_file =
            path.extension().is_some_and(|end| end.eq_ignore_ascii_case("txt")) || is_ron_path(path);
        let is_level =
            message::has_marker(text.as_bytes()) || message::has_own_map(&text) || text.trim().contains('\n');
        if text.trim() == "-" {
            Self::Stdin
        } else if is_level && !is_named_like_a_file && !disk::exists(path) {
            Self::Text(text.into())
        } else {
            Self::Path(path.into())
        }
    }
}

impl Source {
    /// What errors call it.
    pub fn origin(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".into(),
            Self::Path(path) => path.display().to_string(),
            Self::Text(_) => "<text>".into(),
        }
    }

    /// The name of a level that gives none.
    pub fn stem(&self) -> String {
        match self {
            Self::Path(path) => path.file_stem().unwrap_or_default().to_string_lossy().into(),
            Self::Stdin | Self::Text(_) => "Board".into(),
        }
    }

    /// The title of a pack that gives none.
    pub fn title(&self) -> String {
        match self {
            Self::Path(path) => folder::own_title(path)
                .unwrap_or_else(|| Pack::lasting_path(path).file_name().unwrap_or_default().to_string_lossy().into()),
            Self::Stdin | Self::Text(_) => self.stem(),
        }
    }

    pub fn entries(&self, purpose: Purpose) -> Entries {
        let entries = match self {
            Self::Path(path) if disk::is_folder(path) => folder::entries(path, purpose),
            Self::Path(path) if is_ron_path(path) => just(Form::Ron, self.ron_level(purpose)),
            _ => match self.lines() {
                Ok(lines) => read_lines(lines, self.stem(), purpose),
                Err(error) => just(Form::Text, Err(error)),
            },
        };
        Box::new(number_chapters(entries))
    }

    /// The level numbered `case` from 1, or else the only one.
    pub fn one(&self, case: Option<usize>, purpose: Purpose) -> Result<Level, Error> {
        self.one_entry(case, purpose).level
    }

    /// The same, with how it was written.
    pub fn one_entry(&self, case: Option<usize>, purpose: Purpose) -> Entry {
        self.choose(self.entries(purpose), case)
    }

    pub(super) fn choose(&self, entries: Entries, case: Option<usize>) -> Entry {
        let mut count = 0;
        let mut last = None;
        for entry in entries {
            count += 1;
            if case == Some(count) {
                return entry;
            }
            last = Some(entry);
        }
        match last {
            Some(entry) if count == 1 && case.is_none() => entry,
            // A bad board ends a text file, so how many it holds is not known.
            Some(entry) if entry.file.is_none() && entry.level.is_err() => entry,
            _ => Entry::new(Form::Text, Err(self.no_such_case(case, count))),
        }
    }

    pub fn no_such_case(&self, case: Option<usize>, count: usize) -> Error {
        let help = format!("pick one with `--case N`, from 1 to {count}");
        let problem = match case {
            _ if count == 0 => Problem::new("this holds no levels", "give a file with at least one board"),
            Some(case) => Problem::new(format!("there is no case {case}: the last is {count}"), help),
            None => Problem::new(format!("this holds {count} levels, and one is needed"), help),
        };
        Error::new(&self.origin(), problem)
    }

    /// Whether it is RON, which the editor can save back into.
    pub fn is_ron(&self) -> bool {
        if matches!(self, Self::Path(path) if is_ron_path(path)) {
            return true;
        }
        let Ok(mut lines) = self.lines() else { return false };
        lines.peek(has_three_lines).is_ok_and(opens_like_ron) && !lines.into_string().is_ok_and(|text| is_chat(&text))
    }

    /// All of it as text.
    pub fn text(&self) -> Result<String, Error> {
        self.lines()?.into_string()
    }

    pub(super) fn ron_level(&self, purpose: Purpose) -> Result<Level, Error> {
        RonText { text: &self.text()?, origin: &self.origin(), stem: &self.stem() }.level(purpose)
    }

    pub(super) fn lines(&self) -> Result<Lines, Error> {
        let origin = self.origin();
        Ok(match self {
            Self::Stdin => Lines::new(origin, io::stdin()),
            Self::Text(text) => {
                let linked = linked::fragment_of(text).and_then(linked::to_codes);
                Lines::new(origin, Cursor::new(linked.unwrap_or_else(|| text.clone())))
            }
            Self::Path(path) => {
                let file = disk::open(path).map_err(|error| Error::io(&origin, &error))?;
                Lines::new(origin, file)
            }
        })
    }
}

fn just(form: Form, level: Result<Level, Error>) -> Entries {
    Box::new(iter::once(Entry::new(form, level)))
}

/// Reads an input of any form. `stem` names a level that gives no name.
pub(super) fn read_lines(lines: Lines, stem: String, purpose: Purpose) -> Entries {
    choose_reader(lines, stem, purpose).unwrap_or_else(|error| just(Form::Text, Err(error)))
}

fn choose_reader(mut lines: Lines, stem: String, purpose: Purpose) -> Result<Entries, Error> {
    let origin = lines.origin.clone();
    let opening = lines.peek(has_three_lines)?;
    if opening.starts_with(b"PK\x03\x04") {
        return Err(Error::new(&origin, Problem::new("this is a zip file", "unpack it, and open what is inside")));
    }
    if opens_like_ron(opening) {
        let text = lines.into_string()?;
        let level = RonText { text: &text, origin: &origin, stem: &stem }.level(purpose);
        if level.is_ok() || !is_chat(&text) {
            return Ok(just(Form::Ron, level));
        }
        return Ok(Box::new(Message::new(Lines::new(origin, Cursor::new(text)), stem, purpose)));
    }
    let start = Start::of(opening);
    // Boards under numbers are answered as they come, so for those nothing more is waited for.
    let opening = lines.peek(|read| start != Start::Rows || message::has_marker(read))?;
    if message::has_marker(opening) && !ends_before_marker(opening) {
        return Ok(Box::new(Message::new(lines, stem, purpose)));
    }
    let boards = Boards::new(lines, start, stem, purpose)?;
    Ok(Box::new(boards.map(|level| Entry::new(Form::Text, level))))
}

/// Whether `Sample Output` comes before any code or fence, which are then not part of the input.
fn ends_before_marker(text: &[u8]) -> bool {
    let lines = text.split(|byte| matches!(byte, b'\n' | b'\r'));
    lines.take_while(|line| !message::has_marker(line)).any(super::text::is_ending)
}

fn has_three_lines(read: &[u8]) -> bool {
    let ends = read.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    let is_whole = |line: &&[u8]| line.ends_with(b"\n") || line.ends_with(b"\r");
    ends.filter(is_whole).filter(|line| !line.trim_ascii().is_empty()).nth(2).is_some()
}

fn opens_like_ron(opening: &[u8]) -> bool {
    let opening = opening.trim_ascii_start();
    let first = String::from_utf8_lossy(&opening[..opening.len().min(64)]);
    ["Level", "(", "//", "/*", "#!["].iter().any(|token| first.trim_start().starts_with(token))
}

/// Whether a text that opens like RON is a message after all, such as `Level 3: nm1-…`.
fn is_chat(text: &str) -> bool {
    message::has_marker(text.as_bytes()) && !message::has_own_map(text)
}

pub fn is_ron_path(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}
