//! A deliberately naive solver that shares no logic with the real one.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::level::{Cell, Draft, Kind, Level};
use crate::rules::Position;

/// The haunted cells on a turn, found by flooding cell by cell.
pub fn flood(level: &Level, turn: u32) -> HashSet<Cell> {
    let mut haunted: HashSet<Cell> = level.board.ghosts().iter().collect();
    for _ in 0..turn {
        spread(level, &mut haunted);
    }
    haunted
}

fn spread(level: &Level, haunted: &mut HashSet<Cell>) {
    for _ in 0..level.rules.ghost_spread {
        let next: Vec<_> = haunted.iter().flat_map(|&cell| level.size().neighbours(cell)).collect();
        haunted.extend(next);
    }
}

/// The earliest meeting.
#[derive(Debug, PartialEq, Eq)]
pub struct Answer {
    pub par: u32,
    pub fewest_steps: usize,
    pub cells: Vec<Cell>,
}

/// Tries every pair of cells with every number of steps left, turn by turn.
pub fn every_pair(level: &Level, from: Position) -> Option<Answer> {
    let map = Draft::from(level);
    let mut haunted = flood(level, from.turn);
    let mut pairs = HashMap::from([(from.cells, 0)]);
    for turn in from.turn.. {
        pairs.retain(|cells, _| !cells.iter().any(|cell| haunted.contains(cell)));
        let allowed = if turn == from.turn { from.steps_left } else { level.rules.steps };
        let mut states: HashMap<_, usize> = pairs.iter().map(|(&cells, &steps)| ((cells, allowed), steps)).collect();
        let mut queue: VecDeque<_> = states.keys().copied().collect();
        while let Some((cells, left)) = queue.pop_front() {
            for who in (0..2).filter(|&who| left[who] > 0 && cells[0] != cells[1]) {
                for next in level.size().neighbours(cells[who]) {
                    let is_open = match map.get(next) {
                        Kind::Wall => false,
                        Kind::Door(lock) => cells.iter().any(|&cell| map.get(cell) == Kind::Plate(lock)),
                        _ => true,
                    };
                    let (mut moved, mut spent, steps) = (cells, left, states[&(cells, left)] + 1);
                    (moved[who], spent[who]) = (next, left[who] - 1);
                    if is_open
                        && !haunted.contains(&next)
                        && states.get(&(moved, spent)).is_none_or(|&known| steps < known)
                    {
                        states.insert((moved, spent), steps);
                        queue.push_back((moved, spent));
                    }
                }
            }
        }
        let before = pairs.len();
        for ((cells, _), steps) in states {
            pairs.entry(cells).and_modify(|known| *known = steps.min(*known)).or_insert(steps);
        }
        let met = pairs.iter().filter(|(cells, _)| cells[0] == cells[1]);
        if let Some(&fewest_steps) = met.clone().map(|(_, steps)| steps).min() {
            let mut cells: Vec<_> = met.map(|(cells, _)| cells[0]).collect();
            cells.sort();
            return Some(Answer { par: turn, fewest_steps, cells });
        }
        if pairs.len() == before && turn > from.turn {
            break;
        }
        spread(level, &mut haunted);
    }
    None
}

/// For boards too large for pairs, and without doors: every cell each person can be on, turn by turn.
/// It gives par and the last turn on which the two sets overlap, if the ghosts ever end that.
pub fn every_cell(level: &Level) -> Option<(u32, Option<u32>)> {
    let (map, size) = (Draft::from(level), level.size());
    let grow = |cells: &[bool], may: &dyn Fn(Cell) -> bool| -> Vec<bool> {
        size.cells()
            .map(|cell| {
                may(cell) && (cells[size.index(cell)] || size.neighbours(cell).any(|next| cells[size.index(next)]))
            })
            .collect()
    };
    let mut haunted: Vec<_> = size.cells().map(|cell| map.get(cell) == Kind::Ghost).collect();
    let mut can_be: [Vec<_>; 2] = level.starts.map(|start| size.cells().map(|cell| cell == start).collect());
    let mut found = None;
    for turn in 1.. {
        for _ in 0..level.rules.ghost_spread {
            haunted = grow(&haunted, &|_| true);
        }
        let before = can_be.clone();
        for (cells, steps) in can_be.iter_mut().zip(level.rules.steps) {
            cells.iter_mut().zip(&haunted).for_each(|(cell, haunted)| *cell &= !haunted);
            for _ in 0..steps {
                *cells = grow(cells, &|cell| map.get(cell) != Kind::Wall && !haunted[size.index(cell)]);
            }
        }
        let overlap = can_be[0].iter().zip(&can_be[1]).any(|(m, g)| *m && *g);
        if overlap && !ghosts_spread(level) {
            return Some((turn, None));
        } else if overlap {
            found = Some((found.map_or(turn, |(par, _)| par), Some(turn)));
        } else if can_be == before {
            break;
        }
    }
    found
}

/// Whether time changes the board.
pub fn ghosts_spread(level: &Level) -> bool {
    level.rules.ghost_spread > 0 && !level.board.ghosts().is_empty()
}
