//! Levels as people send them: share codes and fenced blocks among other words, under headings.

use std::io::Cursor;
use std::sync::Arc;

use memchr::memmem;

use super::code::{self, Pieces};
use super::error::Place;
use super::lines::Lines;
use super::source::{Entries, read_lines};
use super::text::is_ending;
use super::{Entry, Error, Form, Problem, Purpose, limits};

const FENCE: &str = "```";

/// A word this long in both cases, alone on its line, is taken for a code that has lost its start.
const SHORTEST_STRAY: usize = 24;

/// Whether there is a code or a fence in the text. No board has either.
pub(super) fn has_marker(text: &[u8]) -> bool {
    memmem::find(text, FENCE.as_bytes()).is_some() || find_prefix(text).is_some()
}

/// Whether the text has a RON `map` before any fence, so that it is a level file whatever its comments hold.
pub(super) fn has_own_map(text: &str) -> bool {
    let before_fence = text.split(FENCE).next().unwrap_or(text);
    before_fence.split("map").skip(1).any(|after| {
        let value = after.trim_start().strip_prefix(':');
        value.is_some_and(|value| value.trim_start().starts_with('['))
    })
}

/// Where the first code begins.
fn find_prefix(text: &[u8]) -> Option<usize> {
    memchr::memchr2_iter(b'n', b'N', text).find(|&at| starts_with_prefix(&text[at..]))
}

/// The prefix may be of a later version, or have been given a capital or a longer dash.
fn starts_with_prefix(text: &[u8]) -> bool {
    match text {
        [b'n' | b'N', b'm' | b'M', b'1'..=b'9', rest @ ..] => {
            rest.starts_with(b"-") || rest.starts_with("–".as_bytes())
        }
        _ => false,
    }
}

/// The letters of a code that the text begins with.
fn leading_piece(text: &str) -> &str {
    &text[..text.find(|letter| !code::is_letter(letter)).unwrap_or(text.len())]
}

/// What a mail program or a terminal may put where it breaks a line.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '>' | '=' | '\\' | '\u{ad}' | '\u{200b}')
}

/// A line without the marks that quote it.
fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '>')
}

/// Finds every level in a message, in order. A damaged code does not hide those after it.
pub(super) struct Message {
    lines: Lines,
    /// The name of a level that gives none.
    stem: String,
    purpose: Purpose,
    /// The current line, and how many of its bytes have been searched.
    line: Arc<str>,
    searched: usize,
    title: Option<String>,
    chapter: String,
    /// The levels of the fenced block that is being read.
    block: Option<Entries>,
    has_found_any: bool,
    has_ended: bool,
}

/// Where a code starts, for its error if it has one.
struct Start {
    line_number: usize,
    line: Arc<str>,
    offset: usize,
}

impl Message {
    pub fn new(mut lines: Lines, stem: String, purpose: Purpose) -> Self {
        lines.allow_codes();
        Self {
            lines,
            stem,
            purpose,
            line: Arc::default(),
            searched: 0,
            title: None,
            chapter: String::new(),
            block: None,
            has_found_any: false,
            has_ended: false,
        }
    }

    /// Moves to the next line that is not blank, and says whether there is one.
    fn next_line(&mut self) -> Result<bool, Error> {
        self.lines.advance()?;
        self.line = self.lines.text().into();
        self.searched = 0;
        Ok(!self.lines.at_end())
    }

    fn next_entry(&mut self) -> Result<Option<Entry>, Error> {
        loop {
            if let Some(entry) = self.block.as_mut().and_then(Iterator::next) {
                return Ok(Some(entry));
            }
            if self.searched == 0 && is_ending(self.line.as_bytes()) {
                return Ok(None);
            }
            if self.searched == 0 && self.note_heading() {
                self.searched = self.line.len();
            }
            let rest = &self.line[self.searched..];
            let prefix = find_prefix(rest.as_bytes());
            if let Some(at) = rest[..prefix.unwrap_or(rest.len())].find(FENCE) {
                self.searched += at;
                self.block = Some(self.read_block()?);
            } else if let Some(at) = prefix {
                self.searched += at;
                if let Some(entry) = self.read_code()? {
                    return Ok(Some(entry));
                }
            } else if self.searched == 0 && self.is_stray_code() {
                self.searched = self.line.len();
                let help = format!("copy all of it again: a code starts with `{}`", code::PREFIX);
                let error = self.lines.error(Problem::new("this is not a share code", help));
                return Ok(Some(Entry::new(Form::Code, Err(error))));
            } else if !self.next_line()? {
                return Ok(None);
            }
        }
    }

    fn is_stray_code(&self) -> bool {
        let word = unquoted(&self.line).trim_end();
        let capitals = word.chars().filter(char::is_ascii_uppercase).count();
        let is_mixed = capitals > 3 && word.contains(|letter: char| letter.is_ascii_lowercase());
        word.len() >= SHORTEST_STRAY && is_mixed && word.chars().all(code::is_letter)
    }

