//! The pairs of the layer being built, and those that earlier turns have started from.
//!
//! Time only helps the ghosts. So a pair is *outdone* by one on the same cells that came no later, and whose
//! sleepers each haunt no more.

use crate::level::blocks::Patch;
use crate::level::{Board, Cell, Person};
use crate::rules::Radii;

/// G on one cell, with M on any of some cells of one block.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    /// G's cell, numbered in reading order.
    pub g: u16,
    /// What a ban has to know of the steps before.
    pub memory: u8,
    pub block: u32,
    pub bits: u64,
}

impl Pair {
    pub fn of(board: &Board, cells: [Cell; 2]) -> Self {
        let Patch { block, bits } = board.grid().patch(cells[Person::M]);
        Self { g: board.size().index(cells[Person::G]) as u16, memory: 0, block, bits }
    }

    /// M's cells.
    pub fn patch(self) -> Patch {
        Patch { block: self.block, bits: self.bits }
    }
}

/// For one memory and one cell of G, the cells of M in one block.
#[derive(Clone, Copy, Default)]
struct Word {
    /// Those that outdo whatever comes later.
    best: u64,
    /// Those of the layer being built.
    next: u64,
}

/// Some cells of a word on which a turn has started with these radii.
struct Kept {
    radii: Radii,
    bits: u64,
    /// The number of the one before it in that word.
    earlier: u32,
}

pub struct Table {
    cells: usize,
    blocks: usize,
    /// For each memory and each cell of G, where its words begin, or 0 until a pair has had it.
    rows: Vec<u32>,
    words: Vec<Word>,
    /// The words of the layer being built. Their bits are in `words`.
    pending: Vec<Pair>,
    /// Numbered from 1.
    kept: Vec<Kept>,
    /// For each word, the number of its latest, or 0. It may end before the words do.
    latest: Vec<u32>,
    /// How many words have been collected.
    pub work: u64,
}

impl Table {
    pub fn new(board: &Board, memories: usize) -> Self {
        let (cells, blocks) = (board.size().area(), board.grid().count());
        Self {
            cells,
            blocks,
            rows: vec![0; memories * cells],
            words: vec![Word::default()],

            pending: Vec::new(),
            kept: Vec::new(),
            latest: Vec::new(),
            work: 0,
        }
    }

    /// Makes room for the pair's word, and says where it is. The blocks of one memory and one cell of G follow each other.
    #[inline]
    pub fn place(&mut self, pair: Pair) -> usize {
        let row = &mut self.rows[usize::from(pair.memory) * self.cells + usize::from(pair.g)];
        if *row == 0 {
            *row = self.words.len() as u32;
            self.words.resize(self.words.len() + self.blocks, Word::default());
        }
        *row as usize + pair.block as usize
    }

    /// Adds pairs to the layer being built.
    #[inline]
    pub fn offer(&mut self, pair: Pair) {
        let place = self.place(pair);
        self.offer_at(place, pair);
    }

    /// The same, where the pair's place is known.
    #[inline(always)]
    pub fn offer_at(&mut self, place: usize, pair: Pair) {
        let word = &mut self.words[place];
        let fresh = pair.bits & !word.best;
        if (word.next == 0) & (fresh != 0) {
            self.pending.push(pair);
        }
        word.next |= fresh;
    }

    /// Ends the layer being built, and puts it in `layer`.
    pub fn collect(&mut self, layer: &mut Vec<Pair>) {
        layer.clear();
        let mut pending = std::mem::take(&mut self.pending);
        layer.extend(pending.drain(..).map(|pair| {
            let place = self.place(pair);
            Pair { bits: std::mem::take(&mut self.words[place].next), ..pair }
        }));
        self.pending = pending;

        self.work += layer.len() as u64;
    }

    /// From now on these pairs are never offered.
    pub fn keep_as_best(&mut self, pairs: &[Pair]) {
        for &pair in pairs {
            let place = self.place(pair);
            self.words[place].best |= pair.bits;
        }
    }

    /// Notes that a turn starts on these pairs, which have been offered, with these radii.
    pub fn keep(&mut self, pairs: &[Pair], radii: Radii) {
        self.latest.resize(self.words.len(), 0);
        for &pair in pairs {
            let place = self.place(pair);
            let earlier = self.latest[place];
            match earlier.checked_sub(1).map(|index| &mut self.kept[index as usize]) {
                Some(kept) if kept.radii == radii => kept.bits |= pair.bits,
                _ => {
                    self.kept.push(Kept { radii, bits: pair.bits, earlier });
                    self.latest[place] = self.kept.len() as u32;
                }
            }
        }
    }

    /// Drops the pairs that, with these radii, are outdone by one that has been kept.
    pub fn drop_outdone(&mut self, pairs: &mut Vec<Pair>, radii: Radii) {
        if self.kept.is_empty() {
            return;
        }
        self.latest.resize(self.words.len(), 0);
        pairs.retain_mut(|pair| {
            let place = self.place(*pair);
            let mut number = self.latest[place];
            while number != 0 && pair.bits != 0 {
                let kept = &self.kept[number as usize - 1];
                if kept.radii.iter().zip(radii).all(|(&old, new)| old <= new) {
                    pair.bits &= !kept.bits;
                }
                number = kept.earlier;
            }
            pair.bits != 0
        });
    }
}
