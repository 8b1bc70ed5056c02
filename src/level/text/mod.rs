//! The three text shapes: a count and that many boards, one board with its size, or bare rows.

mod header;
mod kept;
mod spaces;

pub(super) use header::{Start, is_ending};
pub(super) use spaces::is_space;

use super::lines::Lines;
use super::validate::{Spaces, Validator};
use super::{About, Draft, Error, Fault, Level, Overrides, Problem, Purpose, Size, Spot, Style};
use header::{Header, cell_count, is_row};
use kept::{Kept, Line};

/// How many surplus lines are counted for a message, so that an endless input still ends.
const MOST_COUNTED: usize = 1_000_000;

/// The board as `rows columns` and its rows.
pub fn write(level: &Level) -> String {
    let mut text = format!("{} {}\n", level.size().height, level.size().width);
    for row in Draft::from(level).rows() {
        text.push_str(row);
        text.push('\n');
    }
    text
}

/// Whether boards in these styles need their count above them. Only the maze problem has none.
pub fn needs_count(styles: &[Style]) -> bool {
    styles != [Style::Maze]
}

/// Reads boards one at a time, and ends after the first error.
pub(super) struct Boards {
    lines: Lines,
    name: String,
    purpose: Purpose,
    /// The line that says how many boards there are, and that number.
    declared: Option<(Line, usize)>,
    /// Whether the next board has no header.
    is_bare: bool,
    /// How many boards have been read.
    read: usize,
    failed: bool,
}

/// A board that is being read.
struct Partial {
    validator: Validator,
    kept: Kept,
}

/// How many lines of some kind there are.
struct Tally {
    count: usize,
    /// Whether counting stopped before they did.
    is_cut_short: bool,
}

impl Partial {
    fn new(head: Line, size: Option<Size>, width: usize, purpose: Purpose, spaces: Spaces) -> Self {
        let validator = Validator::new(width, size.map(|size| size.height), purpose, spaces);
        let declared_width = size.map(|size| size.width);
        Self { validator, kept: Kept { head, declared_width, spaces, rows: Vec::new() } }
    }

    fn push_current(&mut self, lines: &Lines) {
        let row = self.validator.rows();
        if self.validator.push(lines.line()) {
            self.kept.rows.push((row, Line::current(lines)));
        }
    }

    fn push_held(&mut self, held: Vec<Line>) {
        for line in held {
            let row = self.validator.rows();
            let is_row = !line.is_blank() || self.kept.spaces != Spaces::Skipped;
            if is_row && self.validator.push(line.text.as_bytes()) {
                self.kept.rows.push((row, line));
            }
        }
    }
}

impl Tally {
    /// The count with `more` added, in words.
    fn plus(&self, more: usize) -> String {
        format!("{}{}", if self.is_cut_short { "at least " } else { "" }, self.count + more)
    }
}

impl Boards {
    pub fn new(mut lines: Lines, start: Start, name: String, purpose: Purpose) -> Result<Self, Error> {
        lines.advance()?;
        if lines.at_end() {
            let problem = Problem::new("this is empty", "give a level as RON, as text or as a share code");
            return Err(Error::new(&lines.origin, problem));
        }
        if start == Start::Heading {
            lines.advance()?;
        }
        let is_bare = start == Start::Rows;
        let mut declared = None;
        if !is_bare && let Some(Header::Count(count)) = Header::of(lines.line()) {
            declared = Some((Line::current(&lines), count));
            lines.advance()?;
        }
        Ok(Self { lines, name, purpose, declared, is_bare, read: 0, failed: false })
    }

    fn at_end(&self) -> bool {
        self.lines.at_end() || is_ending(self.lines.line())
    }

    fn at_size(&self) -> bool {
        matches!(Header::of(self.lines.line()), Some(Header::Size(_)))
    }

    /// Whether the current line is past a board of this width. `1 2` can also be a row of plates.
    fn at_board_end(&self, width: usize) -> bool {
        let is_plates = || {
            let text = self.lines.text();
            is_row(&text) && cell_count(&text) == width
        };
        self.at_end() || (self.at_size() && !is_plates())
    }

    fn board(&mut self) -> Result<Option<Level>, Error> {
        if self.is_bare {
            self.is_bare = false;
            return self.bare_board().map(Some);
        }
        let has_all = self.read == self.declared.as_ref().map_or(1, |&(_, count)| count);
        match Header::of(self.lines.line()) {
            _ if self.at_end() && has_all => Ok(None),
            _ if self.at_end() => Err(self.wrong_count(&self.read.to_string(), &Line::current(&self.lines))),
            Some(Header::Size(_)) if has_all => {
                let surplus = Line::current(&self.lines);
                let extra = self.count_while(|boards| !boards.at_end(), Self::at_size)?;
                Err(self.wrong_count(&extra.plus(self.read), &surplus))
            }
            Some(Header::Size(size)) => self.sized_board(size).map(Some),
            _ => {
                let help = "start each board with `rows columns`, such as `5 6`";
                Err(self.lines.error(Problem::new("expected a board's size", help)))
            }
        }
    }

    /// Holds back rows from the current line on, since what spaces mean is not known until a `.` or the
    /// board's end. It stops there, or where the board is too large whatever they mean.
    fn hold_rows(&mut self, size: Option<Size>) -> Result<Vec<Line>, Error> {
        let side = self.purpose.side();
        let most_rows = size.map_or(side + 1, |size| size.height);
        let mut held: Vec<Line> = Vec::new();
        let (mut rows, mut bytes) = (0, 0);
        while rows < most_rows && held.len() <= 2 * side && bytes <= 2 * side * side && !self.at_dot() {
            if size.map_or_else(|| self.at_end(), |size| self.at_board_end(size.width)) {
                break;
            }
            let line = held.last().map_or_else(|| Line::current(&self.lines), |last| last.followed_by(&self.lines));
            let is_too_wide = line.text.len() > side && cell_count(&line.text) > side;
            rows += usize::from(!line.is_blank());
            bytes += line.text.len();
            held.push(line);
            self.lines.advance_to_any()?;
            if is_too_wide {
                break;
            }
        }
        if self.lines.at_blank() {
            self.lines.advance()?;
        }
        Ok(held)
    }

