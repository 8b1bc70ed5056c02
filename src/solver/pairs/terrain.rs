//! The board as the pair search needs it: by blocks for M, and by cells for G.

use crate::level::blocks::Patch;
use crate::level::limits::SLEEPERS;
use crate::level::{Cell, Direction, Kind, Lock, Person};
use crate::rules::{Idea, Wakings};
use crate::solver::Search;

/// What M finds in one block.
#[derive(Clone, Copy, Default)]
pub struct Ground {
    /// Open and not haunted.
    pub safe: u64,
    /// Those of them onto which a step is not banned.
    pub allowed: u64,
    /// The creaky boards that would wake a sleeper.
    pub waking: u64,
    pub shut: u64,
    pub doors: [u64; 3],
    pub plates: [u64; 3],
    /// Each sleeper's creaky boards.
    creaks: [u64; SLEEPERS],
    /// The cells with one neighbour that is not a wall. They are marked only under a ban on waiting.
    pub dead_ends: u64,
    /// For each direction, the cells from which a step that way is a detour. They are marked only under its ban.
    pub detours: [u64; 4],
}

/// What G finds on one cell.
#[derive(Clone, Copy, Default)]
pub struct Stand {
    pub patch: Patch,
    pub plate: Option<Lock>,
    pub door: Option<Lock>,
    /// The open cell next to it in each direction.
    pub exits: [Option<u16>; 4],
}

pub struct Terrain {
    ground: Vec<Ground>,
    stands: Vec<Stand>,
    ban: Option<Idea>,
    /// The wakings and the turn that the ground is haunted for.
    haunted_for: Option<(Wakings, u32)>,
}

impl Terrain {
    pub fn new(search: &Search, ban: Option<Idea>) -> Self {
        let board = &search.level.board;
        let (size, grid) = (board.size(), board.grid());
        let stand = |cell: Cell| {
            let exit =
                |way| Some(cell.toward(way)).filter(|&next| board.is_open(next)).map(|next| size.index(next) as u16);
            Stand { patch: grid.patch(cell), exits: Direction::ALL.map(exit), ..Stand::default() }
        };
        let mut stands = Vec::with_capacity(size.area());
        stands.extend(size.cells().map(|cell| if board.is_open(cell) { stand(cell) } else { Stand::default() }));
        let mut terrain = Self { ground: vec![Ground::default(); grid.count()], stands, ban, haunted_for: None };
        terrain.mark_fixtures(search);
        match ban {
            Some(Idea::Detour(person)) => terrain.mark_detours(search, person),
            Some(Idea::Waits(_)) => terrain.mark_dead_ends(),
            _ => {}
        }
        terrain
    }

    fn mark_fixtures(&mut self, search: &Search) {
        let board = &search.level.board;
        for &(cell, kind) in board.fixtures() {
            let stand = &mut self.stands[board.size().index(cell)];
            let (ground, bit) = (&mut self.ground[stand.patch.block as usize], stand.patch.bits);
            match kind {
                Kind::Door(lock) => {
                    stand.door = Some(lock);
                    ground.doors[lock as usize] |= bit;
                    ground.shut |= bit;
                }
                Kind::Plate(lock) => {
                    stand.plate = Some(lock);
                    ground.plates[lock as usize] |= bit;
                }
                Kind::Creak => board.sleepers_of(cell).for_each(|sleeper| ground.creaks[sleeper] |= bit),
                _ => {}
            }
        }
    }

    fn mark_detours(&mut self, search: &Search, person: Person) {
        let distances = search.distances_from(search.from.cells[person]);
        for (stand, &here) in self.stands.iter().zip(&distances) {
            for (way, exit) in stand.exits.into_iter().enumerate() {
                if exit.is_some_and(|next| distances[usize::from(next)] < here) {
                    self.ground[stand.patch.block as usize].detours[way] |= stand.patch.bits;
                }
            }
        }
    }

    fn mark_dead_ends(&mut self) {
        for stand in self.stands.iter().filter(|stand| stand.exits.iter().flatten().count() == 1) {
            self.ground[stand.patch.block as usize].dead_ends |= stand.patch.bits;
        }
    }

    /// Makes the ground that of a turn on which these sleepers are awake.
    pub fn haunt(&mut self, search: &Search, woken: Wakings, turn: u32) {
        if self.haunted_for.replace((woken, turn)) == Some((woken, turn)) {
            return;
        }
        let (referee, board) = (search.referee(), &search.level.board);
        for block in board.grid().blocks() {
            let (ground, corner) = (&mut self.ground[block as usize], board.grid().corner(block));
            let asleep = (0..SLEEPERS).filter(|&sleeper| woken.of(sleeper).is_none());
            ground.waking = asleep.fold(0, |bits, sleeper| bits | ground.creaks[sleeper]);
            ground.safe = board.open()[block as usize] & !referee.block(corner, woken, turn);
            ground.allowed = match self.ban {
                Some(Idea::Dash) => ground.safe & !referee.block(corner, woken, turn + 1),
                Some(Idea::Wake) => ground.safe & !ground.waking,
                _ => ground.safe,
            };
        }
    }

    #[inline]
    pub fn ground(&self, block: u32) -> &Ground {
        &self.ground[block as usize]
    }

    #[inline]
    pub fn stand(&self, g: u16) -> &Stand {
        &self.stands[usize::from(g)]
    }

    pub fn is_safe(&self, g: u16) -> bool {
        let patch = self.stand(g).patch;
        self.ground(patch.block).safe & patch.bits != 0
    }
}
