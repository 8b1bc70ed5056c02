//! A board as plain data, with all that is drawn on it.

mod layers;
mod sleepers;

use super::Lie;
use crate::level::{Cell, Direction, Draft, Kind, Level, Lock, Person, Scenery, Size};
use crate::rules::{Distances, Haunting, Position, Spread, Wakings};

/// The side of the squares of cells that are redrawn together.
pub const CHUNK: usize = 32;

/// A mark on a cell that someone can step to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    #[default]
    No,
    Safe,
    /// Next turn's spread takes it.
    Fatal,
}

/// What a search knows of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visit {
    #[default]
    No,
    Frontier,
    Visited,
    CutOff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// Where someone has been.
    Trail,
    /// Where someone could go.
    Guide,
}

/// How far a lock's doors have swung, in steps from shut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Openness(pub(super) u8);

impl Openness {
    pub(super) const OPEN: Self = Self(5);

    /// The nearest to a share of the way, from 0 to 1.
    pub fn at(share: f32) -> Self {
        Self((share.clamp(0.0, 1.0) * f32::from(Self::OPEN.0)).round() as u8)
    }

    pub(super) fn share(self) -> f32 {
        f32::from(self.0) / f32::from(Self::OPEN.0)
    }
}

/// What one cell shows. Each pair is for M and for G.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    pub kind: Kind,
    pub haunted: bool,
    /// For each kind of stroke, a bit for each direction that it leaves in.
    trails: [u8; 2],
    guides: [u8; 2],
    pub reach: [Reach; 2],
    pub visits: [Visit; 2],
    /// The search's distance to it.
    pub depth: u16,
}

