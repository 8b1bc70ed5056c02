//! Ghost entities, the index that they keep, and their spread.

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use super::{Game, Turn};
use crate::level::{Cell, Size};

/// A haunted cell. It is only data: the board is drawn from the index.
#[derive(Component, Clone, Copy, Debug)]
#[component(on_add = enter, on_remove = leave)]
#[require(Cell)]
pub struct Ghost {
    /// The turn whose spread made it, or 0 for one on the map.
    pub turn: u32,
}

#[derive(Resource, Default)]
pub struct Ghosts {
    size: Size,
    /// How many ghosts are on each cell.
    counts: Vec<u8>,
    /// Every ghost with its turn, oldest first.
    rings: Vec<(Entity, Cell, u32)>,
    /// The turn whose spread is the last one made.
    spread_to: Option<u32>,
    /// Cells whose ghost has come or gone since the board last took them.
    pub changes: Vec<Cell>,
}

impl Ghosts {
    pub fn new(size: Size) -> Self {
        Self { size, counts: vec![0; size.area()], ..default() }
    }

    pub fn haunts(&self, cell: Cell) -> bool {
        self.counts[self.size.index(cell)] > 0
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rings.iter().map(|&(_, cell, _)| cell)
    }

    fn count(&mut self, cell: Cell, change: i8) {
        let count = &mut self.counts[self.size.index(cell)];
        *count = count.saturating_add_signed(change);
        self.changes.push(cell);
    }

    /// The cells that the spreads after `last` and up to `turn` take, each with its turn.
    fn flood(&mut self, last: u32, turn: u32, spread: u8) -> Vec<(Ghost, Cell)> {
        let newest = self.rings.iter().rev().take_while(|&&(_, _, made)| made == last);
        let (mut edge, mut taken): (Vec<_>, Vec<(Ghost, Cell)>) =
            (newest.map(|&(_, cell, _)| cell).collect(), Vec::new());
        for turn in (last + 1..=turn)
            .take(if spread == 0 { 0 } else { usize::MAX })
            .flat_map(|turn| std::iter::repeat_n(turn, spread.into()))
        {
            let first = taken.len();
            for next in edge.drain(..).flat_map(|cell| self.size.neighbours(cell)) {
                // The count stands in for the ghost until it is spawned.
                if let count @ 0 = &mut self.counts[self.size.index(next)] {
                    *count = 1;
                    taken.push((Ghost { turn }, next));
                }
            }
            edge.extend(taken[first..].iter().map(|&(_, cell)| cell));
            if edge.is_empty() {
                break;
            }
        }
        taken.iter().for_each(|&(_, cell)| self.counts[self.size.index(cell)] = 0);
        taken
    }
}

fn enter(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let (Some(&cell), Some(&Ghost { turn })) = (world.get::<Cell>(entity), world.get::<Ghost>(entity)) {
        let mut ghosts = world.resource_mut::<Ghosts>();
        ghosts.count(cell, 1);
        ghosts.rings.push((entity, cell, turn));
    }
}

fn leave(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&cell) = world.get::<Cell>(entity) {
        world.resource_mut::<Ghosts>().count(cell, -1);
    }
}

/// Makes the ghosts those of the present turn, by spawning or despawning only the rings between.
pub(super) fn spread(world: &mut World) {
    let turn = world.resource::<Turn>().0;
    let last = world.resource_mut::<Ghosts>().spread_to.replace(turn);
    if last == Some(turn) {
        return;
    }
    let level = world.resource::<Game>().level.clone();
    match last {
        Some(last) if last > turn => return despawn_from(world, turn + 1),
        Some(_) => {}
        None => drop(world.spawn_batch(level.board.ghosts().iter().map(|&cell| (Ghost { turn: 0 }, cell)))),
    }
    let fresh = world.resource_mut::<Ghosts>().flood(last.unwrap_or(0), turn, level.rules.ghost_spread);
    world.spawn_batch(fresh);
}

/// Despawns the ghosts of this turn and all later ones.
pub(super) fn despawn_from(world: &mut World, turn: u32) {
    let rings = &mut world.resource_mut::<Ghosts>().into_inner().rings;
    let gone = rings.split_off(rings.partition_point(|&(_, _, made)| made < turn));
    gone.into_iter().rev().for_each(|(entity, ..)| _ = world.despawn(entity));
}
