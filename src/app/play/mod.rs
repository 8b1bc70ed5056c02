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
use crate::rules::{History, Move, Outcome};
use crate::store::Medal;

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
    /// This game has had help, which the best medal does not allow.
    hinted: bool,
    /// What the last win earned.
    medal: Option<Medal>,
    hint: hints::Hint,
    marks: marks::Marks,
    recorded: record::Recorded,
}

impl Session {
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

pub fn begin_at(world: &mut World, history: Option<History>, hinted: bool) {
    let Some(level) = world.resource::<Current>().level() else { return };
    navigation::enter(world, Screen::Play);
    sim::load(world, level, history);
    stage::set(world, false);
    let game = world.resource::<Game>();
    let session = Session { hinted, recorded: record::Recorded::of(game, hinted), ..default() };
    let cell = game.history.position().cells[session.active(game)];
    world.resource_mut::<BoardView>().camera.start_on(cell);
    world.insert_resource(session);
    if !world.contains_resource::<Editor>() {
        library::note_place(world, world.resource::<Current>().index);
    }
}

/// The game in play, to come back to after watching, or the one that is already waiting.
pub fn set_aside(world: &mut World) -> Option<(History, bool)> {
    match world.get_resource::<Session>() {
        Some(session) => Some((world.resource::<Game>().history.clone(), session.hinted)),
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
            world.resource_mut::<Session>().hinted &= !has_won;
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
        Play::Watch => return watch(world, Showing::default(), !has_won),
        Play::WatchOwn => return watch(world, Showing { moves: Some(game.history.moves()), ..default() }, !has_won),
    };
    if let Play::Step(person, _) = action {
        world.resource_mut::<Session>().chosen = person;
    }
    world.resource_mut::<Orders>().extend(orders);
    focus_on(world, None);
}

fn watch(world: &mut World, showing: Showing, is_hint: bool) {
    world.resource_mut::<Session>().hinted |= is_hint;
    record::follow(world);
    let game = set_aside(world);
    replay::begin(world, Showing { game, ..showing });
}
