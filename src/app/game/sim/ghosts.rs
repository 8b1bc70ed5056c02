//! Ghost entities, their index, and their spread.

use bevy::prelude::*;

use super::{Game, Sleeper, Turn, Woken, wakings_of};
use crate::app::platform::Pace;
use crate::level::blocks::{Grid, Patch};
use crate::level::{Cell, Size};
use crate::rules::{Haunting, Radii, Referee, Spread, Wakings};

/// How many ghosts may come or go in one frame. A huge board's take a few frames, so that none is frozen.
const A_FRAME: usize = 30_000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ghosts>();
    app.add_systems(RunFixedMainLoop, despawn_leftovers.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
    app.add_systems(PostUpdate, wake_while_behind);
}

/// A haunted cell. It is only data: the board is drawn from the index.
#[derive(Component, Clone, Copy, Debug)]
pub struct Ghost;

/// Which cells have a ghost entity.
///
/// The spread keeps it up as it spawns and despawns, since a hook on each entity slows a long
/// seek. If anything else adds or removes a ghost, it is made again from the entities.
#[derive(Resource, Default)]
pub struct Ghosts {
    size: Size,
    /// For each block of the board, its cells that have a ghost.
    haunted: Vec<u64>,
    /// Each cell's ghost. It is empty until the first.
    entities: Vec<Option<Entity>>,
    count: usize,
    /// How far the ghosts and each sleeper reach, or are on their way to.
    radii: Option<(u32, Radii)>,
    /// The next block to bring to that, unless all are there.
    next_block: Option<usize>,
    /// How many more may come or go in this frame.
    allowance: usize,
    /// The ghosts of games that are over.
    leftovers: Vec<Vec<Option<Entity>>>,
    /// Cells whose ghost has come or gone since the board last took them.
    pub changes: Vec<Patch>,
}

impl Ghosts {
    pub(super) fn begin(&mut self, size: Size) {
        self.size = size;
        self.haunted = vec![0; Grid::new(size).count()];
    }

    pub(super) fn end(&mut self) {
        let mut leftovers = std::mem::take(&mut self.leftovers);
        leftovers.push(std::mem::take(&mut self.entities));
        *self = Self { leftovers, ..default() };
    }

    pub fn grid(&self) -> Grid {
        Grid::new(self.size)
    }

    pub fn haunts(&self, cell: Cell) -> bool {
        self.entities.get(self.size.index(cell)).is_some_and(Option::is_some)
    }

    /// Every cell that has a ghost.
    pub fn patches(&self) -> impl Iterator<Item = Patch> {
        (0..).zip(&self.haunted).map(|(block, &bits)| Patch { block, bits }).filter(|patch| patch.bits != 0)
    }

    /// Whether the spread has finished making them those of the present turn.
    pub fn are_in_place(&self) -> bool {
        self.next_block.is_none()
    }

    fn list(&mut self, cell: Cell, entity: Entity) {
        if self.entities.is_empty() {
            self.entities = vec![None; self.size.area()];
        }
        self.entities[self.size.index(cell)] = Some(entity);
        self.count += 1;
    }

    /// Finds, for as long as the frame's allowance lasts, the cells that gain a ghost and the ghosts that go.
    fn compare(&mut self, referee: &Referee, woken: Wakings, turn: u32) -> (Vec<Cell>, Vec<Entity>) {
        let grid = self.grid();
        let (mut coming, mut going) = (Vec::new(), Vec::new());
        while let Some(index) = self.next_block.filter(|_| self.allowance > 0) {
            self.next_block = Some(index + 1).filter(|&next| next < grid.size.area());
            let place = grid.size.cell(index);
            let block = grid.block(place.row.into(), place.col.into());
            let corner = grid.corner(block);
            let wanted = referee.block(corner, woken, turn) & on_board(corner, self.size);
            let present = self.haunted[block as usize];
            if wanted == present {
                continue;
            }
            coming.extend(grid.cells(Patch { block, bits: wanted & !present }));
            for cell in grid.cells(Patch { block, bits: present & !wanted }) {
                going.extend(self.entities[self.size.index(cell)].take());
            }
            self.haunted[block as usize] = wanted;
            self.changes.push(Patch { block, bits: wanted ^ present });
            self.allowance = self.allowance.saturating_sub((wanted ^ present).count_ones() as usize);
        }
        self.count -= going.len();
        (coming, going)
    }
}

