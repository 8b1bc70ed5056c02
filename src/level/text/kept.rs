//! The lines of a board that an error may point into.

use std::sync::Arc;

use super::header::cell_count;
use crate::level::error::Place;
use crate::level::lines::Lines;
use crate::level::validate::{SAME_LENGTH, Spaces};
use crate::level::{Error, Fault, Problem, Spot};

/// One line of the input.
#[derive(Clone)]
pub(super) struct Line {
    /// From 1.
    pub number: usize,
    pub text: Arc<str>,
}

impl Line {
    pub fn current(lines: &Lines) -> Self {
        Self { number: lines.number(), text: lines.text().into() }
    }

    /// The current line, which shares this one's text if they are the same, as rows of solid wall are.
    pub fn followed_by(&self, lines: &Lines) -> Self {
        if self.text.as_bytes() == lines.line() {
            Self { number: lines.number(), text: Arc::clone(&self.text) }
        } else {
            Self::current(lines)
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Where its text begins.
    pub fn start(&self) -> Place {
        self.place(0, Spaces::Skipped)
    }

    /// The place of the cell in column `col`, or of the end of the row.
    fn place(&self, col: usize, spaces: Spaces) -> Place {
        let mut letters = self.text.char_indices();
        let found = match spaces {
            Spaces::Floor { indent } => letters.nth(indent + col),
            Spaces::Skipped | Spaces::Refused => letters.filter(|(_, letter)| !letter.is_whitespace()).nth(col),
        };
        let offset = found.map_or(self.text.trim_end().len(), |(offset, _)| offset);
        Place::in_line(self.number, &self.text, offset)
    }
}

/// What is kept of one board.
pub(super) struct Kept {
    /// The board's first line: its size, or in a bare board its first row.
    pub head: Line,
    /// The width that the head declares, if it is a size.
    pub declared_width: Option<usize>,
    pub spaces: Spaces,
    /// Lines by the row that they hold.
    pub rows: Vec<(usize, Line)>,
}

impl Kept {
    /// Gives each fault its place in the input.
    pub fn locate(&self, origin: &str, mut faults: Vec<Fault>) -> Error {
        if self.spaces == Spaces::Skipped && self.is_even_with_spaces(&faults) {
            for fault in faults.iter_mut().filter(|fault| fault.help == SAME_LENGTH) {
                fault.help = "the rows would be equal if their spaces were cells: write floor as `.`".into();
            }
        }
        let problem = |fault: Fault| {
            let place = match fault.spot {
                Spot::Cell { col, .. } => self.line_of(fault.spot).place(col, self.spaces),
                Spot::Map | Spot::Rule(_) => self.head.start(),
            };
            Problem::new(fault.message, fault.help).at(place)
        };
        Error { origin: origin.into(), problems: faults.into_iter().map(problem).collect() }
    }

    fn line_of(&self, spot: Spot) -> &Line {
        let holds = |row: usize| matches!(spot, Spot::Cell { row: wanted, .. } if wanted == row);
        self.rows.iter().find(|(row, _)| holds(*row)).map_or(&self.head, |(_, line)| line)
    }

    /// Whether every row of the wrong length would have the right one if its spaces counted.
    fn is_even_with_spaces(&self, faults: &[Fault]) -> bool {
        // A space at either end of a row may be a cell or not.
        let lengths = |line: &Line| {
            let text = &*line.text;
            [text, text.trim_start(), text.trim_end(), text.trim()].map(|text| text.chars().count())
        };
        let wanted = self.declared_width.map_or(lengths(&self.head), |width| [width; 4]);
        let has_spaces = |line: &Line| line.text.chars().count() > cell_count(&line.text);
        let head_has_spaces = self.declared_width.is_none() && has_spaces(&self.head);
        let mut uneven = faults.iter().filter(|fault| fault.help == SAME_LENGTH).map(|fault| self.line_of(fault.spot));
        uneven.all(|line| {
            let fits = lengths(line).iter().zip(wanted).any(|(&length, wanted)| length == wanted);
            fits && (head_has_spaces || has_spaces(line))
        })
    }
}
