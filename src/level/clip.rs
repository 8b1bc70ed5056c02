//! A draft's map on the clipboard: what is copied reads back as the same puzzle.

use super::ron::{self, RonText};
use super::source::read_lines;
use super::{About, Draft, Error, Form, Kind, Purpose, Rule, Rules, Size, Source};

/// A pasted map, with whatever else came with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    /// Its words are empty if it came with none.
    draft: Draft,
    /// Plain rows say nothing of the rules.
    pub has_rules: bool,
}

impl Clip {
    /// Reads a level in any form, or a draft as RON or as plain rows.
    pub fn read(text: &str) -> Result<Self, Error> {
        let source = Source::Text(text.into());
        if let Ok(draft) = (RonText { text, origin: &source.origin(), stem: "" }).draft() {
            return Ok(Self { draft, has_rules: true });
        }
        let entry = source.choose(read_lines(source.lines()?, String::new(), Purpose::Drawing), None);
        match (entry.level, plain_rows(text)) {
            (Ok(level), None) => Ok(Self { draft: Draft::from(&level), has_rules: entry.form != Form::Text }),
            (Err(error), None) => Err(error),
            // These are the same cells as any level that they make, and keep their spelling.
            (_, Some(draft)) => Ok(Self { draft, has_rules: false }),
        }
    }

    /// The draft that pasting over `old` gives. What the clip does not hold stays as it was.
    pub fn over(self, old: &Draft) -> Draft {
        let mut draft = self.draft;
        if draft.about == About::default() {
            draft.about = old.about.clone();
        } else if draft.about.name.is_empty() {
            draft.about.name.clone_from(&old.about.name);
        }
        draft.scenery = draft.scenery.or(old.scenery);
        if !self.has_rules {
            draft.rules = old.rules;
        }
        draft
    }

    /// The map as plain rows, or as RON if it has rules of its own.
    pub fn write(draft: &Draft) -> String {
        if has_own_rules(draft) {
            return ron::write_puzzle(draft);
        }
        draft.rows().flat_map(|row| [row, "\n"]).collect()
    }
}

/// Whether any rule differs from the default for the draft's letters.
pub fn has_own_rules(draft: &Draft) -> bool {
    let usual = Rules::default_for(draft.style());
    Rule::ALL.into_iter().any(|rule| draft.rule(rule) != i64::from(usual.get(rule)))
}

/// The draft whose rows these lines are, if they are a rectangle of cells and nothing else.
fn plain_rows(text: &str) -> Option<Draft> {
    let rows: Vec<_> = text.lines().map(str::trim_end).filter(|row| !row.is_empty()).collect();
    let size = Size::new(rows.first()?.len(), rows.len());
    let is_row = |row: &&str| row.len() == size.width && row.bytes().all(|letter| Kind::from_letter(letter).is_some());
    let is_draft = size.longest_side() <= Purpose::Drawing.side() && rows.iter().all(is_row);
    is_draft.then(|| Draft::from_letters(size, rows.concat().into_bytes()))
}
