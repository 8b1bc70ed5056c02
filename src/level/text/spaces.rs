//! Decides what the spaces mean in a board that has no `.`.

use super::header::cell_count;
use super::kept::Line;
use crate::level::{Problem, Size};

/// How a board whose spaces are floor lies in its lines.
#[derive(Clone, Copy)]
pub(super) struct Drawing {
    /// The characters before the first column.
    pub indent: usize,
    pub width: usize,
}

/// The drawing in the lines of a board with no header, unless its spaces mean nothing.
pub(super) fn in_bare_board(lines: &[Line]) -> Result<Option<Drawing>, Box<Problem>> {
    let drawing = Drawing::at(shared_indent(lines), lines);
    if !drawing.has_floor(lines) {
        return Ok(None);
    }
    if drawing.is_spaced_out(lines) {
        let problem = Problem::new(
            "the spaces may be floor or may only separate cells",
            "write floor as `.`, or put a line of `rows columns` above the board",
        );
        return Err(Box::new(problem.at(lines[0].start())));
    }
    Ok(Some(drawing))
}

/// The same under a header, whose size decides.
pub(super) fn under_header(lines: &[Line], size: Size) -> Option<Drawing> {
    let rows = || lines.iter().filter(|line| !line.is_blank());
    let fits_without_spaces = rows().all(|line| cell_count(&line.text) == size.width);
    if fits_without_spaces && (rows().count() == size.height || lines.len() != size.height) {
        return None;
    }
    let indented = Drawing::at(shared_indent(lines), lines);
    let flush = Drawing::at(0, lines);
    // What looks like indentation is floor if the board is too narrow without it.
    let drawing = if indented.width < size.width && flush.width <= size.width { flush } else { indented };
    let is_drawn = drawing.has_floor(lines) && (drawing.width <= size.width || !drawing.is_spaced_out(lines));
    // With indentation left over, it is not known on which side missing columns belong.
    let is_placed = drawing.indent == 0 || drawing.width >= size.width;
    (is_drawn && is_placed).then_some(Drawing { width: size.width, ..drawing })
}

/// Web pages and some keyboards have spaces of their own.
pub(in crate::level) fn is_space(letter: char) -> bool {
    letter.is_whitespace() && !letter.is_control()
}

/// How many characters of white space every row begins with.
fn shared_indent(lines: &[Line]) -> usize {
    let indents = lines.iter().filter(|line| !line.is_blank());
    indents.map(|line| line.text.chars().take_while(|letter| letter.is_whitespace()).count()).min().unwrap_or(0)
}

impl Drawing {
    fn at(indent: usize, lines: &[Line]) -> Self {
        let widest = lines.iter().map(|line| line.text.trim_end().chars().count()).max().unwrap_or(0);
        Self { indent, width: widest.saturating_sub(indent) }
    }

    fn cells(self, line: &Line) -> impl Iterator<Item = char> {
        line.text.chars().skip(self.indent).take(self.width)
    }

    /// Whether there is a gap short of the widest row's end. Two tabs in a row are a spreadsheet's empty cell.
    fn has_floor(self, lines: &[Line]) -> bool {
        lines.iter().any(|line| self.cells(line).any(is_space) || line.text.trim().contains("\t\t"))
    }

    /// Whether there is exactly one space between every two cells.
    fn is_spaced_out(self, lines: &[Line]) -> bool {
        let alternates = |line: &Line| {
            let mut letters = line.text.trim_end().chars().skip(self.indent).enumerate();
            letters.all(|(col, letter)| letter.is_whitespace() == (col % 2 == 1))
        };
        self.width > 1 && lines.iter().all(alternates)
    }
}
