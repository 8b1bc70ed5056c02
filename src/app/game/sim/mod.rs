//! The live game: M, G, the sleepers and the ghosts are entities, and a fixed-timestep schedule advances them.

mod ghosts;
mod orders;

use std::sync::Arc;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

#[cfg(test)]
pub use ghosts::Ghost;
pub use ghosts::Ghosts;
pub use orders::{Order, Orders, Origin};

use crate::app::flow::Screen;
use crate::app::input::Inputs;
use crate::app::platform::FrameSystems;
use crate::level::{Cell, Direction, Level, Person};
use crate::rules::{Haunting, History, Illegal, Moves, Outcome, Position, Referee, Wakings};

pub(super) fn plugin(app: &mut App) {
    use BeatSystems::{Catch, Move, Spread};
    let mut beat = Schedule::new(Beat);
    beat.configure_sets((Spread, (Catch, Move).chain().run_if(ghosts::are_in_place)).chain());
    beat.add_systems((
        (ghosts::notice_strays, ghosts::spread).chain().in_set(Spread),
        catch.in_set(Catch),
        orders::carry_out.in_set(Move),
    ));
    app.add_schedule(beat).init_resource::<Orders>().add_message::<Happening>().add_plugins(ghosts::plugin);
    app.add_systems(FixedUpdate, run_beats.run_if(resource_exists::<Game>).in_set(SimSystems));
    app.add_systems(RunFixedMainLoop, ensure_tick.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
    app.add_systems(PreUpdate, hold_input.in_set(FrameSystems::Receive));
    for screen in Screen::WITH_GAMES {
        app.add_systems(OnExit(screen), unload);
    }
    app.add_observer(load);
}

/// The part of `FixedUpdate` that carries out the orders.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SimSystems;

/// One pass through the rules, which carries out at most one order.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Beat;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum BeatSystems {
    /// The ghosts come to be those of the present turn.
    Spread,
    /// Anyone on a haunted cell is caught, and two on one cell have met.
    Catch,
    /// The next order is carried out.
    Move,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepsLeft(pub u8);

/// A sleeper, by its number on the board. Its own cell has a [`Ghost`] too, as every haunted cell does.
#[derive(Component, Clone, Copy, Debug)]
pub struct Sleeper(pub usize);

/// The turn during which a sleeper was woken, if it has been.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Woken(pub Option<u32>);

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn(pub u32);

/// What the entities do not hold: the board, the rule that the ghosts follow, and the record of the game.
#[derive(Resource)]
pub struct Game {
    pub level: Arc<Level>,
    /// Where the ghost entities are and will be. If any comes or goes by other means than the spread, this is
    /// made again from them.
    pub haunting: Haunting,
    /// How often that has happened.
    pub haunting_revision: u32,
    pub history: History,
    /// What the last beat found.
    pub outcome: Outcome,
    /// The least that the history's cursor has been since this was last taken, if it has moved.
    pub rewound_to: Option<usize>,
    /// The last move ended its turn by using the last step.
    turn_ended_itself: bool,
    /// The last beat changed something, so the ghosts and the outcome may be out of date.
    is_unsettled: bool,
}

impl Game {
    pub fn referee(&self) -> Referee<'_> {
        Referee { level: &self.level, haunting: &self.haunting }
    }

    /// Adds legal moves after the cursor, for redo and replay to go through.
    pub fn append(&mut self, moves: &Moves) {
        let cursor = self.history.cursor();
        self.history.play(&Referee { level: &self.level, haunting: &self.haunting }, moves);
        self.history.seek(cursor);
    }

    fn note_cursor(&mut self) {
        let cursor = self.history.cursor();
        self.rewound_to = Some(self.rewound_to.map_or(cursor, |least| least.min(cursor)));
        self.is_unsettled = true;
    }
}

#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    Stepped(Person),
    Blocked(Person, Direction, Illegal),
    /// A held key was not allowed to walk into danger.
    HeldBack,
    /// Ending the turn was asked for just after it had ended by itself.
    TurnHasBegun,
    Spread,
    /// A step has woken a sleeper.
    Woke,
    Met {
        turn: u32,
        moves: Moves,
    },
    Caught,
}

/// The game as its entities have it now.
#[derive(SystemParam)]
pub struct Live<'w, 's> {
    people: Query<'w, 's, (&'static Person, &'static Cell, &'static StepsLeft)>,
    sleepers: Query<'w, 's, (&'static Sleeper, &'static Woken)>,
    turn: Res<'w, Turn>,
    pub game: Res<'w, Game>,
}

impl Live<'_, '_> {
    pub fn position(&self) -> Position {
        Position { woken: wakings_of(self.sleepers.iter()), ..position_of(self.people.iter(), *self.turn) }
    }

    /// Whether the spread that ends this turn takes the cell.
    pub fn is_doomed(&self, cell: Cell) -> bool {
        self.game.referee().is_doomed(self.position(), cell)
    }

