//! The breadth-first search from both people at once, for boards without doors.
//!
//! Each person has a frontier: the cells that they first reach with their latest step. A layer
//! moves one frontier on by a step, and the search ends when it touches the other's.

use super::blocks::{Grid, Patch};
use super::layer::{Block, follow_corridor, follow_threads, is_thin, step};
use super::region::Region;
use super::{Cancelled, Search};
use crate::level::{Cell, Person};
use crate::rules::diamond;

/// Where nothing spreads, the end with the smaller frontier goes this many layers at a time.
const STRIDE: u32 = 64;

/// Pruning costs half as much as a layer, so it is done once in this many.
const PRUNE_EVERY: u32 = 8;

/// Far from the ghosts, this many turns are taken as one.
const CALM_TURNS: u32 = 16;

/// Sees every cell as it is reached. `()` sees nothing and costs nothing.
pub trait Observer {
    fn reached(&mut self, person: Person, depth: u32, patch: Patch);
}

impl Observer for () {
    #[inline(always)]
    fn reached(&mut self, _: Person, _: u32, _: Patch) {}
}

/// Where the frontiers touch, and how many steps that is from each person.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub cell: Cell,
    pub depths: [u32; 2],
}

impl Touch {
    pub fn steps(self) -> u32 {
        self.depths[0] + self.depths[1]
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
    /// The most steps that a route of interest has.
    budget: Option<u32>,
    /// For each person, a depth plus a distance from the ghosts that no frontier cell was under at that depth.
    clearances: [u32; 2],
    /// The blocks of the layer being built.
    listed: Vec<u32>,
    /// Room for [`follow_threads`].
    queue: Vec<(Patch, u32)>,
}

impl<'a> Flood<'a> {
    pub fn new(search: &'a Search<'a>, region: Region) -> Self {
        let (board, people) = (&search.level.board, search.from.cells);
        let grid = Grid::new(board.size());
        let mut blocks = vec![[0; 3]; grid.count()];
        for row in 0..grid.size.height {
            let cols = region.columns(people, row, grid.size.width);
            grid.load(board, row, cols, &mut blocks, |block, open| *block = [open, open, 0]);
        }
        let mut close = |side: usize, patch: Patch| blocks[patch.block as usize][side] &= !patch.bits;
        if !search.level.ghosts_spread() {
            // Ghosts that stay where they are block the way as walls do.
            for ghost in board.ghosts().iter().map(|&ghost| grid.patch(ghost)) {
                close(0, ghost);
                close(1, ghost);
            }
        }
        let frontiers = Person::BOTH.map(|person| {
            let start = grid.patch(people[person]);
            close(person as usize, start);
            let mut frontier = Vec::with_capacity(16);
            frontier.push(start);
            frontier
        });
        let budget = match region {
            Region::Around { margin } => Some(people[0].distance(people[1]) + 2 * margin),
            Region::Everywhere | Region::Band => None,
        };
        Self {
            search,
            grid,
            blocks,
            frontiers,
            depths: [0; 2],
            radius: None,
            budget,
            clearances: people.map(|start| search.haunting.distance(start)),
            listed: Vec::new(),
            queue: Vec::new(),
        }
    }

    /// Searches until the frontiers touch, or one of them dies.
    pub fn meet(&mut self, observer: &mut impl Observer) -> Result<Option<Touch>, Cancelled> {
        let (timed, mut turns) = (self.search.level.ghosts_spread(), self.search.turns());
        while let Some(allowance) = turns.next() {
            self.search.cancel.check()?;
            self.spread(allowance.turn, |_, _| {});
            // While no ghost can interfere, any shortest route will do, whoever finds which part of it.
            let count = if timed && self.is_calm(allowance.turn) { CALM_TURNS } else { 1 };
            turns.by_ref().take(count as usize - 1).for_each(drop);
            for person in Person::BOTH {
                let is_cheaper = self.frontiers[person].len() <= self.frontiers[person.other()].len();
                let layers =
                    if timed { count * u32::from(allowance.steps[person]) } else { STRIDE * u32::from(is_cheaper) };
                if self.is_cut_off().is_some() {
                    return Ok(None);
                }
                if let Some(touch) = self.advance(person, layers, observer) {
                    return Ok(Some(touch));
                }
            }
        }
        Ok(None)
    }

    /// Whether the ghosts are too far from both frontiers to matter for [`CALM_TURNS`] whole turns from this one.
    fn is_calm(&mut self, turn: u32) -> bool {
        if turn == self.search.from.turn || !turn.is_multiple_of(CALM_TURNS) {
            return false;
        }
        let rules = self.search.level.rules;
        let is_clear = |person: Person| {
            let needed =
                rules.radius(turn + CALM_TURNS) + self.depths[person] + CALM_TURNS * u32::from(rules.steps[person]);
            if self.clearances[person] <= needed {
                let distance = |patch: &Patch| self.search.haunting.lower_bound(self.grid.corner(patch.block));
                self.clearances[person] =
                    self.depths[person] + self.frontiers[person].iter().map(distance).min().unwrap_or(0);
            }
            self.clearances[person] > needed
        };
        Person::BOTH.map(is_clear) == [true; 2]
    }

