//! Levels as RON: reading with exact places for errors, and writing.

mod mistakes;
mod origins;
mod splice;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::ops::Range;

use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

pub use origins::RowOrigins;
pub use splice::RonFile;

use super::error::Place;
use super::validate::{Spaces, Validator};
use super::{About, Draft, Error, Fault, Level, Overrides, Problem, Purpose, Rule, Scenery, Size, Spot};

/// The fields of a level file, either typed or as slices of the source.
#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub(super) struct Fields<'a, Text, Rules, Map> {
    pub name: Option<Text>,
    pub author: Option<Text>,
    pub intro: Option<Text>,
    #[serde(borrow)]
    pub scenery: Option<&'a RawValue>,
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
        match rule {
            Rule::MSteps => self.m_steps,
            Rule::GSteps => self.g_steps,
            Rule::GhostSpread => self.ghost_spread,
        }
    }
}

pub(super) type Raw<'a> = Fields<'a, &'a RawValue, RawRules<'a>, Vec<&'a RawValue>>;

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
pub struct RonText<'a> {
    pub text: &'a str,
    /// The file's path, for errors.
    pub origin: &'a str,
    /// The level's name if it gives none.
    pub stem: &'a str,
}

/// What a file says, before its map is judged.
struct Contents {
    about: About,
    scenery: Option<Scenery>,
    rules: Overrides,
    rows: Vec<String>,
    validator: Validator,
}

impl RonText<'_> {
    pub fn level(self, purpose: Purpose) -> Result<Level, Error> {
        let Contents { about, scenery, rules, validator, .. } = self.read(purpose)?;
        let level = validator.finish(about, rules).map_err(|faults| self.locate(faults))?;
        Ok(Level { scenery, ..level })
    }

    pub fn draft(self) -> Result<Draft, Error> {
        let Contents { about, scenery, rules, rows, validator } = self.read(Purpose::Drawing)?;
        if !validator.is_draft() {
            return Err(self.locate(validator.into_faults()));
        }
        let mut draft = Draft::from_letters(Size::new(rows[0].len(), rows.len()), rows.concat().into_bytes());
        draft.about = about;
        draft.scenery = scenery;
        draft.rules = rules;
        Ok(draft)
    }

    /// The scenery that a value names, in quotes or not.
    fn scenery(self, value: Option<&RawValue>) -> Result<Option<Scenery>, Error> {
        let Some(written) = value.map(|value| span(self.text, value)) else { return Ok(None) };
        let name = self.text[written.clone()].trim_matches('"').trim();
        match Scenery::named(name) {
            None if !name.eq_ignore_ascii_case(Scenery::ANY) => {
                let problem = mistakes::unknown_scenery(name).at(Place::in_file(self.text, written.start));
                Err(Error::new(self.origin, problem))
            }
            scenery => Ok(scenery),
        }
    }

    fn read(self, purpose: Purpose) -> Result<Contents, Error> {
        let fields: Fields<String, Overrides, Rows> =
            parse(self.text).map_err(|error| Error::new(self.origin, mistakes::explain(self.text, &error)))?;
        let scenery = self.scenery(fields.scenery)?;
        let mut rows = fields.map.0;
        for row in rows.iter_mut().filter(|row| !row.is_ascii()) {
            *row = row.replace('█', "#");
        }
        let mut validator = Validator::new(usual_width(&rows), Some(rows.len()), purpose, Spaces::Refused);
        for row in &rows {
            validator.push(row.as_bytes());
        }
        let about = About {
            name: fields.name.unwrap_or_else(|| self.stem.into()),
            author: fields.author.unwrap_or_default(),
            intro: fields.intro.unwrap_or_default(),
        };
        Ok(Contents { about, scenery, rules: fields.rules.unwrap_or_default(), rows, validator })
    }

    fn locate(self, faults: Vec<Fault>) -> Error {
        let raw: Option<Raw> = parse(self.text).ok();
        let problem = |fault: Fault| {
            let offset = raw.as_ref().and_then(|raw| self.offset_of(fault.spot, raw));
            Problem::new(fault.message, fault.help).at(Place::in_file(self.text, offset.unwrap_or(0)))
        };
        Error { origin: self.origin.into(), problems: faults.into_iter().map(problem).collect() }
    }

    /// The byte at which a spot is written.
    fn offset_of(self, spot: Spot, raw: &Raw) -> Option<usize> {
        match spot {
            Spot::Rule(rule) => Some(span(self.text, raw.rules.as_ref()?.get(rule)?).start),
            Spot::Map => {
                let whole: Fields<&RawValue, &RawValue, &RawValue> = parse(self.text).ok()?;
                Some(span(self.text, whole.map).start)
            }
            Spot::Cell { row, col } => {
                let string = span(self.text, raw.map.get(row)?);
                let first_cell = string.start + self.text[string.clone()].find('"')? + 1;
                let mut offset = 0;
                for (at, letter) in self.text[first_cell..string.end].char_indices().take(col + 1) {
                    offset = at;
                    // After an escape, characters and cells no longer line up.
                    if letter == '\\' {
                        break;
                    }
                }
                Some(first_cell + offset)
            }
        }
    }
}

/// The width that most rows have, so that one wrong row is the one that is blamed.
fn usual_width(rows: &[String]) -> usize {
    // For each width: how many rows have it, and the first that does.
    let mut widths = BTreeMap::new();
    for (index, row) in rows.iter().enumerate() {
        let (count, _) = widths.entry(row.chars().count()).or_insert((0, Reverse(index)));
        *count += 1;
    }
    widths.into_iter().max_by_key(|&(_, votes)| votes).map_or(0, |(width, _)| width)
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
    let About { name, author, intro } = &draft.about;
    let optional = [("author", author), ("intro", intro)].into_iter().filter(|(_, words)| !words.is_empty());
    let words = [("name", name)].into_iter().chain(optional).map(|(field, words)| (field, quote(words)));
    write_with(words.chain(draft.scenery.map(|scenery| ("scenery", scenery.to_string()))), draft)
}

/// The draft's rules and map, without its words.
pub(super) fn write_puzzle(draft: &Draft) -> String {
    write_with([], draft)
}

fn write_with(first_fields: impl IntoIterator<Item = (&'static str, String)>, draft: &Draft) -> String {
    let mut text = String::from("Level(\n");
    for (field, value) in first_fields {
        let _ = writeln!(text, "    {field}: {value},");
    }
    if let Some(rules) = write_rules(draft.rules) {
        let _ = writeln!(text, "    rules: {rules},");
    }

    text.push_str("    map: [\n");
    for row in draft.rows() {
        text.extend(["        \"", row, "\",\n"]);
    }
    text + "    ],\n)\n"
}