    /// Takes in the current line if it is a heading, and says whether it is. One with a whole code in it is not.
    fn note_heading(&mut self) -> bool {
        let line = unquoted(&self.line);
        let (mark, words) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_long_code = |at: usize| leading_piece(&words[at..]).len() >= SHORTEST_STRAY;
        match mark {
            _ if find_prefix(words.as_bytes()).is_some_and(is_long_code) => return false,
            "#" if self.title.is_none() && !words.trim().is_empty() => self.title = Some(words.trim().into()),
            "##" => self.chapter = words.trim().into(),
            _ => return false,
        }
        true
    }

    /// Reads the code that starts where the search has got to, unless its prefix is only being mentioned.
    fn read_code(&mut self) -> Result<Option<Entry>, Error> {
        let start = Start { line_number: self.lines.number(), line: self.line.clone(), offset: self.searched };
        let prefix: String = self.line[self.searched..].chars().take(code::PREFIX.len()).collect();
        self.searched += prefix.len();
        let rest = &self.line[self.searched..];
        if leading_piece(rest).is_empty() && !rest.chars().all(is_gap) {
            return Ok(None);
        }
        let pieces = self.gather_pieces()?;
        let level = match prefix.as_bytes()[2] {
            b'1' => pieces.read(self.purpose),
            _ => Err(Problem::new("this share code is from a newer Nightmaze", "update the game to open it")),
        };
        let level = level.map_err(|problem| {
            Error::new(&self.lines.origin, problem.at(Place::in_line(start.line_number, &start.line, start.offset)))
        });
        Ok(Some(Entry::new(Form::Code, level)))
    }

    /// Takes words, across lines, until the checksum holds or something else than more of a code follows.
    fn gather_pieces(&mut self) -> Result<Pieces, Error> {
        let mut pieces = Pieces::default();
        loop {
            let rest = self.line[self.searched..].trim_start_matches(is_gap);
            if rest.is_empty() {
                if self.next_line()? {
                    continue;
                }
                return Ok(pieces);
            }
            let piece = leading_piece(rest);
            if piece.is_empty() || starts_with_prefix(rest.trim_start_matches('_').as_bytes()) {
                return Ok(pieces);
            }
            self.searched = self.line.len() - rest.len() + piece.len();
            if pieces.push(piece) {
                return Ok(pieces);
            }
        }
    }

    /// Reads the block whose fence starts where the search has got to, as if it were the whole input.
    fn read_block(&mut self) -> Result<Entries, Error> {
        let first_line = self.lines.number();
        let quotes = self.line[..self.searched].chars().take_while(|&letter| matches!(letter, '>' | ' '));
        let depth = quotes.filter(|&letter| letter == '>').count();
        let opening = self.line[self.searched..].trim_start_matches('`');
        self.searched = self.line.len() - opening.len();
        if is_language(opening) {
            self.searched = self.line.len();
        }
        let mut text = String::new();
        loop {
            let rest = &self.line[self.searched..];
            if let Some((last, after)) = rest.split_once(FENCE) {
                text.push_str(last);
                self.searched = self.line.len() - after.trim_start_matches('`').len();
                break;
            }
            text.push_str(rest);
            if text.len() > limits::BYTES {
                return Err(self.lines.too_large());
            }
            let number = self.lines.number();
            self.lines.advance_to_any()?;
            // Empty lines are put back, so that errors have their lines' numbers.
            text.push_str(&"\n".repeat((self.lines.number() - number).min(limits::BYTES)));
            self.line = self.lines.text().into();
            self.searched = self.line.len() - without_quotes(&self.line, depth).len();
            if self.lines.at_end() {
                break;
            }
        }
        let lines = Lines::new(self.lines.origin.clone(), Cursor::new(text));
        let entries = read_lines(lines, self.stem.clone(), self.purpose);
        Ok(Box::new(
            entries.map(move |entry| Entry {
                level: entry.level.map_err(|error| error.moved_down(first_line - 1)),
                ..entry
            }),
        ))
    }
}

/// Whether what follows an opening fence only names the block's language, as `ron` does.
fn is_language(word: &str) -> bool {
    let word = word.trim();
    word.chars().all(|letter| letter.is_ascii_alphabetic() || matches!(letter, '+' | '-'))
        && !word.chars().all(|letter| super::Kind::from_char(letter).is_some())
}

/// The line without up to `depth` marks of quotation.
fn without_quotes(mut line: &str, depth: usize) -> &str {
    for _ in 0..depth {
        let Some(rest) = line.trim_start().strip_prefix('>') else { break };
        line = rest.trim_prefix(' ');
    }
    line
}

impl Iterator for Message {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        if self.has_ended {
            return None;
        }
        let found = self.next_entry();
        self.has_ended = !matches!(found, Ok(Some(_)));
        let mut entry = match found {
            Ok(Some(entry)) => entry,
            Ok(None) if self.has_found_any => return None,
            Ok(None) => {
                let problem = Problem::new("this holds no levels", "give a level as RON, as text or as a share code");
                Entry::new(Form::Code, Err(Error::new(&self.lines.origin, problem)))
            }
            Err(error) => Entry::new(Form::Code, Err(error)),
        };
        self.has_found_any = true;
        if entry.chapter.is_empty() {
            entry.chapter.clone_from(&self.chapter);
        }
        entry.pack_title = self.title.clone().or(entry.pack_title);
        Some(entry)
    }
}
