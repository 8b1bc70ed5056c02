//! The breadth-first search from both people at once, among the ghosts, for boards without doors.
//!
//! Each person has a frontier: the cells that they first reach with their latest step. A layer
//! moves one frontier on by a step, and the search ends when it touches the other's.

use super::route::{Touch, Trail};
use super::trace::Phase;
use super::{Cancelled, Search};
use crate::level::blocks::{Grid, Patch};
use crate::level::{Cell, Person};

#[derive(Clone, Copy)]
struct Block {
    /// For each person, the open cells that they have not reached.
    unreached: [u64; 2],
    /// The cells of the layer being built.
    next: u64,
}

/// The frontiers are measured against the ghosts once in this many turns, to see if they can be ignored for a while.
const MEASURE_EVERY: u32 = 16;

/// Watches a flood. `()` sees nothing and costs nothing.
pub trait Observer {
    /// Whether the flood goes on after the frontiers touch or one of them dies, for as long as either lives.
    const GOES_ON: bool = false;

    /// The spread has taken these cells from the person's frontier.
    fn cut_off(&mut self, _person: Person, _patch: Patch) {}

    /// A spread is over, or a step, whose cells are now that person's frontier.
    fn layer(&mut self, _flood: &Flood, _turn: u32, _phase: Phase) {}
}

impl Observer for () {}

/// How a flood ended.
#[derive(Clone, Copy)]
pub enum End {
    Touch(Touch),
    /// This person had no frontier left on this turn, so they can never meet.
    CutOff(Person, u32),
    OutOfTurns,
}

/// Each reached cell's depth modulo 3, which is enough to tell the neighbour that it was reached from.
pub struct Crumbs<'a> {
    search: &'a Search<'a>,
    planes: Vec<[[u64; 3]; 2]>,
}

impl<'a> Crumbs<'a> {
    pub fn new(search: &'a Search<'a>) -> Self {
        Self { search, planes: vec![[[0; 3]; 2]; search.level.board.grid().count()] }
    }
}

impl Observer for Crumbs<'_> {
    fn layer(&mut self, flood: &Flood, _: u32, phase: Phase) {
        if let Phase::Step { person, .. } = phase {
            for patch in &flood.frontiers[person] {
                self.planes[patch.block as usize][person][flood.depths[person] as usize % 3] |= patch.bits;
            }
        }
    }
}

impl Trail for Crumbs<'_> {
    fn leads_on(&self, person: Person, cell: Cell, depth: u32) -> bool {
        let (search, patch) = (self.search, self.search.level.board.grid().patch(cell));
        self.planes[patch.block as usize][person][depth as usize % 3] & patch.bits != 0
            && !search.haunting.haunts(cell, search.turn_of_own_step(person, depth + 1))
    }
}

pub struct Flood<'a> {
    search: &'a Search<'a>,
    pub grid: Grid,
    blocks: Vec<Block>,
    pub frontiers: [Vec<Patch>; 2],
    depths: [u32; 2],
    /// How far the ghosts have spread, if they do.
    radius: Option<u32>,
    /// For each person, a depth plus a distance from the ghosts that no frontier cell was under at that depth.
    clearances: [u32; 2],
    /// The blocks of the layer being built.
    listed: Vec<u32>,
}

impl<'a> Flood<'a> {
    pub fn new(search: &'a Search<'a>) -> Self {
        let grid = search.level.board.grid();
        let open = search.level.board.open().iter();
        let mut blocks: Vec<_> = open.map(|&open| Block { unreached: [open; 2], next: 0 }).collect();
        for ghost in search.still_ghosts() {
            for unreached in &mut blocks[ghost.block as usize].unreached {
                *unreached &= !ghost.bits;
            }
        }
        let frontiers = Person::BOTH.map(|person| {
            let start = grid.patch(search.from.cells[person]);
            blocks[start.block as usize].unreached[person] &= !start.bits;
            let mut frontier = Vec::with_capacity(16);
            frontier.push(start);
            frontier
        });
        let clearances = search.from.cells.map(|start| search.haunting.distances.distance(start));
        Self { search, grid, blocks, frontiers, depths: [0; 2], radius: None, clearances, listed: Vec::new() }
    }

    /// Searches until the frontiers touch, or one of them dies.
    pub fn meet(&mut self, observer: &mut impl Observer) -> Result<Option<Touch>, Cancelled> {
        Ok(match self.run(u32::MAX, observer)? {
            End::Touch(touch) => Some(touch),
            End::CutOff(..) | End::OutOfTurns => None,
        })
    }