/// The cells of the block whose top left is `corner` that are on the board.
fn on_board(corner: Cell, size: Size) -> u64 {
    let rows = (size.height - usize::from(corner.row)).min(8);
    let cols = (size.width - usize::from(corner.col)).min(8);
    let one_row = u64::from(u8::MAX >> (8 - cols));
    (one_row * 0x0101_0101_0101_0101) >> (8 * (8 - rows))
}

pub(super) fn are_in_place(ghosts: Res<Ghosts>) -> bool {
    ghosts.are_in_place()
}

/// If ghosts have been spawned or despawned by other means than the spread, those that there are spread on from now.
pub(super) fn notice_strays(
    entities: Query<(Entity, &Cell), With<Ghost>>,
    sleepers: Query<&Cell, With<Sleeper>>,
    turn: Res<Turn>,
    mut ghosts: ResMut<Ghosts>,
    mut game: ResMut<Game>,
) {
    if entities.iter().len() == ghosts.count || !ghosts.leftovers.is_empty() {
        return;
    }
    let grid = ghosts.grid();
    let before: Vec<_> = ghosts.patches().collect();
    ghosts.changes.extend(before);
    ghosts.haunted.fill(0);
    ghosts.entities.clear();
    ghosts.count = 0;
    let mut cells = Vec::new();
    for (entity, &cell) in &entities {
        let patch = grid.patch(cell);
        ghosts.haunted[patch.block as usize] |= patch.bits;
        ghosts.changes.push(patch);
        ghosts.list(cell, entity);
        cells.push(cell);
    }
    // A sleeper's own cell spreads only as that sleeper does.
    cells.retain(|cell| sleepers.iter().all(|sleeper| sleeper != cell));
    cells.sort_unstable();
    game.haunting = Haunting::new(ghosts.size, cells, Spread { since: turn.0, ..game.haunting.spread });
    game.haunting_revision += 1;
    ghosts.radii = None;
}

/// Spawns and despawns ghosts until they are those that the haunting gives the present turn.
pub(super) fn spread(world: &mut World, sleepers: &mut QueryState<(&Sleeper, &Woken)>) {
    let turn = world.resource::<Turn>().0;
    let woken = wakings_of(sleepers.iter(world));
    let Game { level, haunting, .. } = world.resource();
    let radius = if haunting.spreads() { haunting.spread.radius(turn) } else { 0 };
    let radii = Some((radius, woken.radii(level.rules.ghost_spread, turn)));
    let ghosts = world.resource::<Ghosts>();
    if ghosts.radii == radii && ghosts.are_in_place() {
        return;
    }
    let (level, haunting) = (level.clone(), haunting.clone());
    let mut ghosts = world.resource_mut::<Ghosts>();
    if ghosts.radii != radii {
        ghosts.radii = radii;
        ghosts.next_block = Some(0);
    }
    let (coming, going) = ghosts.compare(&Referee { level: &level, haunting: &haunting }, woken, turn);

    for entity in going {
        world.despawn(entity);
    }
    let spawned: Vec<_> = world.spawn_batch(coming.iter().map(|&cell| (Ghost, cell))).collect();
    let mut ghosts = world.resource_mut::<Ghosts>();
    for (cell, entity) in coming.into_iter().zip(spawned) {
        ghosts.list(cell, entity);
    }
}

/// Begins a frame's allowance, and spends it first on the ghosts of games that are over.
fn despawn_leftovers(world: &mut World) {
    let mut ghosts = world.resource_mut::<Ghosts>();
    let mut going = Vec::new();
    while going.len() < A_FRAME
        && let Some(cells) = ghosts.leftovers.last_mut()
    {
        match cells.pop() {
            Some(ghost) => going.extend(ghost),
            None => drop(ghosts.leftovers.pop()),
        }
    }
    ghosts.allowance = A_FRAME - going.len() / 2;
    for entity in going {
        world.despawn(entity);
    }
}

fn wake_while_behind(ghosts: Res<Ghosts>, mut pace: ResMut<Pace>) {
    pace.keep_awake_if(!ghosts.are_in_place() || !ghosts.leftovers.is_empty());
}
