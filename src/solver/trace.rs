//! A search recorded layer by layer, for watching.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::flood::{Crumbs, Flood, Observer};
use super::general::{Gait, General};
use super::method::Method;
use super::pairs::{Meeting, Pairs};
use super::{Cancelled, Obstacle, Search, Solution};
use crate::level::blocks::{Grid, Patch};
use crate::level::{Cell, Person, Size};
use crate::rules::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// The ghosts spread. The layer's cells are the frontier cells that they take.
    Spread,
    /// A person's `nth` step of `of`. The layer's cells are those that it reaches first.
    Step { person: Person, nth: u8, of: u8 },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layer {
    pub turn: u32,
    pub phase: Phase,
    cells: Range<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Met(Solution),
    Apart(Obstacle),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trace {
    pub layers: Vec<Layer>,
    pub ending: Ending,
    cells: Vec<(Person, Cell)>,
}

impl Trace {
    pub fn cells(&self, layer: &Layer) -> &[(Person, Cell)] {
        &self.cells[layer.cells.start as usize..layer.cells.end as usize]
    }
}

#[derive(Default)]
struct Recorder {
    layers: Vec<Layer>,
    cells: Vec<(Person, Cell)>,
}

impl Recorder {
    /// Makes a layer of the cells added since the last one.
    fn close(&mut self, turn: u32, phase: Phase) {
        let start = self.layers.last().map_or(0, |layer| layer.cells.end);
        self.layers.push(Layer { turn, phase, cells: start..self.cells.len() as u32 });
    }
}

/// Records a flood's own layers, and leaves crumbs for its route.
struct FloodRecorder<'a> {
    grid: Grid,
    recorder: &'a mut Recorder,
    crumbs: Crumbs<'a>,
}

impl FloodRecorder<'_> {
    fn add(&mut self, person: Person, patch: Patch) {
        self.recorder.cells.extend(self.grid.cells(patch).map(|cell| (person, cell)));
    }
}

impl Observer for FloodRecorder<'_> {
    fn cut_off(&mut self, person: Person, patch: Patch) {
        self.add(person, patch);
    }

    fn layer(&mut self, flood: &Flood, turn: u32, phase: Phase) {
        self.crumbs.layer(flood, turn, phase);
        if let Phase::Step { person, .. } = phase {
            for &patch in &flood.frontiers[person] {
                self.add(person, patch);
            }
        }
        self.recorder.close(turn, phase);
    }
}

/// Where the two are searched together: when each first reaches each cell, wherever the other is.
struct Arrivals {
    size: Size,
    /// For each person and cell, the turn and which of their steps in it.
    first: [Vec<Option<(u32, u8)>>; 2],
}

impl Arrivals {
    fn new(search: &Search) -> Self {
        let size = search.level.size();
        let mut arrivals = Self { size, first: [vec![None; size.area()], vec![None; size.area()]] };
        for person in Person::BOTH {
            arrivals.note(person, search.from.cells[person], (0, 0));
        }
        arrivals
    }

    fn note(&mut self, person: Person, cell: Cell, when: (u32, u8)) {
        let first = self.first[person][self.size.index(cell)].get_or_insert(when);
        *first = when.min(*first);
    }

    fn note_turn(&mut self, pairs: &Pairs) {
        let grid = Grid::new(self.size);
        let turn = pairs.allowance.turn;
        for ([m_steps, g_steps], layer) in pairs.layers() {
            let mut m_cells = vec![0; grid.count()];
            for &pair in layer.iter().filter(|pair| pair.bits != 0) {
                m_cells[pair.block as usize] |= pair.bits;
                self.note(Person::G, self.size.cell(pair.g.into()), (turn, g_steps as u8));
            }
            for block in grid.blocks() {
                for cell in grid.cells(Patch { block, bits: m_cells[block as usize] }) {
                    self.note(Person::M, cell, (turn, m_steps as u8));
                }
            }
        }
    }

