//! Levels as RON: reading with exact places for errors, and writing.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::ops::Range;

use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::error::Place;
use super::validate::{Spaces, Validator};
use super::{About, Draft, Error, Fault, Level, Overrides, Problem, Purpose, Rule, Size, Spot};

/// The fields of a level file, either typed or as slices of the source.
#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub(super) struct Fields<Text, Rules, Map> {
    pub name: Option<Text>,
    pub author: Option<Text>,
    pub intro: Option<Text>,
    pub rules: Option<Rules>,
    pub map: Map,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Rules")]
pub(super) struct RawRules<'a> {
    #[serde(borrow)]
    m_steps: Option<&'a RawValue>,
    g_steps: Option<&'a RawValue>,
    ghost_spread: Option<&'a RawValue>,
}

impl<'a> RawRules<'a> {
    pub fn get(&self, rule: Rule) -> Option<&'a RawValue> {
        [self.m_steps, self.g_steps, self.ghost_spread][rule as usize]
    }
}

pub(super) type Raw<'a> = Fields<&'a RawValue, RawRules<'a>, Vec<&'a RawValue>>;

/// A map's rows. Reading stops past the limit, since millions of empty rows would fit in a file.
struct Rows(Vec<String>);

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Rows {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Self, A::Error> {
        let most = Purpose::Solving.side();
        while let Some(row) = rows.next_element()? {
            if self.0.len() == most {
                return Err(serde::de::Error::custom(
                    Purpose::Solving.refusal(&format!("this board has more than {most} rows")).0,
                ));
            }
            self.0.push(row);
        }
        Ok(self)
    }
}

pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> ron::error::SpannedResult<T> {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str(text)
}

/// Where a raw value stands in the text it was parsed from, without the comments around it.
pub(super) fn span(text: &str, value: &RawValue) -> Range<usize> {
    whole_span(text, value.trim())
}

/// The same, with them.
pub(super) fn whole_span(text: &str, value: &RawValue) -> Range<usize> {
    let slice = value.get_ron();
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}

/// RON that is to be read, with what it is called.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub text: &'a str,
    /// The file's path, for errors.
    pub origin: &'a str,
    /// The level's name if it gives none.
    pub stem: &'a str,
}

impl Document<'_> {
    pub fn level(self, purpose: Purpose) -> Result<Level, Error> {
        let (about, rules, _, validator) = self.read(purpose)?;
        validator.finish(about, rules).map_err(|faults| self.locate(faults))
    }

    pub fn draft(self) -> Result<Draft, Error> {
        let (about, rules, rows, validator) = self.read(Purpose::Drawing)?;
        if !validator.is_draft() {
            return Err(self.locate(validator.into_faults()));
        }
        let mut draft = Draft::from_letters(Size::new(rows[0].len(), rows.len()), rows.concat().into_bytes());
        (draft.about, draft.rules) = (about, rules);
        Ok(draft)
    }

    fn read(self, purpose: Purpose) -> Result<(About, Overrides, Vec<String>, Validator), Error> {
        let fields: Fields<String, Overrides, Rows> =
            parse(self.text).map_err(|error| Error::new(self.origin, self.explain(&error)))?;
        let rows = fields.map.0;
        let mut validator = Validator::new(usual_width(&rows), Some(rows.len()), purpose, Spaces::Refused);
        for row in &rows {
            validator.push(row.as_bytes());
        }
        let about = About {
            name: fields.name.unwrap_or_else(|| self.stem.into()),
            author: fields.author.unwrap_or_default(),
            intro: fields.intro.unwrap_or_default(),
        };
        Ok((about, fields.rules.unwrap_or_default(), rows, validator))
    }

    fn locate(self, faults: Vec<Fault>) -> Error {
        let raw: Option<Raw> = parse(self.text).ok();
        let offset = |spot| {
            let raw = raw.as_ref()?;
            match spot {
                Spot::Rule(rule) => Some(span(self.text, raw.rules.as_ref()?.get(rule)?).start),
                Spot::Map => {
                    Some(span(self.text, parse::<Fields<&RawValue, &RawValue, &RawValue>>(self.text).ok()?.map).start)
                }
                Spot::Cell { row, col } => {
                    let span = span(self.text, raw.map.get(row)?);
                    let (opening, cells) = self.text[span.clone()].split_once('"')?;
                    // After an escape, characters and cells no longer line up.
                    let mut letters = cells.char_indices().take(col + 1);
                    let (at, _) = letters.clone().last()?;
                    Some(
                        span.start
                            + opening.len()
                            + 1
                            + letters.find(|&(_, letter)| letter == '\\').map_or(at, |(at, _)| at),
                    )
                }
            }
        };
        let problem = |fault: Fault| {
            Problem::new(fault.message, fault.help).at(Place::in_file(self.text, offset(fault.spot).unwrap_or(0)))
        };
        Error { origin: self.origin.into(), problems: faults.into_iter().map(problem).collect() }
    }

    /// A syntax error in an author's words.
    fn explain(self, error: &ron::error::SpannedError) -> Problem {
        use ron::Error as E;
        let offset = |at: ron::error::Position| {
            let start: usize = self.text.split_inclusive('\n').take(at.line - 1).map(str::len).sum();
            self.text[start..].char_indices().nth(at.col - 1).map_or(self.text.len(), |(col, _)| start + col)
        };
        let names_a_word = matches!(
            error.code,
            E::NoSuchStructField { .. } | E::DuplicateStructField { .. } | E::ExpectedDifferentStructName { .. }
        );
        let mut at = offset(if names_a_word { error.span.start } else { error.span.end });
        let next = self.text[at..].trim_ascii_start();
        if !next.is_empty() {
            at = self.text.len() - next.len();
        }
        let shape = "a level looks like `Level(name: \"…\", map: [\"M..\", \"..G\"])`";
        let (message, help): (String, String) = match &error.code {
            _ if self.text.trim().is_empty() => ("this is empty".into(), shape.into()),
            _ if next.starts_with(['“', '”', '„', '‘', '\'']) => {
                ("RON text goes in straight double quotes".into(), "write `\"` on both sides".into())
            }
            _ if next.starts_with(char::is_whitespace) => {
                ("this is a special space, such as web pages have".into(), "replace it with an ordinary one".into())
            }
            E::NoSuchStructField { expected, found, .. } => {
                (format!("unknown field `{found}`"), suggest(found, expected))
            }
            E::MissingStructField { field, .. } => (format!("the level has no `{field}`"), shape.into()),
            E::DuplicateStructField { field, .. } => (format!("`{field}` is given twice"), "remove one of them".into()),
            E::ExpectedDifferentStructName { expected, found } => {
                (format!("expected `{expected}`, found `{found}`"), format!("write `{expected}(`"))
            }
            _ if next.is_empty() => ("the file ends too soon".into(), "close every `\"`, `[` and `(`".into()),
            E::ExpectedComma => (
                "expected a comma before this".into(),
                "end each row and field with `,`, and close each `\"`, `[` and `(`".into(),
            ),
            E::ExpectedMapColon => ("expected `:`".into(), "write a field as `name: value`".into()),
            E::ExpectedString => (
                "expected text in double quotes".into(),
                "write rows and names as `\"…\"`, and close the map with `]`".into(),
            ),
            E::ExpectedStringEnd => ("this text has no closing quote".into(), "end it with `\"`".into()),
            E::ExpectedArray => ("expected a list of rows".into(), "write the map as `[\"M..\", \"..G\"]`".into()),
            E::ExpectedInteger | E::IntegerOutOfBounds | E::InvalidIntegerDigit { .. } => (
                "expected a whole number".into(),
                format!("use a number from 0 to {}, with no quotes", super::limits::RULE),
            ),
            E::InvalidEscape(_) => {
                ("a backslash starts an escape, and this is not one".into(), "write a backslash as `\\\\`".into())
            }
            E::TrailingCharacters => (
                "there is more after the level's last `)`".into(),
                "keep one level in a file; a folder of files is a pack".into(),
            ),
            other => (other.to_string(), shape.into()),
        };
        Problem::new(message, help).at(Place::in_file(self.text, at.min(self.text.trim_end().len())))
    }
}

