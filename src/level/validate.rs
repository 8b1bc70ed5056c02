//! The one validator: it takes a map row by row and gives a level, or all that is wrong with it.

use super::classify::Classifier;
use super::limits::{self, Purpose};
use super::text::is_space;
use super::{About, Board, Cell, Ghosts, Kind, Level, Lock, Overrides, Person, Rule, Rules, Size, Style};

/// Past this many faults the input is no map at all, and reading stops.
const MOST_FAULTS: usize = 20;

const CELLS: &str = "cells are `.` floor, `X` or `#` wall, `Z` ghost, `M` and `G` or `A` and `B`, plates `1 2 3`, \
                     doors `D E F`, `S` sleeper, `~` creaky board";

/// The help for a row of the wrong length.
pub(super) const SAME_LENGTH: &str = "make every row the same length";

/// What a fault points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Map,
    /// A cell, or the place where one is missing.
    Cell {
        row: usize,
        col: usize,
    },
    Rule(Rule),
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self::Cell { row: cell.row.into(), col: cell.col.into() }
    }
}

/// One reason why a map is not a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub spot: Spot,
    pub message: String,
    pub help: String,
}

/// What white space in a row means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spaces {
    /// Nothing.
    Skipped,
    /// It is a fault.
    Refused,
    /// After `indent` characters each space is floor, and a short row is filled out with it.
    Floor { indent: usize },
}

pub(super) struct Validator {
    cells: Classifier,
    ghosts: Ghosts,
    fixtures: Vec<(Cell, Kind)>,
    /// How many there have been of each kind of fixture, by its letter.
    counts: [u8; 128],
    purpose: Purpose,
    spaces: Spaces,
    starts: [Option<(Cell, Style)>; 2],
    faults: Vec<Fault>,
    /// Faults that leave the map a draft: they are about its people, not its shape or spelling.
    draft_faults: usize,
    too_large: bool,
}

impl Validator {
    /// A validator for rows of `width` cells. With a `height`, the size is checked at once.
    pub fn new(width: usize, height: Option<usize>, purpose: Purpose, spaces: Spaces) -> Self {
        let expected = Size::new(width, height.unwrap_or(0));
        let fits = expected.longest_side() <= purpose.side();
        let mut validator = Self {
            cells: Classifier::new(if fits { expected } else { Size::default() }),
            ghosts: Ghosts::default(),
            fixtures: Vec::new(),
            counts: [0; 128],
            purpose,
            spaces,
            starts: [None; 2],
            faults: Vec::new(),
            draft_faults: 0,
            too_large: false,
        };
        if width > purpose.side() {
            validator.refuse(Spot::Map, &format!("this board has {width} columns"));
        } else if !fits {
            validator.refuse(Spot::Map, &format!("this board has {} rows", expected.height));
        } else if width == 0 || height == Some(0) {
            validator.fault(Spot::Map, "this board has no cells".into(), "give it at least one row and one column");
            validator.too_large = true;
        }
        validator
    }

    pub fn rows(&self) -> usize {
        self.cells.size().height
    }

    /// Whether more rows would add nothing to what is known to be wrong.
    pub fn has_given_up(&self) -> bool {
        self.too_large || self.faults.len() - self.draft_faults >= MOST_FAULTS
    }

    /// Whether the rows so far are a rectangle of known cells.
    pub fn is_draft(&self) -> bool {
        self.faults.len() == self.draft_faults
    }

    /// Takes the next row, and says whether a fault may point into it.
    pub fn push(&mut self, row: &[u8]) -> bool {
        if self.has_given_up() {
            return false;
        }
        if self.rows() == self.purpose.side() {
            let found = format!("this board has more than {} rows", self.rows());
            self.refuse(Spot::Cell { row: self.rows(), col: 0 }, &found);
            return true;
        }
        if self.push_plain(row) {
            return false;
        }
        let is_known = |col: usize| Kind::from_letter(row[col]).is_some();
        let faults = self.faults.len();
        let has_fixture = if row.len() == self.cells.size().width && self.cells.unusual().all(is_known) {
            self.take_specials(row)
        } else {
            let repaired = self.repair(row);
            self.cells.classify(&repaired);
            self.take_specials(&repaired)
        };
        has_fixture || self.faults.len() > faults
    }

    /// Takes the row if it is the right number of walls and `.`, as most are, and says whether it did.
    #[inline]
    pub fn push_plain(&mut self, row: &[u8]) -> bool {
        let size = self.cells.size();
        let is_plain = size.height < self.purpose.side() && row.len() == size.width && self.cells.classify(row);
        if is_plain {
            self.cells.keep();
        }
        is_plain
    }

