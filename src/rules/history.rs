//! The record of a game, with a cursor that undo, redo and seek move.

use super::{Move, Moves, Position, Referee};

/// Positions in the order they arose. A restart is an entry like a move, so it can be undone.
#[derive(Clone, Debug)]
pub struct History {
    entries: Vec<Entry>,
    cursor: usize,
    /// The indices of the entries with no move, in order.
    starts: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    /// The move that led here. The start and each restart have none.
    made: Option<Move>,
    position: Position,
}

impl History {
    pub fn new(start: Position) -> Self {
        Self { entries: vec![Entry { made: None, position: start }], cursor: 0, starts: vec![0] }
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// The cursor's last possible value.
    pub fn end(&self) -> usize {
        self.entries.len() - 1
    }

    pub fn position(&self) -> Position {
        self.at(self.cursor)
    }

    pub fn at(&self, index: usize) -> Position {
        self.entries[index].position
    }

    /// The move that redo would make.
    pub fn next_move(&self) -> Option<Move> {
        self.entries.get(self.cursor + 1)?.made
    }

    /// Records a move. One that differs from what was undone drops what could be redone.
    pub fn record(&mut self, made: Move, position: Position) {
        self.push(Entry { made: Some(made), position });
    }

    /// Records moves for as long as they are legal.
    pub fn play(&mut self, referee: &Referee, moves: &Moves) {
        for &next in &moves.0 {
            let Ok(position) = referee.play(self.position(), next) else { break };
            self.record(next, position);
        }
    }

    /// Goes back to the start, unless the game is there already.
    pub fn restart(&mut self) {
        if self.cursor != self.start() {
            self.push(Entry { made: None, position: self.at(0) });
        }
    }

    fn push(&mut self, entry: Entry) {
        self.cursor += 1;
        if self.entries.get(self.cursor) != Some(&entry) {
            self.entries.truncate(self.cursor);
            self.starts.retain(|&start| start < self.cursor);
            if entry.made.is_none() {
                self.starts.push(self.cursor);
            }
            self.entries.push(entry);
        }
    }

    pub fn seek(&mut self, index: usize) {
        self.cursor = index.min(self.end());
    }

    /// Where the present attempt began.
    pub fn start(&self) -> usize {
        self.starts[self.starts.partition_point(|&start| start <= self.cursor) - 1]
    }

    /// The start of this turn or, from there, of the one before.
    pub fn turn_back(&self) -> usize {
        let last = self.cursor.saturating_sub(1);
        let same_turn =
            |index: usize| self.entries[index].made.is_some() && self.at(index - 1).turn == self.at(index).turn;
        if self.cursor == self.start() { last } else { (0..=last).rfind(|&index| !same_turn(index)).unwrap_or(0) }
    }

    /// The start of the next turn, or the end.
    pub fn turn_on(&self) -> usize {
        (self.cursor..self.end()).find(|&index| self.at(index).turn != self.position().turn).unwrap_or(self.end())
    }

    /// The moves of the present attempt, up to the cursor.
    pub fn moves(&self) -> Moves {
        Moves(self.entries[self.start()..=self.cursor].iter().filter_map(|entry| entry.made).collect())
    }
}
