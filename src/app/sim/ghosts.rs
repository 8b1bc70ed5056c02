//! Ghost entities, their index, and their spread.

use bevy::prelude::*;

use super::{Game, Turn};
use crate::level::{Cell, Size};

/// A haunted cell. It is only data: the board is drawn from the index.
#[derive(Component, Clone, Copy, Debug)]
pub struct Ghost {
    /// The turn whose spread made it, or 0 for one on the map.
    pub turn: u32,
}

/// Which cells have a ghost entity.
///
/// The spread keeps it up as it spawns and despawns, since a hook on each entity slows a long
/// seek. If anything else adds or removes a ghost, it is rebuilt from the entities.
#[derive(Resource, Default)]
pub struct Ghosts {
    size: Size,
    haunted: Vec<bool>,
    /// Every ghost with its turn, oldest first.
    rings: Vec<(Entity, Cell, u32)>,
    /// The turn whose spread is the last one made.
    spread_to: Option<u32>,
    /// Cells whose ghost has come or gone since the board last took them.
    pub changes: Vec<Cell>,
}

impl Ghosts {
    pub fn new(size: Size) -> Self {
        Self { size, haunted: vec![false; size.area()], ..default() }
    }

    pub fn haunts(&self, cell: Cell) -> bool {
        self.haunted[self.size.index(cell)]
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rings.iter().map(|&(_, cell, _)| cell)
    }

    fn mark(&mut self, cell: Cell, haunted: bool) {
        self.haunted[self.size.index(cell)] = haunted;
        self.changes.push(cell);
    }

    /// Lists a ghost whose entity is yet to be spawned.
    fn add(&mut self, cell: Cell, turn: u32) {
        self.mark(cell, true);
        self.rings.push((Entity::PLACEHOLDER, cell, turn));
    }

    /// Lists the ghosts of the spreads after `last` and up to `turn`, each beside one from the step before.
    fn flood(&mut self, last: u32, turn: u32, spread: u8) {
        let mut edge = self.first_of(last)..self.rings.len();
        for turn in
            (last + 1..=turn).take_while(|_| spread > 0).flat_map(|turn| std::iter::repeat_n(turn, spread.into()))
        {
            for parent in edge.clone() {
                for cell in self.size.neighbours(self.rings[parent].1) {
                    if !self.haunts(cell) {
                        self.add(cell, turn);
                    }
                }
            }
            edge = edge.end..self.rings.len();
            if edge.is_empty() {
                break;
            }
        }
    }

    /// Where the ghosts of this turn and later begin in `rings`.
    fn first_of(&self, turn: u32) -> usize {
        self.rings.partition_point(|&(_, _, made)| made < turn)
    }

    /// Despawns the ghosts of this turn and all later ones.
    pub(super) fn despawn_from(&mut self, world: &mut World, turn: u32) {
        for _ in self.first_of(turn)..self.rings.len() {
            if let Some((entity, cell, _)) = self.rings.pop() {
                self.mark(cell, false);
                world.despawn(entity);
            }
        }
    }
}

pub(super) fn reindex(entities: Query<(Entity, &Cell, &Ghost)>, mut ghosts: ResMut<Ghosts>) {
    if entities.iter().len() != ghosts.rings.len() {
        std::mem::take(&mut ghosts.rings).into_iter().for_each(|(_, cell, _)| ghosts.mark(cell, false));
        entities.iter().for_each(|(_, &cell, _)| ghosts.mark(cell, true));
        ghosts.rings = entities.iter().map(|(entity, &cell, ghost)| (entity, cell, ghost.turn)).collect();
        ghosts.rings.sort_by_key(|&(_, _, turn)| turn);
    }
}

/// Makes the ghosts those of the present turn, by spawning or despawning only the rings between.
pub(super) fn spread(world: &mut World) {
    let turn = world.resource::<Turn>().0;
    let last = world.resource_mut::<Ghosts>().spread_to.replace(turn);
    let level = &world.resource::<Game>().level;
    if last == Some(turn) || level.board.ghosts().is_empty() && world.resource::<Ghosts>().rings.is_empty() {
        return;
    }
    let level = level.clone();
    world.resource_scope(|world, mut ghosts: Mut<Ghosts>| {
        ghosts.despawn_from(world, turn.saturating_add(1));
        let known = ghosts.rings.len();
        if last.is_none() {
            level.board.ghosts().iter().for_each(|&cell| ghosts.add(cell, 0));
        }
        ghosts.flood(last.unwrap_or(0), turn, level.rules.ghost_spread);
        let fresh = &mut ghosts.rings[known..];
        let entities: Vec<_> = world.spawn_batch(fresh.iter().map(|&(_, cell, turn)| (Ghost { turn }, cell))).collect();
        fresh.iter_mut().zip(entities).for_each(|(ghost, entity)| ghost.0 = entity);
    });
}
