//! What is wrong with an input, and how that is shown: file, line, column, the line, and what to do.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::words::quoted;

/// Characters shown on each side of the caret.
const CONTEXT: usize = 45;

/// Why an input could not be read. It displays as a compiler's messages do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(crate) origin: String,
    /// Never empty.
    pub(crate) problems: Vec<Problem>,
}

/// One thing that is wrong with an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// Where it is, unless it is about the whole input.
    pub place: Option<Place>,
}

/// A place in a file, with enough of its line to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    excerpt: String,
    caret: Range<usize>,
}

impl Place {
    /// The character at byte `offset` of the line numbered `line`.
    pub(crate) fn in_line(line: usize, text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let from = before.char_indices().rev().nth(CONTEXT).map_or(0, |(at, _)| at);
        let to = after.char_indices().nth(CONTEXT).map_or(after.len(), |(at, _)| at);
        let ellipsis = |clipped: bool| if clipped { "…" } else { "" };
        let head = format!("{}{}", ellipsis(from > 0), printable(&before[from..]));
        let tail = printable(&after[..to]);
        Self {
            line,
            column: before.chars().count() + 1,
            caret: head.len()..head.len() + tail.chars().next().map_or(0, char::len_utf8),
            excerpt: format!("{head}{tail}{}", ellipsis(to < after.len())),
        }
    }

    /// The character at byte `offset` of a whole file.
    pub(crate) fn in_file(text: &str, offset: usize) -> Self {
        let offset = text.floor_char_boundary(offset);
        let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
        let line = memchr::memchr_iter(b'\n', &text.as_bytes()[..start]).count() + 1;
        Self::in_line(line, text[start..].lines().next().unwrap_or(""), offset - start)
    }
}

impl Problem {
    pub(crate) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into(), place: None }
    }

    /// Its place and its message on one line.
    pub(crate) fn summary(&self) -> String {
        match &self.place {
            Some(Place { line, column, .. }) => format!("line {line}, column {column}: {}", printable(&self.message)),
            None => printable(&self.message).into(),
        }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }
}

impl Error {
    /// All that is wrong. There is at least one problem.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
    /// An error with one problem.
    pub(crate) fn new(origin: &str, problem: Problem) -> Self {
        Self { origin: origin.into(), problems: vec![problem] }
    }

    pub(crate) fn io(origin: &str, error: &std::io::Error) -> Self {
        Self::new(origin, Problem::new(format!("cannot read this file: {error}"), "check the path and its permissions"))
    }

    /// The same error in a text that has this many more lines above it.
    pub(crate) fn moved_down(mut self, lines: usize) -> Self {
        for place in self.problems.iter_mut().filter_map(|problem| problem.place.as_mut()) {
            place.line += lines;
        }
        self
    }

    /// The first problem on one line, for places too small for the whole report.
    pub(crate) fn summary(&self) -> String {
        let first = self.problems[0].summary();
        match self.problems.len() {
            1 => first,
            count => format!("{first} (and {} more)", count - 1),
        }
    }

    /// The same with its help, as sentences for the window.
    pub(crate) fn explanation(&self) -> String {
        format!("{}. {}.", quoted(&self.summary()), quoted(&self.problems[0].help))
    }

    pub(crate) fn render(&self, renderer: &Renderer) -> String {
        let origin = printable(&self.origin);
        let render = |problem: &Problem| {
            let text = renderer.render(&[self.report(problem)]);
            let Some(Place { line, column, excerpt, caret }) = &problem.place else { return text };
            // The renderer counts the column within the excerpt, which may be clipped.
            let counted = excerpt[..caret.start].chars().count() + 1;
            text.replacen(&format!("{origin}:{line}:{counted}"), &format!("{origin}:{line}:{column}"), 1)
        };
        self.problems.iter().map(render).collect::<Vec<_>>().join("\n")
    }

    fn report<'a>(&'a self, problem: &'a Problem) -> Group<'a> {
        let origin = printable(&self.origin);
        let title = Level::ERROR.primary_title(printable(&problem.message));
        let group = match &problem.place {
            Some(place) => title.element(
                Snippet::source(&place.excerpt)
                    .path(origin)
                    .line_start(place.line)
                    .annotation(AnnotationKind::Primary.span(place.caret.clone())),
            ),
            None => title.element(Origin::path(origin)),
        };
        group.element(Level::HELP.message(printable(&problem.help)))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Error {}

/// A user's text made safe to show on one line: nothing in it can act on a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let shown = |letter: char| match letter {
        '\t' | '\n' | '\r' => ' ',
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(shown).collect()
}
