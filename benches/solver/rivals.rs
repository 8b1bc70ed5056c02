//! Other ways to find par, to compare with.

use std::collections::VecDeque;

use crate::maps::Map;

pub struct Maze {
    side: u32,
    walls: Vec<u8>,
    from: u32,
    to: u32,
}

impl Maze {
    pub fn new(map: &Map) -> Self {
        let walls = map.cells.iter().map(|&cell| u8::from(cell == b'#')).collect();
        Self { side: map.side as u32, walls, from: map.find(b'A') as u32, to: map.find(b'B') as u32 }
    }

    fn exits(&self, at: u32) -> impl Iterator<Item = u32> + use<'_> {
        [at - 1, at + 1, at - self.side, at + self.side].into_iter().filter(|&next| self.walls[next as usize] == 0)
    }

    pub fn pathfinding_bfs(&self) -> Option<u32> {
        pathfinding::prelude::bfs(&self.from, |&at| self.exits(at), |&at| at == self.to)
            .map(|route| route.len() as u32 - 1)
    }

    pub fn pathfinding_astar(&self) -> Option<u32> {
        let (row, col) = (self.to / self.side, self.to % self.side);
        let estimate = |&at: &u32| (at / self.side).abs_diff(row) + (at % self.side).abs_diff(col);
        pathfinding::prelude::astar(
            &self.from,
            |&at| self.exits(at).map(|next| (next, 1)),
            estimate,
            |&at| at == self.to,
        )
        .map(|(_, length)| length)
    }

    /// A queue over one flat array, with no bounds of its own to test and no distances stored.
    /// Without branches it is faster on irregular mazes, and with them on regular ones.
    pub fn queue<const BRANCHES: bool>(&self) -> Option<u32> {
        let (mut closed, mut queue) = (self.walls.clone(), vec![0; self.walls.len() + 1]);
        (closed[self.from as usize], queue[0]) = (1, self.from);
        let (mut head, mut tail, mut length) = (0, 1, 0);
        while head < tail {
            length += 1;
            let layer = std::mem::replace(&mut head, tail)..tail;
            for index in layer {
                let at = queue[index];
                for next in [at - 1, at + 1, at - self.side, at + self.side] {
                    if !BRANCHES || closed[next as usize] == 0 {
                        queue[tail] = next;
                        tail += usize::from(std::mem::replace(&mut closed[next as usize], 1) == 0);
                    }
                }
            }
            if closed[self.to as usize] == 1 {
                return Some(length);
            }
        }
        None
    }
}

/// Par for M and G among ghosts, by the textbook's method: a queue for each, and the ghosts as a formula.
pub struct Meeting {
    side: usize,
    cells: Vec<u8>,
    starts: [usize; 2],
    ghosts: Vec<(usize, usize)>,
}

impl Meeting {
    pub fn new(map: &Map) -> Self {
        let ghosts = (0..map.cells.len()).filter(|&at| map.cells[at] == b'Z').map(|at| (at / map.side, at % map.side));
        Self {
            side: map.side,
            cells: map.cells.clone(),
            starts: [map.find(b'M'), map.find(b'G')],
            ghosts: ghosts.collect(),
        }
    }

    fn is_safe(&self, (row, col): (usize, usize), turn: usize) -> bool {
        self.ghosts.iter().all(|ghost| ghost.0.abs_diff(row) + ghost.1.abs_diff(col) > 2 * turn)
    }

    pub fn queues(&self) -> Option<u32> {
        // Each cell has a bit for each person who has reached it.
        let mut reached = vec![0_u8; self.cells.len()];
        let mut queues = [0, 1].map(|person| {
            let start = self.starts[person];
            reached[start] = 1 << person;
            VecDeque::from([(start / self.side, start % self.side)])
        });
        for turn in 1.. {
            queues.iter_mut().for_each(|queue| queue.retain(|&cell| self.is_safe(cell, turn)));
            for person in [0, 0, 0, 1] {
                for _ in 0..queues[person].len() {
                    let (row, col) = queues[person].pop_front()?;
                    for next in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)] {
                        let at = next.0 * self.side + next.1;
                        if self.cells[at] != b'#' && reached[at] & 1 << person == 0 && self.is_safe(next, turn) {
                            if reached[at] != 0 {
                                return Some(turn as u32);
                            }
                            reached[at] = 1 << person;
                            queues[person].push_back(next);
                        }
                    }
                }
            }
            if queues.iter().any(VecDeque::is_empty) {
                break;
            }
        }
        None
    }
}
