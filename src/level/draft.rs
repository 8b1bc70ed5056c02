//! A draft: any rectangle of cells, with the words and rules of a level to be.

use std::sync::Arc;

use super::validate::{Spaces, Validator};
use super::{About, Cell, Fault, Kind, Level, Overrides, Purpose, Rule, Rules, Scenery, Size, Style, limits};

/// A level that need not be valid yet. It keeps each cell as it was spelt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub about: About,
    pub rules: Overrides,
    pub scenery: Option<Scenery>,
    size: Size,
    /// Known letters only, in reading order.
    letters: Vec<u8>,
    /// How newly painted walls are spelt.
    wall: u8,
}

impl Draft {
    pub fn filled(size: Size, kind: Kind) -> Self {
        Self::from_letters(size, vec![kind.letter(); size.area()])
    }

    pub(super) fn from_letters(size: Size, letters: Vec<u8>) -> Self {
        let wall = memchr::memchr3(b'X', b'#', b'x', &letters).map_or(b'X', |at| letters[at]);
        Self { about: About::default(), rules: Overrides::default(), scenery: None, size, letters, wall }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &str> {
        self.letters.chunks(self.size.width).map(|row| str::from_utf8(row).expect("cells are ASCII letters"))
    }

    /// What the cell holds. Outside the map there is only wall.
    pub fn get(&self, cell: Cell) -> Kind {
        let letter = self.size.contains(cell).then(|| self.letters[self.size.index(cell)]);
        letter.and_then(Kind::from_letter).unwrap_or(Kind::Wall)
    }

    /// Paints a cell. One that already holds `kind` keeps its spelling.
    pub fn set(&mut self, cell: Cell, kind: Kind) {
        if self.size.contains(cell) && self.get(cell) != kind {
            self.letters[self.size.index(cell)] = if kind == Kind::Wall { self.wall } else { kind.letter() };
        }
    }

    /// The cells that hold `kind`, in reading order.
    pub fn find(&self, kind: Kind) -> impl Iterator<Item = Cell> {
        let letter = kind.letter();
        let other = if kind == Kind::Wall { b'#' } else { letter };
        memchr::memchr3_iter(letter, letter.to_ascii_lowercase(), other, &self.letters).map(|at| self.size.cell(at))
    }

    /// The style that the map's people are written in.
    pub fn style(&self) -> Style {
        let is_maze =
            super::Person::BOTH.iter().any(|&person| self.find(Kind::Start(person, Style::Maze)).next().is_some());
        if is_maze { Style::Maze } else { Style::Meeting }
    }

    /// The value that a rule has, written or not.
    pub fn rule(&self, rule: Rule) -> i64 {
        self.rules.effective(rule, self.style())
    }

    /// Its rules, each brought within its limits.
    pub fn nearest_rules(&self) -> Rules {
        let [m, g, ghost_spread] = Rule::ALL.map(|rule| self.rule(rule).clamp(0, limits::RULE) as u8);
        Rules { steps: [m, g], ghost_spread }
    }

    /// This draft at another size, with its old top left corner moved down by `rows` and right by `cols`.
    pub fn resized(&self, size: Size, rows: isize, cols: isize) -> Self {
        self.remapped(size, |cell| {
            let row = usize::from(cell.row).checked_add_signed(-rows)?;
            Some(Cell::new(row, usize::from(cell.col).checked_add_signed(-cols)?))
        })
    }

    /// This draft with a map of `size`. Each cell is the old one that `source` names, or else floor.
    pub fn remapped(&self, size: Size, source: impl Fn(Cell) -> Option<Cell>) -> Self {
        let old = |cell| source(cell).filter(|&old| self.size.contains(old));
        let letters =
            size.cells().map(|cell| old(cell).map_or(b'.', |old| self.letters[self.size.index(old)])).collect();
        Self { about: self.about.clone(), size, letters, ..*self }
    }

    /// Whether the two would be the same puzzle with the same words and scenery.
    pub fn same_as(&self, other: &Self) -> bool {
        (&self.about, self.scenery, self.size, &self.letters)
            == (&other.about, other.scenery, other.size, &other.letters)
            && Rule::ALL.iter().all(|&rule| self.rule(rule) == other.rule(rule))
    }

    pub fn to_level(&self) -> Result<Level, Vec<Fault>> {
        let mut validator = Validator::new(self.size.width, Some(self.size.height), Purpose::Solving, Spaces::Refused);
        for row in self.letters.chunks(self.size.width) {
            validator.push(row);
        }
        Ok(Level { scenery: self.scenery, ..validator.finish(self.about.clone(), self.rules)? })
    }
}

/// A draft at one moment of editing. Successive snapshots share the rows that they have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    about: About,
    rules: Overrides,
    scenery: Option<Scenery>,
    rows: Vec<Arc<str>>,
    wall: u8,
}

impl Snapshot {
    pub fn of(draft: &Draft, before: Option<&Self>) -> Self {
        let share = |(index, row): (usize, &str)| match before.and_then(|before| before.rows.get(index)) {
            Some(old) if old.as_ref() == row => old.clone(),
            _ => row.into(),
        };

        Self {
            about: draft.about.clone(),
            rules: draft.rules,
            scenery: draft.scenery,
            rows: draft.rows().enumerate().map(share).collect(),
            wall: draft.wall,
        }
    }

    pub fn draft(&self) -> Draft {
        let size = Size::new(self.rows[0].len(), self.rows.len());
        let letters = self.rows.concat().into_bytes();
        Draft { about: self.about.clone(), rules: self.rules, scenery: self.scenery, size, letters, wall: self.wall }
    }
}

impl From<&Level> for Draft {
    fn from(level: &Level) -> Self {
        let size = level.size();
        let wall = if level.style == Style::Maze { b'#' } else { b'X' };
        let mut letters = vec![b'.'; size.area()];
        for cell in level.board.walls() {
            letters[size.index(cell)] = wall;
        }
        for (cell, kind) in level.specials() {
            letters[size.index(cell)] = kind.letter();
        }
        let rules = Overrides::giving(level.rules, level.style);
        Self { about: level.about.clone(), rules, scenery: level.scenery, size, letters, wall }
    }
}
