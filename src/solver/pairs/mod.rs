//! The search for boards with doors or sleepers, and under a ban, where the two must be searched together.
//!
//! A state is a pair of cells. For each cell of G the cells of M are kept as blocks, so a step of either person
//! moves up to 64 pairs at once. Pairs that woke the sleepers on the same turns are searched as one branch.

mod route;
mod steps;
mod table;
mod terrain;

use super::general::Gait;
use super::schedule::Allowance;
use super::{Cancelled, Search};
use crate::level::blocks::Patch;
use crate::level::{Cell, Person};
use crate::rules::{Idea, Radii, Wakings, diamond};
pub use table::Pair;
use table::Table;
use terrain::Terrain;

/// The earliest meeting.
pub struct Meeting {
    pub turn: u32,
    /// The fewest steps within that turn.
    pub last_steps: u32,
    /// Each cell on which they can meet, with when the sleepers were woken on the way to it.
    ends: Vec<(Cell, Wakings)>,
}

impl Meeting {
    /// In reading order.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells: Vec<_> = self.ends.iter().map(|&(cell, _)| cell).collect();
        cells.dedup();
        cells
    }
}

/// What a turn of the search came to.
pub enum Turn {
    /// The spread left no pair to go on from.
    Stuck,
    Apart,
    Met(Meeting),
}

/// The pairs that woke the sleepers on the same turns.
#[derive(Default)]
struct Branch {
    woken: Wakings,
    /// The pairs of the last turn, by the steps that M and G took to them.
    layers: Vec<Vec<Pair>>,
    /// The pairs on which the last turn can end, and which nothing found before is as good as.
    ends: Vec<Pair>,
}

pub struct Pairs<'a> {
    search: &'a Search<'a>,
    gait: Gait,
    /// The idea whose moves may not be made.
    ban: Option<Idea>,
    terrain: Terrain,
    table: Table,
    /// In the order of [`Self::rank`].
    branches: Vec<Branch>,
    /// The last turn that was begun, or one before the first.
    pub allowance: Allowance,
}

impl<'a> Pairs<'a> {
    pub fn new(search: &'a Search<'a>, gait: Gait) -> Self {
        Self::with(search, gait, None)
    }

    pub fn banning(search: &'a Search<'a>, idea: Idea) -> Self {
        Self::with(search, Gait::Free, Some(idea))
    }

    fn with(search: &'a Search<'a>, gait: Gait, ban: Option<Idea>) -> Self {
        let from = search.from;
        let table = Table::new(&search.level.board, steps::memories(ban));
        let start = Pair::of(&search.level.board, from.cells);
        let mut pairs = Self {
            search,
            gait,
            ban,
            terrain: Terrain::new(search, ban),
            table,
            branches: vec![Branch { woken: from.woken, layers: Vec::new(), ends: vec![start] }],
            allowance: Allowance { turn: from.turn - 1, steps: [0; 2] },
        };
        // A start in mid-turn has not had a whole turn's steps, so it must also start the next turn.
        if from.steps_left == search.level.rules.steps && pairs.is_best(pairs.radii(from.woken, from.turn + 1)) {
            pairs.table.keep_as_best(&[start]);
        }
        pairs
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
        let mut branches = std::mem::take(&mut self.branches);
        branches.retain_mut(|branch| self.spread(branch));
        if branches.is_empty() {
            return Ok(Turn::Stuck);
        }
        branches.sort_by_key(|branch| self.rank(branch.woken));
        let mut meeting = Meeting { turn: self.allowance.turn, last_steps: u32::MAX, ends: Vec::new() };
        // A waking adds pairs to a later branch, which may be new.
        let mut index = 0;
        while index < branches.len() {
            for (woken, layer, pair) in self.walk(&mut branches[index], &mut meeting)? {
                self.branch_for(woken, &mut branches).layers[layer].push(pair);
            }
            index += 1;
        }
        for branch in &mut branches {
            self.end_turn(branch);
        }
        self.branches = branches;
        meeting.ends.sort_unstable();
        meeting.ends.dedup();
        Ok(if meeting.ends.is_empty() { Turn::Apart } else { Turn::Met(meeting) })
    }

