//! Playing a level.

mod hints;
mod marks;
mod record;
mod view;

use bevy::prelude::*;

pub use view::view;

use super::FrameSystems;
use super::board::BoardView;
use super::editor::Editor;
use super::library::{self, Current};
use super::navigation::{self, Screen};
use super::notice::{Tone, tell};
use super::replay::{self, Showing};
use super::sim::{self, Care, Game, Order, Orders};
use super::stage::{self, Stage};
use super::theme::focus_on;
use crate::level::{Cell, Direction, Person};
use crate::rules::{Haunting, History, Move, Moves, Outcome, Position, Referee};

pub(super) fn plugin(app: &mut App) {
    let systems = (hints::explain_refusals, hints::follow, record::follow, marks::follow);
    app.init_resource::<TurnNumbers>().add_systems(
        Update,
        systems.chain().distributive_run_if(resource_exists::<Session>).in_set(FrameSystems::Follow),
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    Step(Person, Direction),
    /// Steps whoever is chosen, or the other if they have no steps left.
    StepActive(Direction),
    Choose(Person),
    Switch,
    Click(Cell),
    EndTurn,
    Undo,
    UndoTurn,
    Redo,
    Restart,
    Hint,
    Watch,
    WatchOwn,
    Numbers,
}

impl Play {
    /// Whether it only adds to the game's queue, whatever the position.
    pub fn is_order(self) -> bool {
        matches!(self, Self::Step(..) | Self::EndTurn | Self::Undo | Self::UndoTurn | Self::Redo)
    }

    pub fn repeats(self) -> bool {
        matches!(self, Self::Step(..) | Self::StepActive(_) | Self::Undo | Self::UndoTurn | Self::Redo)
    }
}

/// Whether cells show the turn on which they will be haunted.
#[derive(Resource, Default)]
pub struct TurnNumbers(pub bool);

/// What play knows beyond the game itself.
#[derive(Resource, Default)]
pub struct Session {
    chosen: Person,
    /// Who the gamepad last stepped.
    walker: Person,
    /// The attempts that begin before this point of the history have had help, which the best medal does not allow.
    helped_until: usize,
    hint: hints::Hint,
    marks: marks::Marks,
    recorded: record::Recorded,
}

impl Session {
    fn is_hinted(&self, game: &Game) -> bool {
        game.history.start() < self.helped_until
    }

    fn note_hint(&mut self) {
        self.helped_until = usize::MAX;
    }

    fn active(&self, game: &Game) -> Person {
        if game.history.position().steps_left[self.chosen] > 0 { self.chosen } else { self.chosen.other() }
    }
}

/// Plays the current level, from its unfinished game if it has one.
pub fn begin(world: &mut World) {
    let (history, hinted) = record::unfinished(world);
    let is_resumed = history.is_some();
    begin_at(world, history, hinted);
    if is_resumed {
        tell(world, Tone::Plain, "This is where you left off.");
    }
}

/// Plays the current level from its start and then through some legal moves. The game that this
/// displaces, the given one or else the saved one, is there to be reached by undo.
pub fn begin_over(world: &mut World, displaced: Option<(History, bool)>, moves: &Moves, is_hint: bool) {
    let Some(level) = world.resource::<Current>().level() else { return };
    let (history, hinted) =
        displaced.map_or_else(|| record::unfinished(world), |(history, hinted)| (Some(history), hinted));
    let mut history = history.unwrap_or_else(|| History::new(Position::start(&level)));
    history.restart();
    history.play(&Referee { level: &level, haunting: &Haunting::of(&level) }, moves);
    begin_at(world, Some(history), hinted || is_hint);
}

pub fn begin_at(world: &mut World, history: Option<History>, hinted: bool) {
    let Some(level) = world.resource::<Current>().level() else { return };
    navigation::enter(world, Screen::Play);
    sim::load(world, level, history);
    stage::set(world, false);
    let game = world.resource::<Game>();
    let session = Session {
        helped_until: if hinted { usize::MAX } else { 0 },
        recorded: record::Recorded::of(game, hinted),
        ..default()
    };
    let cell = game.history.position().cells[session.active(game)];
    world.resource_mut::<BoardView>().camera.start_on(cell);
    world.insert_resource(session);
    if !world.contains_resource::<Editor>() {
        library::note_place(world, world.resource::<Current>().index);
    }
}

/// The game in play, to come back to after watching, or the one that is already waiting.
fn set_aside(world: &mut World) -> Option<(History, bool)> {
    match world.get_resource::<Session>() {
        Some(session) => Some((world.resource::<Game>().history.clone(), session.is_hinted(world.resource()))),
        None => world.get_resource_mut::<replay::Replay>()?.game.take(),
    }
}

pub fn shows_win(world: &World) -> bool {
    let has_met = world.get_resource::<Game>().is_some_and(|game| game.outcome == Outcome::Met);
    has_met && world.contains_resource::<Session>() && world.get_resource::<Stage>().is_some_and(Stage::has_finished)
}

pub fn act(world: &mut World, action: Play, care: Care) {
    let (Some(session), Some(game)) = (world.get_resource::<Session>(), world.get_resource::<Game>()) else { return };
    let (chosen, active, has_won) = (session.chosen, session.active(game), game.outcome == Outcome::Met);
    let orders = match action {
        Play::Step(person, way) => vec![Order::Play(Move::Step(person, way), care)],
        Play::StepActive(way) => {
            // A held direction never passes from one person to the other.
            let walker = &mut world.resource_mut::<Session>().into_inner().walker;
            *walker = if care == Care::Held { *walker } else { active };
            vec![Order::Play(Move::Step(*walker, way), care)]
        }
        Play::EndTurn => vec![Order::Play(Move::EndTurn, care)],
        Play::Undo => vec![Order::Undo(care)],
        Play::UndoTurn => vec![Order::UndoTurn(care)],
        Play::Redo => vec![Order::Redo],
        Play::Restart => {
            let restart = if has_won { game.history.cursor() + 1 } else { usize::MAX };
            let helped_until = &mut world.resource_mut::<Session>().into_inner().helped_until;
            *helped_until = restart.min(*helped_until);
            vec![Order::Restart]
        }
        Play::Click(cell) => match marks::click(game, active, cell) {
            marks::Click::Choose(person) => return act(world, Play::Choose(person), care),
            marks::Click::Walk(moves) => moves.0.into_iter().map(|step| Order::Play(step, care)).collect(),
        },
        Play::Switch => return act(world, Play::Choose(chosen.other()), care),
        Play::Choose(person) => {
            let cell = game.history.position().cells[person];
            world.resource_mut::<BoardView>().camera.follow(cell);
            return world.resource_mut::<Session>().chosen = person;
        }
        Play::Numbers => return world.resource_mut::<TurnNumbers>().0 ^= true,
        Play::Hint => return hints::ask(world),
        Play::Watch => return watch(world, Showing::default()),
        Play::WatchOwn => return watch(world, Showing { moves: Some(game.history.moves()), ..default() }),
    };
    if let Play::Step(person, _) = action {
        world.resource_mut::<Session>().chosen = person;
    }
    world.resource_mut::<Orders>().extend(orders);
    focus_on(world, None);
}

/// Sets the game aside to watch. That shows the optimal route, so before a win it is a hint.
pub fn watch(world: &mut World, showing: Showing) {
    if world.contains_resource::<Session>() {
        if world.resource::<Game>().outcome != Outcome::Met {
            world.resource_mut::<Session>().note_hint();
        }
        record::follow(world);
    }
    let game = set_aside(world);
    replay::begin(world, Showing { game, ..showing });
}