    /// `turn 3`, `met on turn 7` or `caught on turn 4`.
    pub fn describe(&self) -> String {
        self.game.outcome.describe(self.turn.0)
    }
}

/// The same entities, for the systems that move them.
#[derive(SystemParam)]
struct People<'w, 's> {
    people: Query<'w, 's, (&'static Person, &'static mut Cell, &'static mut StepsLeft)>,
    sleepers: Query<'w, 's, (&'static Sleeper, &'static mut Woken)>,
    turn: ResMut<'w, Turn>,
}

impl People<'_, '_> {
    fn position(&self) -> Position {
        Position { woken: wakings_of(self.sleepers.iter()), ..position_of(self.people.iter(), *self.turn) }
    }

    fn set(&mut self, position: Position) {
        for (&person, mut cell, mut steps) in &mut self.people {
            *cell = position.cells[person];
            steps.0 = position.steps_left[person];
        }
        for (sleeper, mut woken) in &mut self.sleepers {
            woken.0 = position.woken.of(sleeper.0);
        }
        self.turn.0 = position.turn;
    }
}

fn position_of<'a>(people: impl Iterator<Item = (&'a Person, &'a Cell, &'a StepsLeft)>, turn: Turn) -> Position {
    let mut position = Position { turn: turn.0, ..default() };
    for (&person, &cell, steps) in people {
        position.cells[person] = cell;
        position.steps_left[person] = steps.0;
    }
    position
}

fn wakings_of<'a>(sleepers: impl Iterator<Item = (&'a Sleeper, &'a Woken)>) -> Wakings {
    let mut wakings = Wakings::default();
    for (sleeper, woken) in sleepers {
        wakings.set(sleeper.0, woken.0);
    }
    wakings
}

/// Starts a game at the history's cursor.
#[derive(Event)]
pub struct LoadGame {
    pub level: Arc<Level>,
    pub haunting: Haunting,
    pub history: History,
}

fn load(event: On<LoadGame>, mut ghosts: ResMut<Ghosts>, mut commands: Commands) {
    let LoadGame { level, haunting, history } = &*event;
    let position = history.position();
    for person in Person::BOTH {
        commands.spawn((person, position.cells[person], StepsLeft(position.steps_left[person])));
    }
    for (number, &cell) in level.board.sleepers().iter().enumerate() {
        commands.spawn((Sleeper(number), cell, Woken(position.woken.of(number))));
    }
    ghosts.begin(level.size());
    commands.insert_resource(Turn(position.turn));
    commands.insert_resource(Game {
        level: level.clone(),
        haunting: haunting.clone(),
        haunting_revision: 0,
        history: history.clone(),
        outcome: Referee { level, haunting }.outcome(position),
        rewound_to: Some(0),
        turn_ended_itself: false,
        is_unsettled: true,
    });
}

fn unload(
    cast: Query<Entity, Or<(With<Person>, With<Sleeper>)>>,
    mut ghosts: ResMut<Ghosts>,
    mut orders: ResMut<Orders>,
    mut happenings: ResMut<Messages<Happening>>,
    mut commands: Commands,
) {
    for entity in &cast {
        commands.entity(entity).despawn();
    }
    ghosts.end();
    orders.clear();
    happenings.clear();
    commands.remove_resource::<Game>();
}

/// What a press means can depend on how the orders before it end.
fn hold_input(orders: Res<Orders>, mut inputs: ResMut<Inputs>) {
    if !orders.is_empty() {
        inputs.wait();
    }
}

/// A queued order or a new game gets a tick in its own frame.
fn ensure_tick(orders: Res<Orders>, game: Option<Res<Game>>, time: Res<Time<Virtual>>, mut fixed: ResMut<Time<Fixed>>) {
    if !orders.is_empty() || game.is_some_and(|game| game.is_unsettled) {
        let missing = fixed.timestep().saturating_sub(fixed.overstep() + time.delta());
        fixed.accumulate_overstep(missing);
    }
}

/// Runs beats until all is settled, or until this frame has moved as many ghosts as it may.
fn run_beats(world: &mut World) {
    world.schedule_scope(Beat, |world, beat| {
        loop {
            world.resource_mut::<Game>().is_unsettled = false;
            beat.run(world);
            if !world.resource::<Ghosts>().are_in_place() {
                world.resource_mut::<Game>().is_unsettled = true;
                break;
            }
            if !world.resource::<Game>().is_unsettled && world.resource::<Orders>().is_empty() {
                break;
            }
        }
    });
}

fn catch(people: People, ghosts: Res<Ghosts>, mut game: ResMut<Game>, mut happenings: MessageWriter<Happening>) {
    let position = people.position();
    let outcome = position.outcome(|cell| ghosts.haunts(cell));
    if outcome == game.outcome {
        return;
    }
    game.outcome = outcome;
    match outcome {
        Outcome::Playing => {}
        Outcome::Met => {
            happenings.write(Happening::Met { turn: position.turn, moves: game.history.moves() });
        }
        Outcome::Caught(_) => {
            happenings.write(Happening::Caught);
        }
    }
}