impl Square {
    fn ways(&mut self, stroke: Stroke, person: Person) -> &mut u8 {
        match stroke {
            Stroke::Trail => &mut self.trails[person],
            Stroke::Guide => &mut self.guides[person],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    size: Size,
    scenery: Scenery,
    lie: Lie,
    squares: Vec<Square>,
    /// Each cell's distance from the nearest starting ghost.
    distances: Vec<u16>,

    /// The starting ghosts, if they are few enough to be marked from afar.
    pub landmarks: Vec<Cell>,
    /// Each chunk's least and greatest such distance.
    ranges: Vec<(u16, u16)>,
    /// For each chunk, whether it has to be drawn again.
    changed: Vec<bool>,
    spread: Spread,
    /// How far the haunting is drawn.
    radius: u32,
    /// How far it is forecast.
    forecast: u32,

    /// The radius that [`Self::haunt`] last filled.
    filled: Option<u32>,
    openness: [Openness; 3],
    lit: Option<Lock>,
    turn_numbers: bool,
    sleepers: sleepers::Sleepers,
}

impl Scene {
    pub fn new(map: &Draft, scenery: Scenery) -> Self {
        let size = map.size();
        let mut scene = Self { size, scenery, squares: vec![Square::default(); size.area()], ..Self::default() };
        scene.changed = vec![true; scene.chunks().area()];
        scene.repaint(map);
        scene
    }

    pub fn of(level: &Level, scenery: Scenery) -> Self {
        Self::new(&Draft::from(level), scenery)
    }

    pub fn scenery(&self) -> Scenery {
        self.scenery
    }

    pub fn set_scenery(&mut self, scenery: Scenery) {
        if self.scenery != scenery {
            self.scenery = scenery;
            self.touch_all();
        }
    }

    /// Walls and strokes are drawn upright however the board lies.
    pub fn set_lie(&mut self, lie: Lie) {
        if self.lie != lie {
            self.lie = lie;
            self.touch_all();
        }
    }

    /// Follows an edit that has kept the size.
    pub fn repaint(&mut self, map: &Draft) {
        let is_new = self.distances.is_empty();
        let mut ghosts_moved = is_new;
        for (row, letters) in map.rows().enumerate() {
            for (col, letter) in letters.bytes().enumerate() {
                let kind = Kind::from_letter(letter).expect("a draft holds only known letters");
                let square = &mut self.squares[row * self.size.width + col];
                if square.kind != kind {
                    ghosts_moved |= square.kind == Kind::Ghost || kind == Kind::Ghost;
                    square.kind = kind;
                    if !is_new {
                        // Walls join their neighbours, which may be in other chunks.
                        self.touch_around(Cell::new(row, col), 1);
                    }
                }
            }
        }
        self.place_sleepers(map);
        let spread = Spread { cells_a_turn: map.nearest_rules().ghost_spread, since: 0 };
        if ghosts_moved || spread != self.spread {
            self.measure(&map.find(Kind::Ghost).collect::<Vec<_>>(), spread);
        }
    }

    /// Forecasts from these ghosts, in place of the map's.
    pub fn follow(&mut self, haunting: &Haunting) {
        self.measure(&haunting.distances.ghosts().iter().collect::<Vec<_>>(), haunting.spread);
    }

    fn measure(&mut self, ghosts: &[Cell], spread: Spread) {
        self.spread = spread;
        self.distances = Distances::field(self.size, ghosts);

        self.landmarks = if ghosts.len() <= 12 { ghosts.to_vec() } else { Vec::new() };
        let chunks = self.chunks();
        self.ranges = vec![(u16::MAX, 0); chunks.area()];
        for (row, distances) in self.distances.chunks(self.size.width).enumerate() {
            for (range, part) in self.ranges[row / CHUNK * chunks.width..].iter_mut().zip(distances.chunks(CHUNK)) {
                *range = part.iter().fold(*range, |(least, most), &far| (least.min(far), most.max(far)));
            }
        }
        if self.filled.take().is_some() {
            for square in &mut self.squares {
                square.haunted = false;
            }
        }
        self.changed.fill(true);
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn chunks(&self) -> Size {
        Size::new(self.size.width.div_ceil(CHUNK), self.size.height.div_ceil(CHUNK))
    }

    /// A chunk's top left cell, and its size.
    pub fn chunk(&self, chunk: Cell) -> (Cell, Size) {
        let (row, col) = (usize::from(chunk.row) * CHUNK, usize::from(chunk.col) * CHUNK);
        (Cell::new(row, col), Size::new(CHUNK.min(self.size.width - col), CHUNK.min(self.size.height - row)))
    }

    /// Whether the chunk looks different since this was last asked.
    pub fn take_change(&mut self, chunk: Cell) -> bool {
        let index = self.chunks().index(chunk);
        std::mem::take(&mut self.changed[index])
    }

    pub fn touch_all(&mut self) {
        self.changed.fill(true);
    }

    /// Has the cells within `reach` of this one drawn again. That is less than half a chunk.
    pub fn touch_around(&mut self, cell: Cell, reach: usize) {
        let ends =
            |at: u16, length: usize| [usize::from(at).saturating_sub(reach), (usize::from(at) + reach).min(length - 1)];
        for row in ends(cell.row, self.size.height) {
            for col in ends(cell.col, self.size.width) {
                self.touch(Cell::new(row, col));
            }
        }
    }

    fn touch(&mut self, cell: Cell) {
        let index = self.chunks().index(Cell { row: cell.row / CHUNK as u16, col: cell.col / CHUNK as u16 });
        self.changed[index] = true;
    }

    pub fn square(&self, cell: Cell) -> &Square {
        &self.squares[self.size.index(cell)]
    }

    pub fn edit(&mut self, cell: Cell) -> &mut Square {
        self.touch(cell);
        &mut self.squares[self.size.index(cell)]
    }

    pub fn distance(&self, cell: Cell) -> u32 {
        self.distances[self.size.index(cell)].into()
    }

    /// The chunks that have a cell at a distance from `near` to `far`.
    fn chunks_between(&self, near: u32, far: u32) -> Vec<Cell> {
        let overlaps = |chunk: &Cell| {
            let (least, most) = self.ranges[self.chunks().index(*chunk)];
            u32::from(least) <= far && u32::from(most) >= near
        };
        self.chunks().cells().filter(overlaps).collect()
    }

    /// Draws haunted cells as far as `radius`, and marks the rest as far as `forecast`.
    pub fn show_radii(&mut self, radius: u32, forecast: u32) {
        if (radius, forecast) == (self.radius, self.forecast) {
            return;
        }
        for chunk in self.chunks_between(radius.min(self.radius), forecast.max(self.forecast)) {
            self.touch(self.chunk(chunk).0);
        }
        self.radius = radius;
        self.forecast = forecast;
    }

    /// Shows a turn's ghosts and forecast, where there is no game whose entities say what is haunted.
    pub fn haunt(&mut self, turn: u32, woken: Wakings) {
        let radius = self.spread.radius(turn);
        if self.filled != Some(radius) {
            let old = self.filled.replace(radius).unwrap_or(0);
            for chunk in self.chunks_between(old.min(radius), old.max(radius)) {
                let (corner, size) = self.chunk(chunk);
                for cell in size.cells_from(corner) {
                    self.edit(cell).haunted = self.distance(cell) <= radius;
                }
            }
        }
        self.show_radii(radius, self.spread.radius(turn.saturating_add(1)));
        self.haunt_by_sleepers(turn, woken);
    }

    /// Sets how far each lock's doors are open, and which lock is lit.
    pub fn show_locks(&mut self, openness: [Openness; 3], lit: Option<Lock>) {
        if (openness, lit) != (self.openness, self.lit) {
            self.openness = openness;
            self.lit = lit;
            self.touch_all();
        }
    }

    /// Writes on each open cell the turn when it will be haunted.
    pub fn show_turn_numbers(&mut self, shown: bool) {
        if self.turn_numbers != shown {
            self.turn_numbers = shown;
            self.touch_all();
        }
    }

    /// Draws the steps between successive positions.
    pub fn draw_steps(&mut self, stroke: Stroke, positions: impl Iterator<Item = Position>) {
        self.for_steps(stroke, positions, |ways, way| *ways |= way);
    }

    pub fn erase_steps(&mut self, stroke: Stroke, positions: impl Iterator<Item = Position>) {
        self.for_steps(stroke, positions, |ways, way| *ways &= !way);
    }

    /// Gives `change` the ways of each cell that a step leaves or enters, with the bit of that step.
    fn for_steps(&mut self, stroke: Stroke, mut positions: impl Iterator<Item = Position>, change: fn(&mut u8, u8)) {
        let Some(mut before) = positions.next() else { return };
        let bit = |way: Direction| 1 << way as u8;
        for after in positions {
            for person in Person::BOTH {
                let (from, to) = (before.cells[person], after.cells[person]);
                if let Some(way) = from.direction_to(to) {
                    change(self.edit(from).ways(stroke, person), bit(way));
                    change(self.edit(to).ways(stroke, person), bit(way.opposite()));
                }
            }
            before = after;
        }
    }
}