    /// Reports what is wrong with the row, and gives a clean one to stand in for it.
    fn repair(&mut self, text: &[u8]) -> Vec<u8> {
        let (row, width) = (self.rows(), self.cells.size().width);
        let mut cells = Vec::with_capacity(width);
        let mut reported = Vec::new();
        let text = String::from_utf8_lossy(text);
        let (indent, is_drawn) = match self.spaces {
            Spaces::Floor { indent } => (indent, true),
            Spaces::Skipped | Spaces::Refused => (0, false),
        };
        let text = if is_drawn { text.trim_end() } else { &text };
        for letter in text.chars().skip(indent) {
            let spot = Spot::Cell { row, col: cells.len() };
            match Kind::from_char(letter) {
                Some(kind) => cells.push(kind.letter()),
                None if letter.is_whitespace() && self.spaces == Spaces::Skipped => {}
                None if is_space(letter) && is_drawn => cells.push(b'.'),
                None => {
                    if reported.len() < MOST_FAULTS && !reported.contains(&letter) {
                        reported.push(letter);
                        let (message, help) = unknown(letter);
                        self.fault(spot, message, help);
                    }

                    cells.push(b'.');
                }
            }
        }
        if is_drawn && cells.len() < width {
            cells.resize(width, b'.');
        }

        if cells.len() != width {
            let spot = Spot::Cell { row, col: cells.len().min(width) };
            let message = format!("row {} has {} cells, but the board is {width} wide", row + 1, cells.len());
            self.fault(spot, message, SAME_LENGTH);
        }
        cells.resize(width, b'.');
        cells
    }

    /// Records the classified row's special cells, and says whether a fault may point at one of its fixtures.
    fn take_specials(&mut self, letters: &[u8]) -> bool {
        let row = self.rows();
        self.cells.keep();
        let mut may_be_pointed_at = false;
        let mut starts = Vec::new();
        for col in self.cells.unusual() {
            let cell = Cell::new(row, col);
            match Kind::from_letter(letters[col]) {
                Some(Kind::Ghost) => self.ghosts.insert(cell),
                Some(Kind::Start(person, style)) => starts.push((cell, person, style)),
                Some(kind @ (Kind::Plate(_) | Kind::Door(_) | Kind::Sleeper | Kind::Creak)) => {
                    let count = &mut self.counts[usize::from(kind.letter())];
                    *count = count.saturating_add(1);
                    // A fault points at the first of a kind, or at the first sleeper too many.
                    let is_early = usize::from(*count) <= limits::SLEEPERS + 1;
                    may_be_pointed_at |= is_early;
                    // A large board with any but plates is refused, so the rest need not be kept.
                    if is_early
                        || matches!(kind, Kind::Plate(_))
                        || self.cells.size().longest_side() <= limits::DOOR_SIDE
                    {
                        self.fixtures.push((cell, kind));
                    }
                }

                Some(Kind::Floor | Kind::Wall) | None => {}
            }
        }
        for (cell, person, style) in starts {
            self.take_start(cell, person, style);
        }
        if self.fixtures.len() > limits::PLATES && !self.too_large {
            let message = format!("this board has more than {} plates", limits::PLATES);
            self.fault(Spot::Map, message, "write them as `.`, since a board this large has no doors");
            self.too_large = true;
        }
        may_be_pointed_at
    }

    fn take_start(&mut self, cell: Cell, person: Person, style: Style) {
        let Some((first, first_style)) = self.starts[person] else {
            self.starts[person] = Some((cell, style));
            if let Some((_, other_style)) = self.starts[person.other()].filter(|&(_, other)| other != style) {
                let message = format!(
                    "`{}` does not go with `{}`",
                    Kind::Start(person, style),
                    Kind::Start(person.other(), other_style)
                );
                self.draft_fault(cell.into(), message, "use `M` with `G`, or `A` with `B`");
            }
            return;
        };
        let (this, that) = (Kind::Start(person, style), Kind::Start(person, first_style));
        let message = format!("a second `{this}`: there is already `{that}` at {first}");
        self.draft_fault(cell.into(), message, "a level has one `M` and one `G`, or one `A` and one `B`");
    }

    fn fault(&mut self, spot: Spot, message: String, help: &str) {
        self.faults.push(Fault { spot, message, help: help.into() });
    }

    fn draft_fault(&mut self, spot: Spot, message: String, help: &str) {
        if self.draft_faults < MOST_FAULTS {
            self.draft_faults += 1;
            self.fault(spot, message, help);
        }
    }

    fn refuse(&mut self, spot: Spot, found: &str) {
        let (message, help) = self.purpose.refusal(found);
        self.fault(spot, message, &help);
        self.too_large = true;
    }

    /// The faults found so far, for a map that was not read to its end.
    pub fn into_faults(self) -> Vec<Fault> {
        self.faults
    }

