//! RON's syntax errors, in an author's words.

use ron::Error as Syntax;
use ron::error::{Position, SpannedError};

use crate::level::error::Place;
use crate::level::{Problem, Rule, Scenery, limits};

const SHAPE: &str = "a level looks like `Level(name: \"…\", map: [\"M..\", \"..G\"])`";

pub(super) fn explain(text: &str, error: &SpannedError) -> Problem {
    let names_a_word = matches!(
        error.code,
        Syntax::NoSuchStructField { .. }
            | Syntax::DuplicateStructField { .. }
            | Syntax::ExpectedDifferentStructName { .. }
    );
    let stopped_at = offset(text, if names_a_word { error.span.start } else { error.span.end });
    if let Some(quote) = unclosed_quote(text, &error.code, stopped_at) {
        return Problem::new("a quote is not closed", "end this text with `\"`").at(Place::in_file(text, quote));
    }
    let next = text[stopped_at..].trim_ascii_start();
    let at = if next.is_empty() { stopped_at } else { text.len() - next.len() };
    let problem =
        if text.trim().is_empty() { Problem::new("this is empty", SHAPE) } else { describe(&error.code, next) };
    problem.at(Place::in_file(text, at.min(text.trim_end().len())))
}

/// The byte at a line and a column.
fn offset(text: &str, position: Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    text[line_start..].char_indices().nth(position.col - 1).map_or(text.len(), |(col, _)| line_start + col)
}

/// Where a string starts that lacks its end. It runs on to the next string's opening quote, and the parser
/// then stumbles over that string's first letter.
fn unclosed_quote(text: &str, error: &Syntax, stopped_at: usize) -> Option<usize> {
    let quotes = || text.match_indices('"').map(|(at, _)| at).filter(|&at| !is_escaped(text, at));
    if *error == Syntax::ExpectedStringEnd {
        return quotes().next_back();
    }
    let mut before = quotes().take_while(|&at| at < stopped_at).collect::<Vec<_>>();
    let (closing, opening) = (before.pop()?, before.pop()?);
    let runs_into_a_word =
        closing + 1 == stopped_at && text[stopped_at..].starts_with(|next: char| !next.is_whitespace());
    let is_suspect = text[opening..closing].contains('\n') || quotes().count() % 2 == 1;
    (runs_into_a_word && is_suspect).then_some(opening)
}

fn is_escaped(text: &str, at: usize) -> bool {
    text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
}

/// `next` is the text from where the parser stopped.
fn describe(error: &Syntax, next: &str) -> Problem {
    if next.starts_with(['“', '”', '„', '‘', '\'']) {
        return Problem::new("RON text goes in straight double quotes", "write `\"` on both sides");
    }
    if next.starts_with(char::is_whitespace) {
        return Problem::new("this is a special space, such as web pages have", "replace it with an ordinary one");
    }
    match error {
        Syntax::NoSuchStructField { expected, found, .. } => {
            Problem::new(format!("unknown field `{found}`"), suggest(found, expected))
        }
        Syntax::MissingStructField { field, .. } => Problem::new(format!("the level has no `{field}`"), SHAPE),
        Syntax::DuplicateStructField { field, .. } => {
            Problem::new(format!("`{field}` is given twice"), "remove one of them")
        }
        Syntax::ExpectedDifferentStructName { expected, found } => {
            Problem::new(format!("expected `{expected}`, found `{found}`"), format!("write `{expected}(`"))
        }
        _ if next.is_empty() => Problem::new("the file ends too soon", "close every `\"`, `[` and `(`"),
        Syntax::ExpectedComma => Problem::new(
            "expected a comma before this",
            "end each row and field with `,`, and close each `\"`, `[` and `(`",
        ),
        Syntax::ExpectedMapColon => Problem::new("expected `:`", "write a field as `name: value`"),
        Syntax::ExpectedString => Problem::new(
            "expected text in double quotes",
            "write rows and names as `\"…\"`, and close the map with `]`",
        ),
        Syntax::ExpectedArray => Problem::new("expected a list of rows", "write the map as `[\"M..\", \"..G\"]`"),
        Syntax::ExpectedInteger | Syntax::IntegerOutOfBounds | Syntax::InvalidIntegerDigit { .. } => {
            Problem::new("expected a whole number", format!("use a number from 0 to {}, with no quotes", limits::RULE))
        }
        Syntax::InvalidEscape(_) => {
            Problem::new("a backslash starts an escape, and this is not one", "write a backslash as `\\\\`")
        }
        Syntax::TrailingCharacters => Problem::new(
            "there is more after the level's last `)`",
            "keep one level in a file; a folder of files is a pack",
        ),
        other => Problem::new(other.to_string(), SHAPE),
    }
}

fn suggest(found: &str, expected: &[&str]) -> String {
    let found = found.to_lowercase();
    if let Some(rule) = Rule::ALL.iter().find(|rule| rule.name() == found && !expected.contains(&rule.name())) {
        return format!("it belongs in `rules: ({}: …)`", rule.name());
    }
    match nearest(&found, expected) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("the fields are `{}`", expected.join("`, `")),
    }
}

pub(super) fn unknown_scenery(found: &str) -> Problem {
    let names: Vec<_> = Scenery::all().map(Scenery::name).collect();
    let help = match nearest(&found.to_lowercase(), &names) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("the sceneries are `{}`", names.join("`, `")),
    };
    Problem::new("there is no such scenery", help)
}

/// The name that is most like a word in lower case, if any is like it.
fn nearest<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    /// No name is nearly as long, and comparing takes time.
    const LONGEST: usize = 100;
    let word = &word[..word.floor_char_boundary(LONGEST)];
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(word, &name.to_lowercase());
    names.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|name| likeness(name) > 0.4)
}
