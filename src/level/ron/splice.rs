//! Saves a draft into the RON it came from, changing only what was edited.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use ron::value::RawValue;

use super::{Fields, Raw, RonText, RowOrigins, parse, quote, span, whole_span, write_rules};
use crate::level::lines::Lines;
use crate::level::{Draft, Error, Rule, Scenery, limits};

/// A RON file as it was on disk.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct RonFile {
    text: String,
    /// The byte-order mark that it began with, if any.
    mark: Vec<u8>,
}

impl RonFile {
    pub fn decode(origin: &str, bytes: Vec<u8>) -> Result<Self, Error> {
        let mark = bytes[..Encoding::for_bom(&bytes).map_or(0, |(_, length)| length)].to_vec();
        Ok(Self { text: Lines::new(origin.into(), std::io::Cursor::new(bytes)).into_string()?, mark })
    }

    pub fn new(draft: &Draft) -> Self {
        Self { text: super::write(draft), mark: Vec::new() }
    }

    pub fn draft(&self, origin: &str, stem: &str) -> Result<Draft, Error> {
        RonText { text: &self.text, origin, stem }.draft()
    }

    /// The file's bytes with `draft` in place of its level, or nothing if they would not read back as it.
    pub fn with(&self, draft: &Draft, stem: &str, origins: &RowOrigins) -> Option<Vec<u8>> {
        let mut splice = Splice { text: &self.text, edits: Vec::new() };
        let (old, raw): (Draft, Raw) = (self.draft("", stem).ok()?, parse(&self.text).ok()?);
        splice.fields(&raw, &old, draft)?;
        splice.rows(&raw.map, &old, draft, origins);
        let text = splice.apply();
        if text.len() > limits::BYTES || !(RonText { text: &text, origin: "", stem }).draft().ok()?.same_as(draft) {
            return None;
        }
        let mut bytes = self.mark.clone();
        match Encoding::for_bom(&self.mark).map_or(UTF_8, |(encoding, _)| encoding) {
            encoding if encoding == UTF_8 => bytes.extend(text.bytes()),
            encoding if encoding == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            _ => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        }
        Some(bytes)
    }
}

struct Splice<'a> {
    text: &'a str,
    edits: Vec<(Range<usize>, String)>,
}

impl Splice<'_> {
    fn fields(&mut self, raw: &Raw, old: &Draft, new: &Draft) -> Option<()> {
        let whole: Fields<&RawValue, &RawValue, &RawValue> = parse(self.text).ok()?;
        // A raw value starts right after its colon, so the last `map` before it is the key.
        let map_key = self.text[..whole_span(self.text, whole.map).start].rfind("map")?;
        let texts = [
            ("name", raw.name, &old.about.name, &new.about.name),
            ("author", raw.author, &old.about.author, &new.about.author),
            ("intro", raw.intro, &old.about.intro, &new.about.intro),
        ];
        for (field, value, old, new) in texts {
            match value {
                _ if old == new => {}
                Some(value) => self.edits.push((span(self.text, value), quote(new))),
                None => self.insert_before(map_key, &format!("{field}: {}", quote(new))),
            }
        }
        let scenery = new.scenery.map_or(Scenery::ANY, Scenery::name);
        match raw.scenery {
            _ if old.scenery == new.scenery => {}
            Some(value) => self.edits.push((span(self.text, value), scenery.into())),
            None => self.insert_before(map_key, &format!("scenery: {scenery}")),
        }
        let (Some(rules), Some(whole_rules)) = (&raw.rules, whole.rules) else {
            if let Some(rules) = write_rules(new.rules) {
                self.insert_before(map_key, &format!("rules: {rules}"));
            }
            return Some(());
        };
        let whole_rules = span(self.text, whole_rules);
        let inside = whole_rules.start + self.text[whole_rules].find('(')? + 1;
        let first = self.text.len() - self.text[inside..].trim_start().len();
        for rule in Rule::ALL {
            match rules.get(rule) {
                Some(value) if old.rule(rule) != new.rule(rule) => {
                    self.edits.push((span(self.text, value), new.rule(rule).to_string()))
                }
                None if new.rules.get(rule).is_some() => {
                    self.insert_before(first, &format!("{}: {}", rule.name(), new.rule(rule)))
                }
                _ => {}
            }
        }
        Some(())
    }

    fn rows(&mut self, raw: &[&RawValue], old: &Draft, new: &Draft, origins: &RowOrigins) {
        let old: Vec<_> = old.rows().collect();
        let mut is_kept = vec![false; raw.len()];
        let mut added = Vec::new();
        let mut last_kept = 0..0;
        for (row, origin) in new.rows().zip(origins.within(new.size().height, raw.len())) {
            let Some(index) = origin else {
                added.push(row);
                continue;
            };
            is_kept[index] = true;
            last_kept = span(self.text, raw[index]);
            for row in added.drain(..) {
                self.insert_before(last_kept.start, &quote(row));
            }
            if row != old[index] {
                self.edits.push((last_kept.clone(), quote(row)));
            }
        }
        self.append_after(last_kept, &added);
        for (row, _) in raw.iter().zip(is_kept).filter(|&(_, is_kept)| !is_kept) {
            self.remove(row);
        }
    }

    /// What stands between items like the one at `at`: a new line with its indentation, or a space.
    fn separator(&self, at: usize) -> String {
        let before = self.text[..at].trim_end_matches([' ', '\t']);
        let ending = ["\r\n", "\n"].into_iter().find(|ending| before.ends_with(ending));
        ending.map_or(" ".into(), |ending| format!("{ending}{}", &self.text[before.len()..at]))
    }

    fn insert_before(&mut self, at: usize, item: &str) {
        self.edits.push((at..at, format!("{item},{}", self.separator(at))));
    }

    fn append_after(&mut self, last: Range<usize>, rows: &[&str]) {
        let separator = self.separator(last.start);
        let line = self.text[last.end..].lines().next().unwrap_or("");
        let after_comma = line.trim_start().strip_prefix(',').map(str::trim_start);
        if separator != " " && after_comma.is_some_and(|rest| rest.is_empty() || rest.starts_with("//")) {
            let end = last.end + line.len();
            self.edits.extend(rows.iter().map(|row| (end..end, format!("{separator}{},", quote(row)))));
        } else {
            self.edits.extend(rows.iter().map(|row| (last.end..last.end, format!(",{separator}{}", quote(row)))));
        }
    }

    /// Removes a row and its comma, and its line too unless a comment is left on it.
    fn remove(&mut self, raw: &RawValue) {
        let (row, end) = (span(self.text, raw), whole_span(self.text, raw).end);
        let rest = &self.text[row.end..];
        if self.text[end..].starts_with(',') && !rest.trim_start().starts_with(',') {
            // A comment stands between the two.
            self.edits.push((end..end + 1, String::new()));
        }
        let rest = rest.trim_start().strip_prefix(',').unwrap_or(rest).trim_start_matches([' ', '\t']);
        let separator = self.separator(row.start);
        let whole_line = separator != " " && rest.starts_with(['\r', '\n']);
        let start = row.start - if whole_line { separator.len() } else { 0 };
        self.edits.push((start..self.text.len() - rest.len(), String::new()));
    }

    fn apply(mut self) -> String {
        self.edits.sort_by_key(|(range, _)| range.start);
        let (mut text, mut copied) = (String::new(), 0);
        for (range, replacement) in &self.edits {
            text.extend([&self.text[copied..range.start.max(copied)], replacement]);
            copied = copied.max(range.end);
        }
        text + &self.text[copied..]
    }
}
