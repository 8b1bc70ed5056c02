//! Streams an input's non-blank lines through one buffer.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

use super::error::Place;
use super::{Error, Problem, limits};

/// Far more than the widest board takes, even with indentation and spaces between its cells.
const LONGEST_ROW: usize = 1 << 20;

pub(super) struct Lines {
    pub origin: String,
    reader: Box<dyn Read + Send>,
    buffer: Vec<u8>,
    /// The part of `buffer` that is read and not yet given out.
    unread: Range<usize>,
    line: Range<usize>,
    number: usize,
    /// The last line ended with CR, so an LF that follows belongs to it.
    after_cr: bool,
    longest: usize,
    ended: bool,
}

impl Lines {
    /// Reads text in any encoding that a byte-order mark announces, and otherwise UTF-8.
    pub fn new(origin: String, bytes: impl Read + Send + 'static) -> Self {
        let reader = encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Self {
            origin,
            reader: Box::new(reader),
            buffer: vec![0; 128 << 10],
            unread: 0..0,
            line: 0..0,
            number: 0,
            after_cr: false,
            longest: LONGEST_ROW,
            ended: false,
        }
    }

    /// Allows lines as long as the largest share code.
    pub fn allow_codes(&mut self) {
        self.longest = limits::BYTES / 2 * 3;
    }

    /// Reads on until that is `enough`, or is a line's limit, and gives all that is read. Call it before
    /// [`Self::advance`], which still starts at the beginning.
    pub fn peek(&mut self, enough: impl Fn(&[u8]) -> bool) -> Result<&[u8], Error> {
        while self.unread.len() <= LONGEST_ROW && !enough(&self.buffer[self.unread.clone()]) && self.refill()? {}
        Ok(&self.buffer[self.unread.clone()])
    }

    /// The whole input as text, with LF if its lines end in CR alone. Call it instead of [`Self::advance`].
    pub fn into_string(mut self) -> Result<String, Error> {
        let mut bytes = self.buffer[self.unread.clone()].to_vec();
        let room = (limits::BYTES + 1).saturating_sub(bytes.len());
        self.reader
            .by_ref()
            .take(room as u64)
            .read_to_end(&mut bytes)
            .map_err(|error| Error::io(&self.origin, &error))?;
        if bytes.len() > limits::BYTES {
            return Err(self.too_large());
        }

        // RON ends a comment only at an LF.
        if !bytes.contains(&b'\n') {
            for byte in bytes.iter_mut().filter(|byte| **byte == b'\r') {
                *byte = b'\n';
            }
        }
        String::from_utf8(bytes).map_err(|error| {
            let place = Place::in_file(&String::from_utf8_lossy(error.as_bytes()), error.utf8_error().valid_up_to());
            Error::new(&self.origin, Problem::new("this is not UTF-8 text", "save the file as UTF-8").at(place))
        })
    }

    /// The error for text that is too much to hold whole.
    pub fn too_large(&self) -> Error {
        let message = format!("this is more than the limit of {} MiB", limits::BYTES >> 20);
        let help = "make it smaller; only boards written as plain text have no such limit";
        Error::new(&self.origin, Problem::new(message, help))
    }

    /// Moves to the next line that is not blank. At the end the current line is empty.
    pub fn advance(&mut self) -> Result<(), Error> {
        self.advance_to_any()?;
        while self.at_blank() {
            self.advance_to_any()?;
        }
        Ok(())
    }

    /// Whether the current line is white space and nothing else.
    pub fn at_blank(&self) -> bool {
        self.line().first().is_some_and(|first| !first.is_ascii_graphic()) && self.text().trim().is_empty()
    }

    /// Moves to the next line that is not empty, even if it is only white space.
    pub fn advance_to_any(&mut self) -> Result<(), Error> {
        let mut searched = 0;
        loop {
            self.finish_break();
            let start = self.unread.start;
            let end = match memchr::memchr2(b'\n', b'\r', &self.buffer[start + searched..self.unread.end]) {
                Some(at) => start + searched + at,
                None if self.unread.len() > self.longest => return Err(self.endless()),
                None if !self.ended => {
                    searched = self.unread.len();
                    self.refill()?;
                    continue;
                }
                None => self.unread.end,
            };
            self.line = start..end;
            if self.unread.is_empty() {
                return Ok(());
            }
            self.number += 1;
            self.after_cr = end < self.unread.end && self.buffer[end] == b'\r';
            self.unread.start = (end + 1).min(self.unread.end);
            if !self.line.is_empty() {
                return Ok(());
            }
            searched = 0;
        }
    }

    /// Passes the lines already read that are `length` bytes long, for as long as `take` accepts them. It must
    /// refuse a line break or a blank line. This saves searching for their ends; call [`Self::advance`] next.
    #[inline]
    pub fn pass_while(&mut self, length: usize, mut take: impl FnMut(&[u8]) -> bool) {
        loop {
            self.finish_break();
            match self.buffer[self.unread.clone()].split_at_checked(length) {
                Some((line, &[end @ (b'\n' | b'\r'), ..])) if take(line) => self.after_cr = end == b'\r',
                _ => return,
            }
            self.unread.start += length + 1;
            self.number += 1;
        }
    }

    /// Passes the LF of a CRLF.
    #[inline]
    fn finish_break(&mut self) {
        if self.after_cr && !self.unread.is_empty() {
            self.after_cr = false;
            self.unread.start += usize::from(self.buffer[self.unread.start] == b'\n');
        }
    }

    /// Reads more, and says whether there was any.
    fn refill(&mut self) -> Result<bool, Error> {
        if self.unread.start > 0 {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        }
        if self.unread.end == self.buffer.len() {
            self.buffer.resize(self.buffer.len() * 2, 0);
        }
        while !self.ended {
            match self.reader.read(&mut self.buffer[self.unread.end..]) {
                Ok(0) => self.ended = true,
                Ok(count) => {
                    self.unread.end += count;
                    return Ok(true);
                }
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::io(&self.origin, &error)),
            }
        }
        Ok(false)
    }

    fn endless(&mut self) -> Error {
        self.number += 1;
        self.line = self.unread.start..self.unread.start + 200;
        let message = format!("this line is longer than the limit of {} MiB", self.longest >> 20);
        self.error(Problem::new(message, "put each row of a board on a line of its own"))
    }

    pub fn at_end(&self) -> bool {
        self.line.is_empty()
    }

    pub fn line(&self) -> &[u8] {
        &self.buffer[self.line.clone()]
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.line())
    }

    /// The current line's number, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// An error that points at the start of the current line's text.
    pub fn error(&self, problem: Problem) -> Error {
        let text = self.text();
        Error::new(&self.origin, problem.at(Place::in_line(self.number, &text, text.len() - text.trim_start().len())))
    }
}