    fn at_dot(&self) -> bool {
        memchr::memchr(b'.', self.lines.line()).is_some() && !self.at_end()
    }

    fn sized_board(&mut self, size: Size) -> Result<Level, Error> {
        let head = Line::current(&self.lines);
        let purpose = self.purpose;
        let mut board = Partial::new(head, Some(size), size.width, purpose, Spaces::Skipped);
        if board.validator.has_given_up() {
            return self.finish(board);
        }
        self.lines.advance_to_any()?;
        let mut held = self.hold_rows(Some(size))?;
        let is_whole = held.len() >= size.height || !self.at_dot();
        if held.len() != size.height {
            trim_blank_lines(&mut held);
        }
        if is_whole && let Some(drawing) = spaces::under_header(&held, size) {
            let spaces = Spaces::Floor { indent: drawing.indent };
            board = Partial::new(board.kept.head, Some(size), drawing.width, purpose, spaces);
        }
        board.push_held(held);
        while !board.validator.has_given_up() && board.validator.rows() < size.height && !self.at_board_end(size.width)
        {
            board.push_current(&self.lines);
            let validator = &mut board.validator;
            self.lines.pass_while(size.width, |row| validator.rows() < size.height && validator.push_plain(row));
            self.lines.advance()?;
        }
        let has_its_rows = board.validator.rows() == size.height;
        if board.validator.has_given_up() || (has_its_rows && (self.at_end() || self.at_size())) {
            return self.finish(board);
        }
        if has_its_rows && !is_row(&self.lines.text()) {
            let message = format!("unexpected text after board {}", self.read + 1);
            return Err(self.lines.error(Problem::new(message, "remove it, or put a `Sample Output` line above it")));
        }
        let extra = self.count_while(|boards| !boards.at_end() && !boards.at_size(), |_| true)?;
        let found = extra.plus(board.validator.rows());
        let mut faults = vec![Fault {
            spot: Spot::Map,
            message: format!("board {} declares {} rows, but has {found}", self.read + 1, size.height),
            help: "the header is `rows columns`: correct it, or the rows".into(),
        }];
        faults.extend(board.validator.into_faults().into_iter().take(3));
        Err(board.kept.locate(&self.lines.origin, faults))
    }

    fn bare_board(&mut self) -> Result<Level, Error> {
        let first = Line::current(&self.lines);
        if first.text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            let help = "save the level as UTF-8, or as UTF-16 with a byte-order mark";
            return Err(self.lines.error(Problem::new("this is not text", help)));
        }
        let mut held = self.hold_rows(None)?;
        trim_blank_lines(&mut held);
        let drawing = if self.at_dot() { Ok(None) } else { spaces::in_bare_board(&held) };
        let (width, spaces) = match drawing.map_err(|problem| Error::new(&self.lines.origin, *problem))? {
            Some(drawing) => (drawing.width, Spaces::Floor { indent: drawing.indent }),
            None => (cell_count(&first.text), Spaces::Skipped),
        };
        let mut board = Partial::new(first, None, width, self.purpose, spaces);
        board.push_held(held);
        while !self.at_end() && !board.validator.has_given_up() {
            board.push_current(&self.lines);
            self.lines.pass_while(width, |row| board.validator.push_plain(row));
            self.lines.advance()?;
        }
        self.finish(board)
    }

    fn finish(&mut self, board: Partial) -> Result<Level, Error> {
        self.read += 1;
        let name = match self.declared {
            Some((_, 2..)) => format!("{} {}", self.name, self.read),
            _ => self.name.clone(),
        };
        let level = board.validator.finish(About { name, ..About::default() }, Overrides::default());
        level.map_err(|faults| board.kept.locate(&self.lines.origin, faults))
    }

    /// Passes lines for as long as `going`, and counts those that are `counted`.
    fn count_while(&mut self, going: impl Fn(&Self) -> bool, counted: impl Fn(&Self) -> bool) -> Result<Tally, Error> {
        let mut count = 0;
        for _ in 0..MOST_COUNTED {
            if !going(self) {
                return Ok(Tally { count, is_cut_short: false });
            }
            count += usize::from(counted(self));
            self.lines.advance()?;
        }
        Ok(Tally { count, is_cut_short: true })
    }

    fn wrong_count(&self, found: &str, here: &Line) -> Error {
        let problem = match &self.declared {
            Some((line, count)) => {
                let message = format!("the count of boards is {count}, but the file has {found}");
                Problem::new(message, "correct the count, or the boards").at(line.start())
            }
            None => {
                let message = format!("a file with no count holds 1 board, but this has {found}");
                Problem::new(message, "put the number of boards on the first line").at(here.start())
            }
        };
        Error::new(&self.lines.origin, problem)
    }
}

/// Leaves only the blank lines that are between two rows.
fn trim_blank_lines(lines: &mut Vec<Line>) {
    while lines.last().is_some_and(Line::is_blank) {
        lines.pop();
    }
    let above = lines.iter().take_while(|line| line.is_blank()).count();
    lines.drain(..above);
}

impl Iterator for Boards {
    type Item = Result<Level, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let board = self.board().transpose()?;
        self.failed = board.is_err();
        Some(board)
    }
}
