//! The one validator: it takes a map row by row and gives a level, or all that is wrong with it.

use super::classify::classify;
use super::limits::{self, Purpose};
use super::{About, Board, Cell, Kind, Level, Lock, Overrides, Person, Rule, Rules, Size, Style};

/// Past this many faults the input is no map at all, and reading stops.
const MOST_FAULTS: usize = 20;

const CELLS: &str =
    "cells are `.` floor, `X` or `#` wall, `Z` ghost, `M` and `G` or `A` and `B`, plates `1 2 3`, doors `D E F`";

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

/// Whether white space between a row's cells is skipped or is a fault.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spaces {
    Skipped,
    Refused,
}

pub(super) struct Validator {
    board: Board,
    purpose: Purpose,
    spaces: Spaces,
    starts: [Option<(Cell, Style)>; 2],
    faults: Vec<Fault>,
    /// Faults that leave the map a draft: they are about its people, not its shape or spelling.
    draft_faults: usize,
    too_large: bool,
    cpu: fearless_simd::Level,
    others: Vec<usize>,
}

impl Validator {
    /// A validator for rows of `width` cells. With a `height`, the size is checked at once.
    pub fn new(width: usize, height: Option<usize>, purpose: Purpose, spaces: Spaces) -> Self {
        let mut validator = Self {
            board: Board { size: Size::new(width, 0), ..Board::default() },
            purpose,
            spaces,
            starts: [None; 2],
            faults: Vec::new(),
            draft_faults: 0,
            too_large: false,
            cpu: fearless_simd::Level::new(),
            others: Vec::new(),
        };
        if width > purpose.side() {
            validator.refuse(Spot::Map, &format!("this board has {width} columns"));
        } else if let Some(height) = height.filter(|&height| height > purpose.side()) {
            validator.refuse(Spot::Map, &format!("this board has {height} rows"));
        } else if width == 0 || height == Some(0) {
            validator.fault(Spot::Map, "this board has no cells".into(), "give it at least one row and one column");
            validator.too_large = true;
        } else {
            validator.board.open.reserve(width.div_ceil(64) * height.unwrap_or(0));
        }
        validator
    }

    pub fn rows(&self) -> usize {
        self.board.size.height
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
        let faults = self.faults.len();
        if !self.classify(row) {
            let repaired = self.repair(row);
            self.classify(&repaired);
            return self.take_specials(&repaired) || self.faults.len() > faults;
        }
        self.take_specials(row) || self.faults.len() > faults
    }

    /// Adds the row's walls if it is exactly one known letter a cell.
    fn classify(&mut self, row: &[u8]) -> bool {
        if row.len() != self.board.size.width {
            return false;
        }
        let words = self.board.open.len();
        self.others.clear();
        classify(self.cpu, row, &mut self.board.open, &mut self.others);
        let clean = self.others.iter().all(|&col| Kind::from_letter(row[col]).is_some());
        if !clean {
            self.board.open.truncate(words);
        }
        clean
    }

    /// Reports what is wrong with the row, and gives a clean one to stand in for it.
    fn repair(&mut self, text: &[u8]) -> Vec<u8> {
        let (row, width) = (self.rows(), self.board.size.width);
        let mut cells = Vec::with_capacity(width);
        let mut reported = Vec::new();
        for letter in String::from_utf8_lossy(text).chars() {
            match u8::try_from(letter) {
                Ok(known) if Kind::from_letter(known).is_some() => cells.push(known),
                _ if letter.is_whitespace() && self.spaces == Spaces::Skipped => {}
                _ => {
                    if reported.len() < MOST_FAULTS && !reported.contains(&letter) {
                        reported.push(letter);
                        let (message, help) = unknown(letter);
                        self.fault(Spot::Cell { row, col: cells.len() }, message, help);
                    }
                    cells.push(b'.');
                }
            }
        }
        if cells.len() != width {
            let spot = Spot::Cell { row, col: cells.len().min(width) };
            let message = format!("row {} has {} cells, but the board is {width} wide", row + 1, cells.len());
            self.fault(spot, message, "make every row the same length");
        }
        cells.resize(width, b'.');
        cells
    }