    fn reached_at(&self, person: Person, when: (u32, u8)) -> Vec<Cell> {
        self.size.cells().filter(|&cell| self.first[person][self.size.index(cell)] == Some(when)).collect()
    }
}

impl Search<'_> {
    pub fn trace(&self) -> Result<Trace, Cancelled> {
        let mut recorder = Recorder::default();
        let solution = match self.method {
            Method::Flood => self.trace_flood(&mut recorder)?,
            Method::Pairs => self.trace_pairs(&mut recorder)?,
            Method::General => self.trace_general(&mut recorder)?,
        };
        let ending = match solution {
            Some(solution) => Ending::Met(solution),
            None => Ending::Apart(self.obstacle()?),
        };
        Ok(Trace { layers: recorder.layers, cells: recorder.cells, ending })
    }

    fn trace_flood(&self, recorder: &mut Recorder) -> Result<Option<Solution>, Cancelled> {
        let mut observer = FloodRecorder { grid: self.level.board.grid(), recorder, crumbs: Crumbs::new(self) };
        let touch = Flood::new(self).meet(&mut observer)?;
        Ok(touch.map(|touch| self.deal(self.route(&observer.crumbs, touch))))
    }

    fn trace_pairs(&self, recorder: &mut Recorder) -> Result<Option<Solution>, Cancelled> {
        let mut arrivals = Arrivals::new(self);
        let mut pairs = Pairs::new(self, Gait::Free);
        let meeting = pairs.meet_watched(|pairs| arrivals.note_turn(pairs))?;
        let allowance = pairs.allowance;
        // Pairs that have met are in no layer, but both people have reached their cells.
        for cell in meeting.iter().flat_map(Meeting::cells) {
            for person in Person::BOTH {
                arrivals.note(person, cell, (allowance.turn, allowance.steps[person]));
            }
        }
        self.record(&arrivals, allowance.turn, meeting.is_some(), recorder);
        if meeting.is_some() { self.solve() } else { Ok(None) }
    }

    fn trace_general(&self, recorder: &mut Recorder) -> Result<Option<Solution>, Cancelled> {
        let mut arrivals = Arrivals::new(self);
        let mut general = General::new(self, Gait::Free);
        let solution = general.earliest_meetings()?.map(|(first, _)| general.solution(first));
        for node in &general.nodes {
            let Some((before, Move::Step(person, _))) = node.came else { continue };
            let (before, cell) = (general.nodes[before].position, node.position.cells[person]);
            if !self.referee().haunts(before, cell) {
                let nth = self.allowance(before.turn).steps[person] - before.steps_left[person] + 1;
                arrivals.note(person, cell, (before.turn, nth));
            }
        }
        let last = solution.as_ref().map_or(general.turn + 1, |solution| solution.par);
        self.record(&arrivals, last, solution.is_some(), recorder);
        Ok(solution)
    }

    /// Makes layers of the arrivals up to turn `last`, which has only its spread unless they meet in it.
    fn record(&self, arrivals: &Arrivals, last: u32, meets: bool, recorder: &mut Recorder) {
        let mut frontiers = self.from.cells.map(|cell| vec![cell]);
        for allowance in self.turns().take_while(|allowance| allowance.turn <= last) {
            let turn = allowance.turn;
            if self.haunting.spreads() {
                for person in Person::BOTH {
                    let cut_off = frontiers[person].extract_if(.., |&mut cell| self.haunting.haunts(cell, turn));
                    recorder.cells.extend(cut_off.map(|cell| (person, cell)));
                }
                recorder.close(turn, Phase::Spread);
            }
            if turn == last && !meets {
                break;
            }
            for person in Person::BOTH {
                let of = allowance.steps[person];
                for nth in 1..=of {
                    frontiers[person] = arrivals.reached_at(person, (turn, nth));
                    recorder.cells.extend(frontiers[person].iter().map(|&cell| (person, cell)));
                    recorder.close(turn, Phase::Step { person, nth, of });
                }
            }
        }
    }
}