    /// Searches up to the end of turn `last`. Each turn is a spread, then M's steps, and then G's.
    pub fn run<O: Observer>(&mut self, last: u32, observer: &mut O) -> Result<End, Cancelled> {
        for allowance in self.search.turns().take_while(|allowance| allowance.turn <= last) {
            let turn = allowance.turn;
            self.search.cancel.check()?;
            if self.search.haunting.spreads() {
                self.spread(turn, observer);
                observer.layer(self, turn, Phase::Spread);
                if let Some(person) = self.who_is_cut_off::<O>() {
                    return Ok(End::CutOff(person, turn));
                }
            }
            for person in Person::BOTH {
                let of = allowance.steps[person];
                for nth in 1..=of {
                    let touches = self.advance(person);
                    observer.layer(self, turn, Phase::Step { person, nth, of });
                    if touches && !O::GOES_ON {
                        let cell = self.shared(person).min().expect("frontiers that touch share a cell");
                        return Ok(End::Touch(Touch { cell, depths: self.depths }));
                    }
                    if let Some(person) = self.who_is_cut_off::<O>() {
                        return Ok(End::CutOff(person, turn));
                    }
                }
            }
        }
        Ok(End::OutOfTurns)
    }

    /// Whose empty frontier ends the flood, if anyone's does.
    #[inline]
    fn who_is_cut_off<O: Observer>(&self) -> Option<Person> {
        let are_empty = self.frontiers.each_ref().map(Vec::is_empty);
        let is_over = if O::GOES_ON { are_empty == [true; 2] } else { are_empty != [false; 2] };
        is_over.then(|| Person::first_of(are_empty))
    }

    /// Starts a turn: the ghosts spread, and take cells from the frontiers.
    fn spread(&mut self, turn: u32, observer: &mut impl Observer) {
        let distances = &self.search.haunting.distances;
        let radius = self.search.haunting.spread.radius(turn);
        self.radius = Some(radius);
        for person in Person::BOTH {
            if turn.is_multiple_of(MEASURE_EVERY) && self.threat(person, 0).is_some() {
                let distance = |patch: &Patch| distances.lower_bound(self.grid.corner(patch.block));
                let nearest = self.frontiers[person].iter().map(distance).min().unwrap_or(0);
                self.clearances[person] = self.depths[person] + nearest;
            }
            if self.threat(person, 0).is_some() {
                self.frontiers[person].retain_mut(|patch| {
                    let taken = patch.bits & distances.block(self.grid.corner(patch.block), radius);
                    observer.cut_off(person, Patch { bits: taken, ..*patch });
                    patch.bits &= !taken;
                    patch.bits != 0
                });
            }
        }
    }

    /// The ghosts' radius, unless they are too far away to matter to the person's next `layers`.
    fn threat(&self, person: Person, layers: u32) -> Option<u32> {
        self.radius.filter(|radius| self.clearances[person] <= radius + self.depths[person] + layers)
    }

    /// Moves the person's frontier on by a step, and says whether it touches the other's cells.
    fn advance(&mut self, person: Person) -> bool {
        let (grid, distances) = (self.grid, &self.search.haunting.distances);
        let threat = self.threat(person, 1);
        self.depths[person] += 1;
        let Some(radius) = threat else { return self.layer(person, |_| 0) };
        let touches = self.layer(person, |block| distances.block(grid.corner(block), radius));
        self.frontiers[person].retain(|patch| patch.bits != 0);
        touches
    }

    /// The cells of the person's frontier that the other has reached too.
    pub fn shared(&self, person: Person) -> impl Iterator<Item = Cell> {
        self.shared_patches(person).flat_map(|patch| self.grid.cells(patch))
    }

    /// The same, block by block.
    pub fn shared_patches(&self, person: Person) -> impl Iterator<Item = Patch> {
        let theirs = move |patch: &Patch| !self.blocks[patch.block as usize].unreached[person.other()];
        let patches =
            self.frontiers[person].iter().map(move |patch| Patch { bits: patch.bits & theirs(patch), ..*patch });
        patches.filter(|patch| patch.bits != 0)
    }

    /// Replaces the person's frontier with its next layer, one patch a block, less what `haunted` takes
    /// from a block. It says whether that touches the other person's cells.
    #[inline(always)]
    fn layer(&mut self, person: Person, haunted: impl Fn(u32) -> u64) -> bool {
        let frontier = &mut self.frontiers[person];
        if self.listed.len() <= 5 * frontier.len() {
            self.listed.resize(10 * frontier.len(), 0);
        }
        let (grid, blocks, listed) = (self.grid, &mut self.blocks[..], &mut self.listed[..]);
        let mut count = 0;
        for patch in frontier.drain(..) {
            for step in grid.around(patch) {
                let block = &mut blocks[step.block as usize];
                let bits = step.bits & block.unreached[person];
                // Which way a maze goes cannot be predicted, so the block is listed without a branch.
                listed[count] = step.block;
                count += usize::from((block.next == 0) & (bits != 0));
                block.next |= bits;
            }
        }
        let mut shared = 0;
        frontier.extend(listed[..count].iter().map(|&block| {
            let state = &mut blocks[block as usize];
            let reached = std::mem::take(&mut state.next);
            state.unreached[person] &= !reached;
            let bits = reached & !haunted(block);
            shared |= bits & !state.unreached[person.other()];
            Patch { block, bits }
        }));
        shared != 0
    }
}
