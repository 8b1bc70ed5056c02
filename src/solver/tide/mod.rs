//! Par among a few spreading ghosts, from the cells that each person can have reached after each turn.
//!
//! It is the flood's search with no layers and no route, so it can take a turn's steps for thousands of cells at
//! once. The board is cut into overlapping panes, and only those in which a person is still getting further are visited.

mod pane;

use fearless_simd::{Level as Cpu, Simd, dispatch};

use super::{Cancelled, Search};
use crate::level::{Cell, Person, Size};
use pane::{Cells, MARGIN, Outline, PITCH, SIDE, colour_of};

struct Pane {
    /// The open cells, less those that were haunted when it was last visited.
    safe: Cells,
    reached: [Cells; 2],
    /// Its row and column among the panes.
    place: Cell,
    /// From its nearest cell to any ghost, and to each person's start.
    to_ghosts: u32,
    to_starts: [u32; 2],
    /// For each person: whether they have been in it, and whether it is in their front.
    is_entered: [bool; 2],
    is_in_front: [bool; 2],
}

pub struct Tide<'a> {
    search: &'a Search<'a>,
    ghosts: &'a [Cell],
    /// In panes.
    size: Size,
    /// Those that someone has come to.
    panes: Vec<Pane>,
    /// Each place's number among those.
    numbers: Vec<Option<u32>>,
    /// For each person, the numbers of the panes in which they have just reached something.
    fronts: [Vec<usize>; 2],
    /// How many steps each person has taken, and the most that a meeting can take in all.
    taken: [u32; 2],
    most_steps: u32,
    /// Room for a front, each pane with what it has gained.
    grown: Vec<(usize, Outline)>,
}

impl<'a> Tide<'a> {
    /// No meeting may need more than `most_steps` in all.
    pub fn new(search: &'a Search<'a>, ghosts: &'a [Cell], most_steps: u32) -> Self {
        let cells = search.level.size();
        let size = Size::new(place_along(cells.width - 1) + 1, place_along(cells.height - 1) + 1);
        let (panes, numbers) = (Vec::with_capacity(size.area()), vec![None; size.area()]);
        let fronts = Default::default();
        let mut tide =
            Self { search, ghosts, size, panes, numbers, fronts, taken: [0; 2], most_steps, grown: Vec::new() };
        for person in Person::BOTH {
            let start = search.from.cells[person];
            let place = Cell::new(place_along(start.row.into()), place_along(start.col.into()));
            let (number, corner) = (tide.number_at(place), corner_of(place));
            tide.panes[number].reached[person]
                .insert(Cell { row: start.row - corner.row, col: start.col - corner.col });
            tide.add_to_front(person, number);
        }
        tide
    }

    /// The turn on which the two first share a cell.
    pub fn meet(&mut self) -> Result<Option<u32>, Cancelled> {
        dispatch!(Cpu::new(), simd => self.run(simd))
    }

    #[inline(always)]
    fn run(&mut self, simd: impl Simd) -> Result<Option<u32>, Cancelled> {
        for allowance in self.search.turns() {
            self.search.cancel.check()?;
            let radius = self.search.haunting.spread.radius(allowance.turn);
            for person in Person::BOTH {
                let mut steps_left = allowance.steps[person];
                while steps_left > 0 {
                    let steps = steps_left.min(MARGIN as u8);
                    self.advance(simd, person, steps, radius);
                    // Later steps of the same turn may take both fronts away from where the two have touched.
                    if self.has_touched(person) {
                        return Ok(Some(allowance.turn));
                    }
                    steps_left -= steps;
                }
            }
            if self.fronts.iter().any(Vec::is_empty) {
                break;
            }
        }
        Ok(None)
    }

    /// Whether the person's latest steps have come to a cell that the other has reached.
    #[inline(always)]
    fn has_touched(&self, person: Person) -> bool {
        for &number in &self.fronts[person] {
            let Pane { reached: [m, g], is_entered, .. } = &self.panes[number];
            if *is_entered == [true; 2] && m.meets(g) {
                return true;
            }
        }
        false
    }