/// The width that most rows have, so that one wrong row is the one that is blamed.
fn usual_width(rows: &[String]) -> usize {
    let mut widths = BTreeMap::new();
    for (index, row) in rows.iter().enumerate() {
        widths.entry(row.chars().count()).or_insert((0, std::cmp::Reverse(index))).0 += 1;
    }
    widths.into_iter().max_by_key(|&(_, votes)| votes).map_or(0, |(width, _)| width)
}

fn suggest(found: &str, expected: &[&str]) -> String {
    let found = found.to_lowercase();
    if let Some(rule) = Rule::ALL.iter().find(|rule| rule.name() == found && !expected.contains(&rule.name())) {
        return format!("it belongs in `rules: ({}: …)`", rule.name());
    }
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&found, name);
    let nearest =
        expected.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|name| likeness(name) > 0.4);
    let all = format!("the fields are `{}`", expected.join("`, `"));
    nearest.map_or(all, |name| format!("did you mean `{name}`?"))
}

/// Text as a RON string.
pub(super) fn quote(text: &str) -> String {
    ron::to_string(text).expect("a string can be written to a string")
}

/// The `rules` field's value, if any rule is overridden.
pub(super) fn write_rules(rules: Overrides) -> Option<String> {
    let given = |&rule: &Rule| Some(format!("{}: {}", rule.name(), rules.get(rule)?));
    let fields: Vec<_> = Rule::ALL.iter().filter_map(given).collect();
    (!fields.is_empty()).then(|| format!("({})", fields.join(", ")))
}

/// A new file for the draft.
pub fn write(draft: &Draft) -> String {
    let optional = |text: &str| (!text.is_empty()).then(|| quote(text));
    let About { name, author, intro } = &draft.about;
    let fields = [
        ("name", Some(quote(name))),
        ("author", optional(author)),
        ("intro", optional(intro)),
        ("rules", write_rules(draft.rules)),
    ];
    let mut text = String::from("Level(\n");
    for (field, value) in fields {
        if let Some(value) = value {
            let _ = writeln!(text, "    {field}: {value},");
        }
    }
    text.push_str("    map: [\n");
    for row in draft.rows() {
        text.extend(["        \"", row, "\",\n"]);
    }
    text + "    ],\n)\n"
}