    /// How many words of up to 64 pairs it has been through.
    pub fn work(&self) -> u64 {
        self.table.work
    }

    /// The pairs that the last turn reached, by the steps that M and G took to them.
    pub fn layers(&self) -> impl Iterator<Item = ([usize; 2], &[Pair])> {
        let layers = self.branches.iter().flat_map(|branch| branch.layers.iter().enumerate());
        layers.map(|(index, layer)| (self.steps_to(index), &layer[..]))
    }

    fn layer_count(&self) -> usize {
        self.allowance.steps.iter().map(|&steps| usize::from(steps) + 1).product()
    }

    /// How many steps M and G have taken to the layer with this index.
    fn steps_to(&self, layer: usize) -> [usize; 2] {
        let width = usize::from(self.allowance.steps[Person::G]) + 1;
        [layer / width, layer % width]
    }

    fn radii(&self, woken: Wakings, turn: u32) -> Radii {
        woken.radii(self.search.level.rules.ghost_spread, turn)
    }

    /// A branch comes after any that it can come from, and after any whose sleepers all haunt less.
    fn rank(&self, woken: Wakings) -> (Radii, Wakings) {
        (self.radii(woken, self.allowance.turn + 1), woken)
    }

    fn branch_for<'b>(&self, woken: Wakings, branches: &'b mut Vec<Branch>) -> &'b mut Branch {
        let found = branches.binary_search_by_key(&self.rank(woken), |branch| self.rank(branch.woken));
        let index = found.unwrap_or_else(|index| {
            branches.insert(index, Branch { woken, layers: vec![Vec::new(); self.layer_count()], ends: Vec::new() });
            index
        });
        &mut branches[index]
    }

    /// Whether steps may be left unused. Then starting a turn on a pair is as good as passing it in a later one.
    fn may_idle(&self) -> bool {
        !matches!(self.ban, Some(Idea::Waits(_)))
    }

    /// Whether a pair that starts a turn with these radii is as good as any later state on its cells.
    fn is_best(&self, radii: Radii) -> bool {
        self.may_idle() && radii == Radii::default()
    }

    /// Starts a branch's turn from the pairs that the spread spares, and says whether there are any.
    fn spread(&mut self, branch: &mut Branch) -> bool {
        self.terrain.haunt(self.search, branch.woken, self.allowance.turn);
        if let Some(horizon) = self.search.horizon {
            self.drop_too_far_apart(&mut branch.ends, horizon);
        }
        branch.ends.retain_mut(|pair| {
            pair.bits &= self.terrain.ground(pair.block).safe;
            pair.bits != 0 && self.terrain.is_safe(pair.g)
        });
        branch.layers.resize_with(self.layer_count(), Vec::new);
        branch.layers.iter_mut().for_each(Vec::clear);
        std::mem::swap(&mut branch.layers[0], &mut branch.ends);
        !branch.layers[0].is_empty()
    }

    /// Leaves only the pairs that, with nothing in their way, could meet by the end of that turn.
    fn drop_too_far_apart(&self, pairs: &mut [Pair], horizon: u32) {
        let level = self.search.level;
        let steps = (horizon + 1).saturating_sub(self.allowance.turn) * level.rules.steps_a_turn();
        for pair in pairs {
            pair.bits &= diamond(level.board.grid().corner(pair.block), level.size().cell(pair.g.into()), steps);
        }
    }

    /// Takes a turn's steps in every order. Layer (m, g) is one step of M on from layer (m − 1, g), with one step
    /// of G on from layer (m, g − 1). It gives the pairs that have woken a sleeper, each with its branch and layer.
    fn walk(&mut self, branch: &mut Branch, meeting: &mut Meeting) -> Result<Vec<(Wakings, usize, Pair)>, Cancelled> {
        let (woken, turn) = (branch.woken, self.allowance.turn);
        self.terrain.haunt(self.search, woken, turn);
        let width = usize::from(self.allowance.steps[Person::G]) + 1;
        let layers = &mut branch.layers;
        let mut leaving = Vec::new();
        for index in 1..layers.len() {
            self.search.cancel.check()?;
            let [m, g] = self.steps_to(index);
            for &arrival in &layers[index] {
                self.table.offer(arrival);
            }
            let before_m = if m > 0 { &layers[index - width][..] } else { &[] };
            let before_g = if g > 0 { &layers[index - 1][..] } else { &[] };
            if self.ban.is_some() {
                self.step_m::<true>(before_m, g > 0);
                self.step_g::<true>(before_g, m > 0);
            } else {
                self.step_m::<false>(before_m, g > 0);
                self.step_g::<false>(before_g, m > 0);
            }

            let layer = &mut layers[index];
            self.table.collect(layer);
            if self.may_idle() {
                self.table.drop_outdone(layer, self.radii(woken, turn));
            }
            for pair in layer.iter_mut() {
                if let Some(cell) = self.take_meeting(pair) {
                    meeting.last_steps = meeting.last_steps.min((m + g) as u32);
                    meeting.ends.push((cell, woken));
                }
            }
            if !self.search.level.board.sleepers().is_empty() {
                for pair in layer {
                    self.take_wakers(pair, woken, |woken, pair| leaving.push((woken, index, pair)));
                }
            }
        }
        Ok(leaving)
    }

    /// The cell on which the two have met in this pair, if they have.
    #[inline]
    fn take_meeting(&self, pair: &mut Pair) -> Option<Cell> {
        let hers = self.terrain.stand(pair.g).patch;
        if pair.bits & hers.bits == 0 || pair.block != hers.block {
            return None;
        }
        if self.gait != Gait::PassingThrough {
            pair.bits &= !hers.bits;
        }
        Some(self.search.level.size().cell(pair.g.into()))
    }

    /// Takes out the pairs in which someone has just stepped onto a board that wakes a sleeper.
    #[inline]
    fn take_wakers(&self, pair: &mut Pair, woken: Wakings, mut leave: impl FnMut(Wakings, Pair)) {
        let board = &self.search.level.board;

        let after_step = |cell| woken.after_step(board, cell, self.allowance.turn);
        let (his, hers) = (pair.patch(), self.terrain.stand(pair.g).patch);
        if self.terrain.ground(hers.block).waking & hers.bits != 0 {
            leave(after_step(board.size().cell(pair.g.into())), *pair);
            pair.bits = 0;
        }
        let bits = pair.bits & self.terrain.ground(his.block).waking;
        for cell in board.grid().cells(Patch { bits, ..his }) {
            leave(after_step(cell), Pair { bits: board.grid().patch(cell).bits, ..*pair });
        }
        pair.bits &= !bits;
    }

    /// Finds the pairs that the branch's next turn starts from.
    fn end_turn(&mut self, branch: &mut Branch) {
        for (index, layer) in branch.layers.iter().enumerate() {
            let has_used_all = |person| self.steps_to(index)[person] == usize::from(self.allowance.steps[person]);
            let may_end = match (self.gait, self.ban) {
                (Gait::FullSpeed, _) => Person::BOTH.into_iter().all(has_used_all),
                (_, Some(Idea::Waits(person))) => has_used_all(person),
                _ => true,
            };
            if !may_end {
                continue;
            }
            // Who stepped first matters only within a turn.
            let forgets = self.ban == Some(Idea::InPassing);
            for &pair in layer {
                self.table.offer(if forgets { Pair { memory: 0, ..pair } } else { pair });
            }
        }

        self.table.collect(&mut branch.ends);
        let radii = self.radii(branch.woken, self.allowance.turn + 1);
        if self.is_best(radii) {
            self.table.keep_as_best(&branch.ends);
        } else {
            self.table.drop_outdone(&mut branch.ends, radii);
            self.table.keep(&branch.ends, radii);
        }
    }
}
