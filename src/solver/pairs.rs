//! The search for boards with doors, where the two people must be searched together.
//!
//! A state is a pair of cells. For each cell of G the cells of M are kept as blocks, so a step of
//! either person moves up to 64 pairs at once.

use super::general::Gait;
use super::schedule::Allowance;
use super::{Cancelled, Search};
use crate::level::blocks::{Grid, Patch};
use crate::level::{Cell, Direction, Kind, Lock, Person};

/// G on one cell, with M on any cell of a patch.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    /// `block + g * blocks`, where G's cell `g` is numbered in reading order.
    pub word: u32,
    pub g: u16,
    pub bits: u64,
}

/// The earliest meeting.
pub struct Meeting {
    pub turn: u32,
    /// The fewest steps within that turn.
    pub last_steps: u32,
    pub cells: Vec<Cell>,
}

/// What M finds in one block.
#[derive(Clone, Copy, Default)]
struct Ground {
    /// Open and not haunted.
    safe: u64,
    shut: u64,
    doors: [u64; 3],
    plates: [u64; 3],
}

/// What G finds on one cell.
#[derive(Clone, Copy, Default)]
struct Stand {
    patch: Patch,
    plate: Option<Lock>,
    door: Option<Lock>,
    /// The open cells next to it.
    exits: [Option<u16>; 4],
}

pub struct Pairs<'a> {
    search: &'a Search<'a>,
    pub grid: Grid,
    ground: Vec<Ground>,
    stands: Vec<Stand>,
    words: Vec<Word>,
    /// The words of the layer being built, each with its cell of G.
    pending: Vec<(u32, u16)>,
    /// The pairs on which the last turn can end and no earlier one can.
    frontier: Vec<Pair>,
    /// The pairs of the last turn, by the steps that M and G took to them.
    layers: Vec<Vec<Pair>>,
    gait: Gait,
    /// The last turn that was begun, or one before the first.
    pub allowance: Allowance,
}

/// For one cell of G, the cells of M in one block.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Word {
    /// Those that some earlier turn can end on.
    seen: u64,
    /// Those of the layer being built.
    next: u64,
}

/// What a turn of the search came to.
pub enum Turn {
    /// The spread left no pair to go on from.
    Stuck,
    Apart,
    Met(Meeting),
}

impl<'a> Pairs<'a> {
    pub fn new(search: &'a Search<'a>, gait: Gait) -> Self {
        let board = &search.level.board;
        let (size, grid) = (board.size(), board.grid());
        let mut ground: Vec<_> = board.open().iter().map(|&safe| Ground { safe, ..Ground::default() }).collect();
        let stand = |cell: Cell| {
            let exit =
                |way| Some(cell.toward(way)).filter(|&next| board.is_open(next)).map(|next| size.index(next) as u16);
            Stand { patch: grid.patch(cell), exits: Direction::ALL.map(exit), ..Stand::default() }
        };
        let mut stands = Vec::with_capacity(size.area());
        stands.extend(size.cells().map(|cell| if board.is_open(cell) { stand(cell) } else { Stand::default() }));
        for &(cell, kind) in board.fixtures() {
            let stand = &mut stands[size.index(cell)];
            let ground = &mut ground[stand.patch.block as usize];
            if let Kind::Door(lock) = kind {
                stand.door = Some(lock);
                ground.doors[lock as usize] |= stand.patch.bits;
                ground.shut |= stand.patch.bits;
            } else if let Kind::Plate(lock) = kind {
                stand.plate = Some(lock);
                ground.plates[lock as usize] |= stand.patch.bits;
            }
        }
        let mut words: Vec<Word> = bytemuck::zeroed_vec(grid.count() * size.area());
        let start = Self::pair(search, search.from.cells);
        // A start in mid-turn has not had a whole turn's steps, so it must also start the next turn.
        if search.from.steps_left == search.level.rules.steps {
            words[start.word as usize].seen = start.bits;
        }
        let allowance = Allowance { turn: search.from.turn - 1, steps: [0; 2] };
        let frontier = vec![start];
        Self { search, grid, ground, stands, words, pending: Vec::new(), frontier, layers: Vec::new(), gait, allowance }
    }

    pub fn pair(search: &Search, cells: [Cell; 2]) -> Pair {
        let size = search.level.size();
        let (grid, g) = (search.level.board.grid(), size.index(cells[Person::G]));
        let m = grid.patch(cells[Person::M]);
        Pair { word: m.block + (g * grid.count()) as u32, g: g as u16, bits: m.bits }
    }

    /// M's cells in the pair.
    pub fn patch(&self, pair: Pair) -> Patch {
        Patch { block: pair.word - u32::from(pair.g) * self.grid.count() as u32, bits: pair.bits }
    }

    /// Searches to the end of the first turn on which they can meet.
    pub fn meet(&mut self) -> Result<Option<Meeting>, Cancelled> {
        self.meet_watched(|_| {})
    }

    /// The same, and `after` sees the search after each turn.
    pub fn meet_watched(&mut self, mut after: impl FnMut(&Self)) -> Result<Option<Meeting>, Cancelled> {
        loop {
            match self.next_turn()? {
                Turn::Stuck => return Ok(None),
                Turn::Apart => after(self),
                Turn::Met(meeting) => {
                    after(self);
                    return Ok(Some(meeting));
                }
            }
        }
    }

    pub fn next_turn(&mut self) -> Result<Turn, Cancelled> {
        self.allowance = self.search.allowance(self.allowance.turn + 1);
        self.spread();
        if self.frontier.is_empty() { Ok(Turn::Stuck) } else { self.walk() }
    }