    /// Records the classified row's special cells, and says whether it has a door that matters.
    fn take_specials(&mut self, letters: &[u8]) -> bool {
        let row = self.rows();
        self.board.size.height += 1;
        let first_door = !self.board.has_doors;
        let mut door = false;
        for index in 0..self.others.len() {
            let col = self.others[index];
            let cell = Cell::new(row, col);
            match Kind::from_letter(letters[col]) {
                Some(Kind::Ghost) => self.board.ghosts.push(cell),
                Some(Kind::Start(person, style)) => self.take_start(cell, person, style),
                Some(kind @ (Kind::Plate(_) | Kind::Door(_))) => {
                    door |= matches!(kind, Kind::Door(_));
                    // Doors on a board past their limit are refused, so one is enough to point at.
                    if !(self.board.has_doors && self.board.size.longest_side() > limits::DOOR_SIDE) {
                        self.board.fixtures.push((cell, kind));
                    }
                    self.board.has_doors |= door;
                }
                _ => {}
            }
        }
        door && (first_door || row < limits::DOOR_SIDE)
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
        let style = self.starts.iter().flatten().next().map_or(Style::Meeting, |&(_, style)| style);
        for person in Person::BOTH {
            if self.starts[person].is_none() {
                let letter = Kind::Start(person, style);
                self.fault(Spot::Map, format!("the map has no `{letter}`"), &format!("put `{letter}` on a floor cell"));
            }
        }
        self.check_doors();
        let rules = self.check_rules(overrides, style);
        match self.starts {
            [Some((m, _)), Some((g, _))] if self.faults.is_empty() => {
                Ok(Level { about, board: self.board, starts: [m, g], style, rules })
            }
            _ => Err(self.faults),
        }
    }

    fn check_doors(&mut self) {
        let first = |board: &Board, wanted: &dyn Fn(Kind) -> bool| {
            board.fixtures.iter().find(|&&(_, kind)| wanted(kind)).map(|&(cell, _)| cell)
        };
        let Some(door) = first(&self.board, &|kind| matches!(kind, Kind::Door(_))) else { return };
        let size = self.board.size;
        if size.longest_side() > limits::DOOR_SIDE {
            let message =
                format!("a board with doors is at most {} cells a side, and this one is {size}", limits::DOOR_SIDE);
            return self.fault(door.into(), message, "remove the doors, or make the board smaller");
        }
        for lock in Lock::ALL {
            let (door, plate) = (Kind::Door(lock), Kind::Plate(lock));
            if let (Some(cell), None) =
                (first(&self.board, &|kind| kind == door), first(&self.board, &|kind| kind == plate))
            {
                self.fault(
                    cell.into(),
                    format!("door `{door}` has no plate"),
                    &format!("put a `{plate}` on the map to open it"),
                );
            }
        }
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
        let written = Spot::Rule(if overrides.get(Rule::MSteps).is_some() { Rule::MSteps } else { Rule::GSteps });
        if self.faults.len() == faults && m + g == 0 {
            self.fault(written, "`m_steps` and `g_steps` are both 0".into(), "give at least one of them a step");
        } else if self.faults.len() == faults && self.board.has_doors && m + g > limits::DOOR_STEPS {
            let message =
                format!("with doors, `m_steps + g_steps` is at most {}, and here it is {}", limits::DOOR_STEPS, m + g);
            self.fault(written, message, "remove the doors, or give the people fewer steps");
        }
        Rules { steps: [m as u8, g as u8], ghost_spread: spread as u8 }
    }
}

fn unknown(letter: char) -> (String, &'static str) {
    match letter {
        ' ' | '\t' => ("a space is not a cell".into(), "write floor as `.`"),
        '…' => (
            "`…` is not a cell".into(),
            "an editor has joined three dots: write `...`, and turn off automatic correction",
        ),
        _ if letter.is_ascii_graphic() => (format!("`{letter}` is not a cell"), CELLS),
        _ => (format!("`{}` (U+{:04X}) is not a cell", letter.escape_debug(), u32::from(letter)), CELLS),
    }
}
