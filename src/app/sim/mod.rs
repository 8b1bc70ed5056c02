//! The live game: M, G and the ghosts are entities, and a fixed-timestep schedule advances them.

mod ghosts;
mod orders;

use std::sync::Arc;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

#[cfg(test)]
pub use ghosts::Ghost;
pub use ghosts::Ghosts;
pub use orders::{Care, Order, Orders};

use crate::level::{Cell, Direction, Level, Person};
use crate::rules::{Haunting, History, Illegal, Move, Moves, Outcome, Position, Referee};

pub(super) fn plugin(app: &mut App) {
    use BeatSystems::{Catch, Judge, Move, Spread};
    let mut beat = Schedule::new(Beat);
    beat.set_executor(SingleThreadedExecutor::new()).configure_sets((Spread, Catch, Move, Judge).chain());
    beat.add_systems((
        (ghosts::reindex, ghosts::spread).chain().in_set(Spread),
        catch.in_set(Catch),
        orders::carry_out.in_set(Move),
        judge.in_set(Judge),
    ));
    app.add_schedule(beat).init_resource::<Orders>().init_resource::<Ghosts>().add_message::<Happening>();
    app.add_systems(FixedUpdate, run_beats.run_if(resource_exists::<Game>));
    app.add_systems(RunFixedMainLoop, ensure_tick.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
}

/// One pass through the rules, which carries out at most one order.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Beat;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum BeatSystems {
    /// The ghosts come to be those of the present turn.
    Spread,
    /// Anyone on a haunted cell is caught.
    Catch,
    /// The next order is carried out.
    Move,
    /// A move wins, loses or ends the turn, and goes into the history.
    Judge,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepsLeft(pub u8);

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn(pub u32);

#[derive(Resource)]
pub struct Game {
    pub level: Arc<Level>,
    pub haunting: Haunting,
    pub history: History,
    pub outcome: Outcome,
    /// The least that the history's cursor has been since this was last taken, if it has moved.
    pub rewound_to: Option<usize>,
    /// A move that waits to be judged.
    made: Option<Move>,
    /// The last move ended its turn by using the last step.
    turn_ended_itself: bool,
    /// The last beat changed something, so the ghosts and the outcome may be out of date.
    unsettled: bool,
}

impl Game {
    pub fn referee(&self) -> Referee<'_> {
        Referee { level: &self.level, haunting: &self.haunting }
    }

    /// Whether the spread that ends this turn takes the cell.
    pub fn is_doomed(&self, cell: Cell) -> bool {
        self.haunting.haunts(cell, self.history.position().turn + 1)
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
        self.unsettled = true;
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
    Met {
        turn: u32,
        moves: Moves,
    },
    Caught,
}

/// Starts a game at the history's cursor, or with no history at the start.
pub fn load(world: &mut World, level: Arc<Level>, history: Option<History>) {
    unload(world);
    let history = history.unwrap_or_else(|| History::new(Position::start(&level)));
    let position = history.position();
    for person in Person::BOTH {
        world.spawn((person, position.cells[person], StepsLeft(position.steps_left[person])));
    }
    world.insert_resource(Turn(position.turn));
    world.insert_resource(Ghosts::new(level.size()));
    let haunting = Haunting::of(&level);
    let outcome = Referee { level: &level, haunting: &haunting }.outcome(position);
    world.insert_resource(Game {
        level,
        haunting,
        history,
        outcome,
        rewound_to: Some(0),
        made: None,
        turn_ended_itself: false,
        unsettled: true,
    });
    run_beats(world);
}

pub fn unload(world: &mut World) {
    let people: Vec<_> = world.query_filtered::<Entity, With<Person>>().iter(world).collect();
    people.into_iter().for_each(|person| _ = world.despawn(person));
    world.resource_scope(|world, mut ghosts: Mut<Ghosts>| ghosts.despawn_from(world, 0));
    world.remove_resource::<Game>();
    world.resource_mut::<Orders>().clear();
    world.resource_mut::<Messages<Happening>>().clear();
}

/// The position, as the entities hold it.
#[derive(SystemParam)]
struct Live<'w, 's> {
    people: Query<'w, 's, (&'static Person, &'static mut Cell, &'static mut StepsLeft)>,
    turn: ResMut<'w, Turn>,
}

impl Live<'_, '_> {
    fn position(&self) -> Position {
        let mut position = Position { turn: self.turn.0, ..default() };
        for (&person, &cell, steps) in &self.people {
            (position.cells[person], position.steps_left[person]) = (cell, steps.0);
        }
        position
    }

    fn set(&mut self, position: Position) {
        for (&person, mut cell, mut steps) in &mut self.people {
            (*cell, steps.0) = (position.cells[person], position.steps_left[person]);
        }
        self.turn.0 = position.turn;
    }
}

/// A queued order gets a tick in its own frame.
fn ensure_tick(orders: Res<Orders>, time: Res<Time<Virtual>>, mut fixed: ResMut<Time<Fixed>>) {
    if !orders.is_empty() {
        let missing = fixed.timestep().saturating_sub(fixed.overstep() + time.delta());
        fixed.accumulate_overstep(missing);
    }
}

pub fn run_beats(world: &mut World) {
    world.schedule_scope(Beat, |world, beat| {
        beat.run(world);
        while std::mem::take(&mut world.resource_mut::<Game>().unsettled) || !world.resource::<Orders>().is_empty() {
            beat.run(world);
        }
    });
}

fn catch(live: Live, ghosts: Res<Ghosts>, mut game: ResMut<Game>, mut happenings: MessageWriter<Happening>) {
    let position = live.position();
    let outcome = position.outcome(|cell| ghosts.haunts(cell));
    match outcome {
        _ if outcome == game.outcome => return,
        Outcome::Playing => {}
        Outcome::Met => _ = happenings.write(Happening::Met { turn: position.turn, moves: game.history.moves() }),
        Outcome::Caught(_) => _ = happenings.write(Happening::Caught),
    }
    game.outcome = outcome;
}

fn judge(mut live: Live, ghosts: Res<Ghosts>, mut game: ResMut<Game>, mut happenings: MessageWriter<Happening>) {
    let Some(made) = game.made.take() else { return };
    let moved = live.position();
    let goes_on = moved.outcome(|cell| ghosts.haunts(cell)) == Outcome::Playing;
    let position = if goes_on { moved.renewed(game.level.rules) } else { moved };
    if position.turn > moved.turn && game.level.ghosts_spread() {
        happenings.write(Happening::Spread);
    }
    live.set(position);
    game.turn_ended_itself = position.turn > moved.turn && made != Move::EndTurn;
    game.note_cursor();
    game.history.record(made, position);
}
