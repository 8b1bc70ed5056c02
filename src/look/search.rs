//! Draws a recorded search on a scene, at any of its layers, and says in words what is shown.

use super::scene::Visit;
use super::{Scene, Stroke};
use crate::level::{Kind, Level, Person, Style};
use crate::rules::Position;
use crate::solver::{Ending, Phase, Trace};

/// How many cells of one person are in each state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub frontier: usize,
    pub visited: usize,
    pub cut_off: usize,
}

/// A trace, shown up to some stage: 0 is the start, each layer is one more, and the last is the ending.
pub struct SearchLook {
    pub trace: Trace,
    start: Position,
    /// Whether the two are searched together, so that there are no frontiers to touch.
    is_paired: bool,
    style: Style,
    stage: usize,
    pub counts: [Counts; 2],
    /// The layer that holds each person's frontier, unless that is still their starting cell.
    frontiers: [Option<usize>; 2],
    depths: [u16; 2],
}

impl SearchLook {
    pub fn new(level: &Level, trace: Trace, scene: &mut Scene) -> Self {
        let start = Position::start(level);
        let mut look = Self {
            trace,
            start,
            is_paired: level.board.ties_people(),
            style: level.style,
            stage: 0,
            counts: Default::default(),
            frontiers: [None; 2],
            depths: [0; 2],
        };
        look.rewind(scene);
        look
    }

    pub fn stage(&self) -> usize {
        self.stage
    }

    pub fn last_stage(&self) -> usize {
        self.trace.layers.len() + 1
    }

    /// The ending, once it is shown.
    pub fn ending(&self) -> Option<&Ending> {
        (self.stage == self.last_stage()).then_some(&self.trace.ending)
    }

    /// The turn at a stage, which is 0 at the start.
    pub fn turn_at(&self, stage: usize) -> u32 {
        self.trace.layers[..stage.min(self.trace.layers.len())].last().map_or(0, |layer| layer.turn)
    }

    pub fn seek(&mut self, stage: usize, scene: &mut Scene) {
        let stage = stage.min(self.last_stage());
        if stage < self.stage {
            self.rewind(scene);
        }
        for layer in self.stage..stage.min(self.trace.layers.len()) {
            self.apply(layer, scene);
        }
        self.stage = stage;
        if let Some(Ending::Met(solution)) = self.ending() {
            scene.draw_steps(Stroke::Trail, solution.moves.footprints(self.start));
        }
        scene.haunt(self.turn_at(stage), self.start.woken);
    }

    fn rewind(&mut self, scene: &mut Scene) {
        if let Some(Ending::Met(solution)) = self.ending() {
            scene.erase_steps(Stroke::Trail, solution.moves.footprints(self.start));
        }

        for &(_, cell) in self.trace.layers.iter().take(self.stage).flat_map(|layer| self.trace.cells(layer)) {
            let square = scene.edit(cell);
            square.visits = [Visit::No; 2];
            square.depth = 0;
        }
        for person in Person::BOTH {
            scene.edit(self.start.cells[person]).visits[person] = Visit::Frontier;
        }
        self.stage = 0;
        self.frontiers = [None; 2];
        self.depths = [0; 2];
        self.counts = [Counts { frontier: 1, ..Counts::default() }; 2];
        scene.haunt(0, self.start.woken);
    }

    fn apply(&mut self, index: usize, scene: &mut Scene) {
        let layer = &self.trace.layers[index];
        let cells = self.trace.cells(layer);
        let Phase::Step { person, .. } = layer.phase else {
            for &(person, cell) in cells {
                scene.edit(cell).visits[person] = Visit::CutOff;
                self.counts[person].frontier -= 1;
                self.counts[person].cut_off += 1;
            }
            return;
        };
        let start = [(person, self.start.cells[person])];
        let old_frontier = match self.frontiers[person].replace(index) {
            Some(old) => self.trace.cells(&self.trace.layers[old]),
            None => &start,
        };
        for &(_, cell) in old_frontier {
            let visit = &mut scene.edit(cell).visits[person];
            if *visit == Visit::Frontier {
                *visit = Visit::Visited;
            }
        }
        self.depths[person] = self.depths[person].saturating_add(1);
        for &(_, cell) in cells {
            let square = scene.edit(cell);
            square.visits[person] = Visit::Frontier;
            if square.visits[person.other()] == Visit::No {
                square.depth = self.depths[person];
            }
        }
        let counts = &mut self.counts[person];
        counts.visited += counts.frontier;
        counts.frontier = cells.len();
    }

    pub fn caption(&self) -> String {
        match (self.ending(), self.stage.checked_sub(1).and_then(|layer| self.trace.layers.get(layer))) {
            (Some(Ending::Met(solution)), _) if self.is_paired => {
                format!("Both can stand on {}: par {}", solution.meeting, solution.par)
            }
            (Some(Ending::Met(solution)), _) => {
                format!("The frontiers touch at {}: par {}", solution.meeting, solution.par)
            }
            (Some(Ending::Apart(obstacle)), _) => format!("No solution: {obstacle}"),
            (None, None) => "The search starts from both people".into(),
            (None, Some(layer)) => match layer.phase {
                Phase::Spread => format!("Turn {}: ghosts spread", layer.turn),
                Phase::Step { person, nth, of } => {
                    format!("Turn {}: {} {nth} of {of}", layer.turn, Kind::Start(person, self.style))
                }
            },
        }
    }
}