    /// Takes up to a margin's steps in each pane of the front. Only then do cells pass to other panes.
    #[inline(always)]
    fn advance(&mut self, simd: impl Simd, person: Person, steps: u8, radius: u32) {
        let mut grown = std::mem::take(&mut self.grown);
        let taken = self.taken[person];
        let colour = (colour_of(self.search.from.cells[person]) + taken as usize) % 2;
        for number in self.fronts[person].drain(..) {
            let pane = &mut self.panes[number];
            pane.is_in_front[person] = false;
            // Any route through it would be too long.
            if taken + pane.to_starts[person.other()] > self.most_steps {
                continue;
            }
            if pane.to_ghosts <= radius {
                pane.haunt(simd, self.ghosts, radius);
            }
            grown.push((number, pane.reached[person].grow(simd, &pane.safe, colour, steps)));
        }
        self.taken[person] += u32::from(steps);
        for (number, outline) in grown.drain(..) {
            if outline.has_middle() {
                self.add_to_front(person, number);
            }
            for towards in outline.neighbours() {
                self.spill(simd, person, number, towards);
            }
        }
        self.grown = grown;
    }

    /// Gives a pane's neighbour the person's cells that the two share.
    #[inline(always)]
    fn spill(&mut self, simd: impl Simd, person: Person, number: usize, (down, right): (i16, i16)) {
        let Cell { row, col } = self.panes[number].place;
        // The margins at the board's top and left are no other pane's middle, so they stay with the first panes.
        let place = Cell { row: row.saturating_add_signed(down), col: col.saturating_add_signed(right) };
        let (down, right) = (place.row as i16 - row as i16, place.col as i16 - col as i16);
        if (down, right) == (0, 0) {
            return self.add_to_front(person, number);
        }
        let beside = self.number_at(place);
        let [source, target] = self.panes.get_disjoint_mut([number, beside]).expect("a neighbour is another pane");
        if target.reached[person].take_from(simd, &source.reached[person], (down, right)) {
            self.add_to_front(person, beside);
        }
    }

    #[inline(always)]
    fn add_to_front(&mut self, person: Person, number: usize) {
        let pane = &mut self.panes[number];
        if !pane.is_in_front[person] {
            pane.is_in_front[person] = true;
            pane.is_entered[person] = true;
            self.fronts[person].push(number);
        }
    }

    /// The number of the pane at this place, which is read from the board if it is new.
    #[inline(always)]
    fn number_at(&mut self, place: Cell) -> usize {
        let index = self.size.index(place);
        if let Some(number) = self.numbers[index] {
            return number as usize;
        }
        let number = self.panes.len();
        self.numbers[index] = Some(number as u32);
        self.panes.push(Pane {
            safe: Cells::open(&self.search.level.board, corner_of(place)),
            reached: [Cells::NONE; 2],
            place,
            to_ghosts: self.ghosts.iter().map(|&ghost| distance(place, ghost)).fold(u32::MAX, u32::min),
            to_starts: self.search.from.cells.map(|start| distance(place, start)),
            is_entered: [false; 2],
            is_in_front: [false; 2],
        });
        number
    }
}

impl Pane {
    #[inline(always)]
    fn haunt(&mut self, simd: impl Simd, ghosts: &[Cell], radius: u32) {
        let corner = corner_of(self.place);
        for &ghost in ghosts {
            if distance(self.place, ghost) <= radius {
                let offset =
                    (i32::from(ghost.row) - i32::from(corner.row), i32::from(ghost.col) - i32::from(corner.col));
                self.safe.remove_diamond(simd, offset, radius as i32);
            }
        }
    }
}

/// The row or column of the pane that this row or column of cells is well inside.
fn place_along(line: usize) -> usize {
    line.saturating_sub(MARGIN) / PITCH
}

fn corner_of(place: Cell) -> Cell {
    Cell { row: place.row * PITCH as u16, col: place.col * PITCH as u16 }
}

/// From the nearest cell of the pane at this place.
#[inline(always)]
fn distance(place: Cell, cell: Cell) -> u32 {
    let corner = corner_of(place);
    let along = |line: u16, first: u16| line.abs_diff(line.max(first).min(first + SIDE as u16 - 1));
    u32::from(along(cell.row, corner.row)) + u32::from(along(cell.col, corner.col))
}
