//! Other ways to find the length of a shortest route, to compare with.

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