    pub fn finish(mut self, about: About, overrides: Overrides) -> Result<Level, Vec<Fault>> {
        if self.has_given_up() {
            return Err(self.faults);
        }
        // Many mazes go from `S` to `E` or to `G`.
        if let (Some(start), None, None) = (self.first(Kind::Sleeper), self.starts[Person::M], self.first(Kind::Creak))
            && let Some(end) =
                self.starts[Person::G].map_or(self.first(Kind::Door(Lock::Triangle)).map(|_| 'E'), |_| Some('G'))
        {
            let missing = if end == 'E' { "people" } else { "`M`" };
            let message =
                format!("the map has no {missing}: if `S` and `{end}` are the start and the end, write `A` and `B`");
            return Err(vec![Fault { spot: start.into(), message, help: CELLS.into() }]);
        }

        let style = self.starts.iter().flatten().next().map_or(Style::Meeting, |&(_, style)| style);
        for person in Person::BOTH {
            if self.starts[person].is_none() {
                let letter = Kind::Start(person, style);
                self.fault(Spot::Map, format!("the map has no `{letter}`"), &format!("put `{letter}` on a floor cell"));
            }
        }
        self.check_doors();
        self.check_sleepers();
        let rules = self.check_rules(overrides, style);
        match self.starts {
            [Some((m, _)), Some((g, _))] if self.faults.is_empty() => {
                let size = self.cells.size();
                let (grid, open) = self.cells.finish();
                let board = Board::new(size, grid, open, self.ghosts, self.fixtures);
                Ok(Level { about, board, starts: [m, g], style, rules, scenery: None })
            }

            _ => Err(self.faults),
        }
    }

    fn check_doors(&mut self) {
        let Some(&(door, _)) = self.fixtures.iter().find(|(_, kind)| matches!(kind, Kind::Door(_))) else { return };

        let size = self.cells.size();
        if size.longest_side() > limits::DOOR_SIDE {
            let message =
                format!("a board with doors is at most {} cells a side, and this one is {size}", limits::DOOR_SIDE);
            self.fault(door.into(), message, "remove the doors, or make the board smaller");
            return;
        }
        for lock in Lock::ALL {
            let (door, plate) = (Kind::Door(lock), Kind::Plate(lock));
            if let (Some(cell), None) = (self.first(door), self.first(plate)) {
                let help = format!("put a `{plate}` on the map to open it");
                self.fault(cell.into(), format!("door `{door}` has no plate"), &help);
            }
        }
    }

    fn check_sleepers(&mut self) {
        let mut sleepers = self.fixtures.iter().filter(|&&(_, kind)| kind == Kind::Sleeper).map(|&(cell, _)| cell);
        let (first, one_too_many) = (sleepers.next(), sleepers.nth(limits::SLEEPERS - 1));
        let size = self.cells.size();
        match (first, self.first(Kind::Creak)) {
            (None, Some(board)) => {
                self.fault(
                    board.into(),
                    "this creaky board has no sleeper".into(),
                    "put an `S` on the map for it to wake",
                );
            }
            (Some(sleeper), _) if size.longest_side() > limits::SLEEPER_SIDE => {
                let side = limits::SLEEPER_SIDE;
                let message = format!("a board with a sleeper is at most {side} cells a side, and this one is {size}");
                self.fault(sleeper.into(), message, "remove the sleepers, or make the board smaller");
            }
            _ => {}
        }
        if let Some(sleeper) = one_too_many {
            let message = format!("a level has at most {} sleepers", limits::SLEEPERS);
            self.fault(sleeper.into(), message, "remove this one, or make it a `Z`");
        }
    }

    /// The first fixture of this kind.
    fn first(&self, wanted: Kind) -> Option<Cell> {
        self.fixtures.iter().find(|&&(_, kind)| kind == wanted).map(|&(cell, _)| cell)
    }

    fn check_rules(&mut self, overrides: Overrides, style: Style) -> Rules {
        let [m, g, spread] = Rule::ALL.map(|rule| overrides.effective(rule, style));
        let faults = self.faults.len();
        for (rule, value) in Rule::ALL.into_iter().zip([m, g, spread]) {
            if !(0..=limits::RULE).contains(&value) {
                let help = format!("use a number from 0 to {}", limits::RULE);
                self.fault(Spot::Rule(rule), format!("`{}` is {value}", rule.name()), &help);
            }
        }
        let tying = self.fixtures.iter().find_map(|(_, kind)| match kind {
            Kind::Door(_) => Some("doors"),
            Kind::Sleeper => Some("sleepers"),
            _ => None,
        });
        let written = Spot::Rule(if overrides.get(Rule::MSteps).is_some() { Rule::MSteps } else { Rule::GSteps });
        if self.faults.len() == faults && m + g == 0 {
            self.fault(written, "`m_steps` and `g_steps` are both 0".into(), "give at least one of them a step");
        } else if let Some(pieces) = tying.filter(|_| self.faults.len() == faults && m + g > limits::PAIRED_STEPS) {
            let message = format!(
                "with {pieces}, `m_steps + g_steps` is at most {}, and here it is {}",
                limits::PAIRED_STEPS,
                m + g
            );
            self.fault(written, message, &format!("remove the {pieces}, or give the people fewer steps"));
        }

        Rules { steps: [m as u8, g as u8], ghost_spread: spread as u8 }
    }
}

fn unknown(letter: char) -> (String, &'static str) {
    match letter {
        ' ' => ("a space is not a cell".into(), "write floor as `.`"),
        '\t' => ("a tab is not a cell".into(), "write floor as `.`"),
        '…' => (
            "`…` is not a cell".into(),
            "an editor has joined three dots: write `...`, and turn off automatic correction",
        ),
        _ if letter.is_ascii_graphic() => (format!("`{letter}` is not a cell"), CELLS),
        _ => (format!("`{}` (U+{:04X}) is not a cell", letter.escape_debug(), u32::from(letter)), CELLS),
    }
}
