//! Seeded maps for the benchmarks.

use nightmaze::Level;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

pub const FAMILIES: [&str; 5] = ["open", "scatter", "rooms", "braid", "perfect"];

/// A square map with a solid border.
#[derive(Clone)]
pub struct Map {
    pub side: usize,
    pub cells: Vec<u8>,
    rng: Rng,
}

impl Map {
    pub fn new(family: &str, side: usize, seed: u64) -> Self {
        let mut map = Self { side, cells: vec![b'.'; side * side], rng: Rng::seed_from_u64(seed) };
        match family {
            "empty" => {}
            "open" => map.scatter(0.02),
            "scatter" => map.scatter(0.3),
            "rooms" => map.rooms(),
            "braid" => map.maze(0.25),
            "perfect" => map.maze(0.0),
            "islands" => map.islands(),
            "snake" => map.snake(),
            _ => panic!("no family {family}"),
        }
        for along in 0..side {
            for edge in [along, along * side, along * side + side - 1, side * (side - 1) + along] {
                map.cells[edge] = b'#';
            }
        }
        map
    }

    fn scatter(&mut self, share: f64) {
        self.cells.iter_mut().filter(|_| self.rng.random_bool(share)).for_each(|cell| *cell = b'#');
    }

    /// Rooms of 15×15, with a doorway in four of every five walls.
    fn rooms(&mut self) {
        for (row, col) in (0..self.side)
            .step_by(16)
            .flat_map(|row| (0..self.side).step_by(16).map(move |col| (row, col)))
            .collect::<Vec<_>>()
        {
            for (stride, room) in [(1, self.side - col), (self.side, self.side - row)] {
                let doorway = if self.rng.random_bool(0.8) { self.rng.random_range(1..16) } else { 16 };
                for along in (0..room.min(16)).filter(|&along| along != doorway) {
                    self.cells[row * self.side + col + along * stride] = b'#';
                }
            }
        }
    }

    /// A depth-first maze, with a share of its remaining walls opened.
    fn maze(&mut self, loops: f64) {
        let side = self.side;
        let is_inside = |at: usize| (1..side - 1).contains(&(at / side)) && (1..side - 1).contains(&(at % side));
        self.cells.fill(b'#');
        let mut trail = vec![side + 1];
        while let Some(&at) = trail.last() {
            self.cells[at] = b'.';
            let around = [at + 2, at - 2, at + 2 * side, at.wrapping_sub(2 * side)];
            let fresh: Vec<_> = around
                .into_iter()
                .filter(|&next| is_inside(next) && next % side % 2 == 1 && self.cells[next] == b'#')
                .collect();
            if fresh.is_empty() {
                trail.pop();
            } else {
                let next = fresh[self.rng.random_range(0..fresh.len())];
                self.cells[at.midpoint(next)] = b'.';
                trail.push(next);
            }
        }
        for at in (0..side * side).filter(|at| (at / side + at % side) % 2 == 1 && self.rng.random_bool(loops)) {
            self.cells[at] = b'.';
        }
    }

    /// Like a strategy game's map: open ground, round islands and long straight walls.
    fn islands(&mut self) {
        let side = self.side;
        for shape in 0..60 {
            let (row, col, reach) = (
                self.rng.random_range(0..side),
                self.rng.random_range(0..side),
                self.rng.random_range(side / 80..side / 16),
            );
            let (rows, cols) = [(reach, reach), (2, reach * 3), (reach, reach), (reach * 3, 2)][shape % 4];
            for y in row.saturating_sub(rows)..(row + rows).min(side) {
                for x in col.saturating_sub(cols)..(col + cols).min(side) {
                    if rows != cols || y.abs_diff(row).pow(2) + x.abs_diff(col).pow(2) < reach * reach {
                        self.cells[y * side + x] = b'#';
                    }
                }
            }
        }
    }

    fn snake(&mut self) {
        for row in (2..self.side).step_by(2) {
            self.cells[row * self.side..][..self.side].fill(b'#');
            self.cells[row * self.side + if row % 4 == 0 { 1 } else { self.side - 2 }] = b'.';
        }
    }

    /// Puts the letter on the first floor cell from these fractions of the height and the width.
    pub fn with(mut self, letter: u8, row: f64, col: f64) -> Self {
        let [row, col] = [row, col].map(|share| (share * self.side as f64) as usize);
        let at = (row * self.side + col..).find(|&at| self.cells[at] == b'.').expect("there is floor");
        self.cells[at] = letter;
        self
    }

    /// Two ghosts in one corner, and the people at random far from it.
    pub fn for_meeting(mut self) -> Self {
        let [a, b, c, d] = [0.1..0.6, 0.5..0.9, 0.7..0.9, 0.3..0.9].map(|range| self.rng.random_range(range));
        self.with(b'Z', 0.03, 0.08).with(b'Z', 0.08, 0.03).with(b'M', a, b).with(b'G', c, d)
    }

    /// Two ghosts and the people, each anywhere.
    pub fn for_any_meeting(mut self) -> Self {
        for letter in *b"ZZMG" {
            let [row, col] = [(); 2].map(|()| self.rng.random_range(0.0..0.99));
            self = self.with(letter, row, col);
        }
        self
    }

    pub fn find(&self, letter: u8) -> usize {
        self.cells.iter().position(|&cell| cell == letter).expect("the letter is on the map")
    }

    pub fn rows(&self) -> impl Iterator<Item = &str> {
        self.cells.chunks(self.side).map(|row| str::from_utf8(row).expect("maps are ASCII"))
    }

    pub fn level(&self) -> Level {
        self.rows().collect::<Vec<_>>().join("\n").parse().expect("the map is a level")
    }
}