    /// The pairs that the last turn started from.
    pub fn starts(&self) -> &[Pair] {
        &self.layers[0]
    }

    /// Starts a turn: the ghosts spread, and take the pairs in which they catch someone.
    fn spread(&mut self) {
        for block in self.grid.blocks() {
            let haunted = self.search.haunting.block(self.grid.corner(block), self.allowance.turn);
            self.ground[block as usize].safe &= !haunted;
        }

        let mut frontier = std::mem::take(&mut self.frontier);
        frontier.retain_mut(|pair| {
            pair.bits &= self.ground[self.patch(*pair).block as usize].safe;
            pair.bits != 0 && self.is_safe(pair.g)
        });
        self.frontier = frontier;
    }

    fn is_safe(&self, g: u16) -> bool {
        let patch = self.stands[usize::from(g)].patch;
        self.ground[patch.block as usize].safe & patch.bits != 0
    }

    /// The pairs that the last turn reached, by the steps that M and G took to them.
    pub fn layers(&self) -> impl Iterator<Item = ([usize; 2], &[Pair])> {
        let width = usize::from(self.allowance.steps[Person::G]) + 1;
        self.layers.iter().enumerate().map(move |(index, layer)| ([index / width, index % width], &layer[..]))
    }

    /// Takes a turn's steps in every order. Layer (m, g) is one step of M on from layer (m − 1, g),
    /// with one step of G on from layer (m, g − 1).
    fn walk(&mut self) -> Result<Turn, Cancelled> {
        let allowance = self.allowance;
        let [height, width] = allowance.steps.map(|steps| usize::from(steps) + 1);
        let mut layers = std::mem::take(&mut self.layers);
        layers.resize_with(height * width, Vec::new);
        std::mem::swap(&mut layers[0], &mut self.frontier);
        let mut meeting = Meeting { turn: allowance.turn, last_steps: u32::MAX, cells: Vec::new() };
        for index in 1..layers.len() {
            self.search.cancel.check()?;
            let (m, g) = (index / width, index % width);
            if m > 0 {
                for &pair in &layers[index - width] {
                    self.step_m(pair);
                }
            }
            if g > 0 {
                for &pair in &layers[index - 1] {
                    self.step_g(pair);
                }
            }
            self.collect(&mut layers[index]);
            for pair in &mut layers[index] {
                let hers = self.stands[usize::from(pair.g)].patch;
                if pair.bits & hers.bits != 0 && self.patch(*pair).block == hers.block {
                    meeting.last_steps = meeting.last_steps.min((m + g) as u32);
                    meeting.cells.push(self.search.level.size().cell(pair.g.into()));
                    if self.gait != Gait::PassingThrough {
                        pair.bits &= !hers.bits;
                    }
                }
            }
        }
        let first = if self.gait == Gait::FullSpeed { layers.len() - 1 } else { 0 };
        for pair in layers[first..].iter().flatten() {
            self.offer(pair.word, pair.g, pair.bits);
        }
        let mut frontier = std::mem::take(&mut self.frontier);
        self.collect(&mut frontier);
        for pair in &frontier {
            self.words[pair.word as usize].seen |= pair.bits;
        }
        self.frontier = frontier;
        self.layers = layers;

        meeting.cells.sort_unstable();
        meeting.cells.dedup();
        Ok(if meeting.cells.is_empty() { Turn::Apart } else { Turn::Met(meeting) })
    }

    fn step_m(&mut self, pair: Pair) {
        let from = self.patch(pair);
        let (base, held) = (pair.word - from.block, self.stands[usize::from(pair.g)].plate);
        for step in self.grid.around(from) {
            if step.bits != 0 {
                let ground = &self.ground[step.block as usize];
                let open = !ground.shut | held.map_or(0, |lock| ground.doors[lock as usize]);
                self.offer(base + step.block, pair.g, step.bits & ground.safe & open);
            }
        }
        // From a plate, M may step into its own door.
        for lock in 0..Lock::ALL.len() {
            let bits = from.bits & self.ground[from.block as usize].plates[lock];
            if bits != 0 {
                for step in self.grid.around(Patch { bits, ..from }) {
                    let ground = &self.ground[step.block as usize];
                    self.offer(base + step.block, pair.g, step.bits & ground.safe & ground.doors[lock]);
                }
            }
        }
    }

    fn step_g(&mut self, pair: Pair) {
        let (block, from) = (self.patch(pair).block, self.stands[usize::from(pair.g)]);
        for g in from.exits.into_iter().flatten() {
            let allowed = match self.stands[usize::from(g)].door {
                _ if !self.is_safe(g) => continue,
                Some(lock) if from.plate != Some(lock) => self.ground[block as usize].plates[lock as usize],
                _ => !0,
            };
            self.offer(block + u32::from(g) * self.grid.count() as u32, g, pair.bits & allowed);
        }
    }

    /// Adds to the layer being built those pairs that no earlier turn has reached.
    #[inline]
    fn offer(&mut self, word: u32, g: u16, bits: u64) {
        let state = &mut self.words[word as usize];
        let fresh = bits & !state.seen;
        if (state.next == 0) & (fresh != 0) {
            self.pending.push((word, g));
        }
        state.next |= fresh;
    }

    fn collect(&mut self, layer: &mut Vec<Pair>) {
        layer.clear();
        layer.extend(self.pending.drain(..).map(|(word, g)| Pair {
            word,
            g,
            bits: std::mem::take(&mut self.words[word as usize].next),
        }));
    }
}
