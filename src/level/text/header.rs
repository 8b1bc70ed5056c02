//! The lines of numbers above boards, and how they are told from rows of plates, which are digits too.

use crate::level::{Kind, Size};

#[derive(Clone, Copy)]
pub(super) enum Header {
    /// How many boards follow.
    Count(usize),
    /// `rows columns`.
    Size(Size),
}

impl Header {
    /// Reads a line of one or two integers. One too large for memory counts as the largest that fits.
    pub fn of(line: &[u8]) -> Option<Self> {
        if matches!(line.first(), Some(b'.' | b'#' | b'X')) {
            return None;
        }
        let mut words = str::from_utf8(line).ok()?.split_whitespace();
        match (words.next(), words.next(), words.next()) {
            (Some(count), None, _) => Some(Self::Count(number(count)?)),
            (Some(rows), Some(cols), None) => Some(Self::Size(Size::new(number(cols)?, number(rows)?))),
            _ => None,
        }
    }
}

fn number(word: &str) -> Option<usize> {
    let is_number = word.bytes().all(|digit| digit.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(usize::MAX))
}

/// How a text begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::level) enum Start {
    /// With a count or a size.
    Numbers,
    /// With one line of words above those.
    Heading,
    /// With the rows of its only board.
    Rows,
}

impl Start {
    /// Decides from the first three lines that are not blank.
    pub fn of(text: &[u8]) -> Self {
        let lines = text.split(|byte| matches!(byte, b'\n' | b'\r')).map(String::from_utf8_lossy);
        let mut lines = lines.filter(|line| !line.trim().is_empty());
        let [first, second, third] = [(); 3].map(|()| lines.next().unwrap_or_default());
        let are_rows = is_row(&first) && is_row(&second) && cell_count(&first) == cell_count(&second);
        let headers = [&first, &second, &third].map(|line| Header::of(line.as_bytes()));
        match headers {
            [Some(Header::Size(_)), ..] | [Some(Header::Count(_)), Some(Header::Size(_)), _] => Self::Numbers,
            [Some(Header::Count(_)), ..] if are_rows => Self::Rows,
            [Some(Header::Count(_)), ..] => Self::Numbers,
            [None, None, _] => Self::Rows,
            [None, Some(Header::Count(_)), Some(Header::Size(_))] => Self::Heading,
            // `Maze` above `11 11` is spelt in cells too, but is not spaced like the line under it.
            [None, Some(_), _] if are_rows && word_lengths(&first) == word_lengths(&second) => Self::Rows,
            [None, Some(_), _] => Self::Heading,
        }
    }
}

/// Whether the line holds only cells and white space.
pub(super) fn is_row(line: &str) -> bool {
    line.chars().all(|letter| letter.is_whitespace() || Kind::from_char(letter).is_some())
}

pub(super) fn cell_count(line: &str) -> usize {
    line.chars().filter(|letter| !letter.is_whitespace()).count()
}

fn word_lengths(line: &str) -> Vec<usize> {
    line.split_whitespace().map(|word| word.chars().count()).collect()
}

/// Whether the line is `Sample Output`, which ends the input.
pub(in crate::level) fn is_ending(line: &[u8]) -> bool {
    // The first letter rules out nearly every row.
    if matches!(line.trim_ascii_start().first(), Some(b'.' | b'#' | b'X')) {
        return false;
    }
    let text = String::from_utf8_lossy(line);
    let letters: String = text.chars().filter(|letter| letter.is_alphabetic()).take(20).collect();
    letters.eq_ignore_ascii_case("sampleoutput")
}