    /// Who has no frontier left, if anyone. Then they can never meet.
    pub fn is_cut_off(&self) -> Option<Person> {
        Person::BOTH.into_iter().find(|&person| self.frontiers[person].is_empty())
    }

    /// Starts a turn: the ghosts spread, and `cut` sees the frontier cells that they take.
    pub fn spread(&mut self, turn: u32, mut cut: impl FnMut(Person, Patch)) {
        if !self.search.level.ghosts_spread() {
            return;
        }
        let radius = self.search.level.rules.radius(turn);
        self.radius = Some(radius);
        for person in Person::BOTH {
            if let Some(radius) = self.threat(person, 0) {
                self.frontiers[person].retain_mut(|patch| {
                    let taken = patch.bits & self.search.haunting.block(self.grid.corner(patch.block), radius);
                    cut(person, Patch { bits: taken, ..*patch });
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

    /// Moves the person's frontier on by up to `layers` steps, and stops early at a touch.
    pub fn advance(&mut self, person: Person, layers: u32, observer: &mut impl Observer) -> Option<Touch> {
        let (goal, threat) = (self.depths[person] + layers, self.threat(person, layers));
        while self.depths[person] < goal && !self.frontiers[person].is_empty() {
            if self.depths[person].is_multiple_of(PRUNE_EVERY) {
                self.prune(person);
            }
            if self.frontiers[person].len() == 1 && threat.is_none() {
                let (patch, depth) = (&mut self.frontiers[person][0], &mut self.depths[person]);
                let reached = |depth, patch| observer.reached(person, depth, patch);
                (*patch, *depth) =
                    follow_corridor(self.grid, *patch, &mut self.blocks, person as usize, *depth..goal, reached);
            }
            if self.depths[person] < goal && self.layer(person, threat, observer) {
                let cell = self.shared(person).flat_map(|patch| self.grid.cells(patch)).min()?;
                return Some(Touch { cell, depths: self.depths });
            }
            if threat.is_none() && goal - self.depths[person] >= PRUNE_EVERY && is_thin(&self.frontiers[person]) {
                self.prune(person);
                let (frontier, depth) = (&mut self.frontiers[person], &mut self.depths[person]);
                let reached = |depth, patch| observer.reached(person, depth, patch);
                let touch;
                (touch, *depth) = follow_threads(
                    self.grid,
                    frontier,
                    &mut self.blocks,
                    person as usize,
                    *depth..goal,
                    &mut self.queue,
                    reached,
                );
                if let Some(patch) = touch {
                    return Some(Touch { cell: self.grid.cells(patch).next()?, depths: self.depths });
                }
            }
        }
        None
    }

    /// Drops the frontier cells from which even a straight walk to the other's start is over the budget.
    fn prune(&mut self, person: Person) {
        let Some(budget) = self.budget else { return };
        let (goal, left) = (self.search.from.cells[person.other()], budget.checked_sub(self.depths[person]));
        self.frontiers[person].retain_mut(|patch| {
            patch.bits &= left.map_or(0, |left| diamond(self.grid.corner(patch.block), goal, left));
            patch.bits != 0
        });
    }

    /// The cells of the person's frontier that the other has reached too.
    pub fn shared(&self, person: Person) -> impl Iterator<Item = Patch> {
        let theirs = move |patch: &Patch| !self.blocks[patch.block as usize][person.other() as usize];
        self.frontiers[person]
            .iter()
            .map(move |patch| Patch { bits: patch.bits & theirs(patch), ..*patch })
            .filter(|patch| patch.bits != 0)
    }

    /// One layer of the search. It says whether the new frontier touches the other person's cells.
    #[inline]
    fn layer(&mut self, person: Person, threat: Option<u32>, observer: &mut impl Observer) -> bool {
        let (grid, frontier, own) = (self.grid, &mut self.frontiers[person], person as usize);
        let touches = match threat {
            None => step(grid, frontier, &mut self.blocks, own, &mut self.listed, |_| 0),
            Some(radius) => {
                let haunted = |block| self.search.haunting.block(grid.corner(block), radius);
                let touches = step(grid, frontier, &mut self.blocks, own, &mut self.listed, haunted);
                frontier.retain(|patch| patch.bits != 0);
                touches
            }
        };
        self.depths[person] += 1;
        frontier.iter().for_each(|&patch| observer.reached(person, self.depths[person], patch));
        touches
    }
}
