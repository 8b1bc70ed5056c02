//! Shows the live game on the board. It only ever follows the game, and never holds it up.

mod figures;
mod finale;
mod people;
mod peril;
mod waking;
mod walker;

use std::sync::Arc;

use bevy::prelude::*;

use super::board::BoardView;
use super::sim::{Game, Ghosts, Happening, Live};
use crate::app::flow::Screen;
use crate::app::input::AnyPress;
use crate::app::platform::{FrameSystems, Kept, Pace, Settings, Sound};
use crate::level::limits::SLEEPERS;
use crate::level::{Cell, Lock, Person};
use crate::look::{Openness, Scene, Stroke};
use crate::rules::{Outcome, Position};
use finale::Finale;
use peril::Peril;
use waking::Stirring;
use walker::Walker;

/// How long a turn's spread takes to show.
const SPREADING: f32 = 0.4;
/// With more turns than this to show, the haunting jumps.
const MOST_TURNS_BEHIND: f32 = 6.0;
/// How long a door takes to swing.
const SWINGING: f32 = 0.28;

pub(super) fn plugin(app: &mut App) {
    let on_stage = || resource_exists::<Stage>.and_then(resource_exists::<Game>);
    app.add_systems(
        Update,
        (follow_ghosts, follow_history, follow_people, peril::follow)
            .chain()
            .run_if(on_stage())
            .in_set(FrameSystems::Follow),
    );
    app.add_systems(
        Update,
        (animate, waking::animate, figures::arrange).chain().run_if(on_stage()).in_set(FrameSystems::Animate),
    );
    for screen in Screen::WITH_GAMES {
        app.add_systems(OnExit(screen), clear);
    }
    app.add_observer(set).add_observer(skip.run_if(on_stage()));
}

#[derive(Resource)]
pub struct Stage {
    /// The positions of the present attempt, as far as their trails are drawn.
    line: Vec<Position>,
    /// Where that attempt starts in the history.
    start: usize,
    /// The revision of the game's haunting that the board forecasts from.
    haunting_revision: u32,
    /// How far the haunting is shown. Between whole numbers, ghosts are on their way to the next cells.
    radius: f32,
    sleepers: [Stirring; SLEEPERS],
    /// For each lock, whether its doors are held open, and how far they have swung, from 0 to 1.
    held: [bool; 3],
    swing: [f32; 3],
    pub peril: Peril,
    pub finale: Finale,
    /// Whether a press has asked for the end of the finale.
    is_skipping: bool,
    pub pointed: Option<Cell>,
    /// The creaky boards that someone can step onto in this turn.
    pub boards_in_reach: Vec<Cell>,
    /// The cell that a hint marks as the place to meet.
    pub rendezvous: Option<Cell>,
    /// Where the move was made that lost par, or the game.
    pub slipped_at: Vec<Cell>,
    /// Whoever a click or a gamepad would move.
    pub active: Option<Person>,
}

impl Stage {
    /// How far this frame takes its animations.
    fn seconds_shown(&self, time: &Time, settings: &Settings) -> f32 {
        if self.is_skipping { Settings::AT_ONCE } else { settings.seconds_shown(time) }
    }
}

/// Puts the game on a fresh board.
#[derive(Event)]
pub struct SetStage {
    /// The board with nothing drawn on it.
    pub scene: Arc<Scene>,
    pub framing: Framing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    ShowingAll,
    /// Close enough to play, on this person.
    CloseOn(Person),
    KeepingCamera,
}

fn set(
    event: On<SetStage>,
    live: Live,
    people: Query<(Entity, &Cell), With<Person>>,
    mut ghosts: ResMut<Ghosts>,
    mut view: ResMut<BoardView>,
    mut commands: Commands,
) {
    let (game, position) = (&live.game, live.position());
    let start = game.history.start();
    let line: Vec<_> = (start..=game.history.cursor()).map(|index| game.history.at(index)).collect();
    let mut scene = Scene::clone(&event.scene);
    scene.draw_steps(Stroke::Trail, line.iter().copied());
    ghosts.changes = ghosts.patches().collect();
    view.show(scene, event.framing == Framing::KeepingCamera);
    if let Framing::CloseOn(person) = event.framing {
        view.camera.start_on(position.cells[person]);
    }
    for (entity, &cell) in &people {
        commands.entity(entity).insert(Walker::at(cell));
    }
    let held = held(&live);
    commands.insert_resource(Stage {
        // A new game opens on its ghosts' first spread.
        radius: if line.len() == 1 { 0.0 } else { game.haunting.spread.radius(position.turn) as f32 },
        line,
        start,
        haunting_revision: 0,
        sleepers: std::array::from_fn(|number| Stirring::at_rest(&live, number)),
        held,
        swing: held.map(f32::from),
        peril: Peril::default(),
        finale: Finale::default(),
        is_skipping: false,
        pointed: None,
        boards_in_reach: Vec::new(),
        rendezvous: None,
        slipped_at: Vec::new(),
        active: None,
    });
}

fn skip(_: On<AnyPress>, game: Res<Game>, mut stage: ResMut<Stage>) {
    stage.is_skipping = game.outcome != Outcome::Playing;
}

fn clear(mut commands: Commands) {
    commands.remove_resource::<Stage>();
}

fn held(live: &Live) -> [bool; 3] {
    Lock::ALL.map(|lock| live.position().holds_open(&live.game.level.board, lock))
}

fn follow_ghosts(game: Res<Game>, mut ghosts: ResMut<Ghosts>, mut stage: ResMut<Stage>, mut view: ResMut<BoardView>) {
    let grid = ghosts.grid();
    for patch in std::mem::take(&mut ghosts.changes) {
        for cell in grid.cells(patch) {
            view.scene.edit(cell).haunted = ghosts.haunts(cell);
        }
    }
    if stage.haunting_revision != game.haunting_revision {
        stage.haunting_revision = game.haunting_revision;
        stage.radius = 0.0;
        view.scene.follow(&game.haunting);
    }
}

/// Draws the trails, and leads the figures along the steps that were taken or taken back.
fn follow_history(
    mut game: ResMut<Game>,
    mut stage: ResMut<Stage>,
    mut view: ResMut<BoardView>,
    mut walkers: Query<(&Person, &mut Walker)>,
) {
    let Some(rewound_to) = game.rewound_to.take() else { return };
    let (stage, history) = (&mut *stage, &game.history);
    let mut lead = |position: &Position| {
        for (&person, mut walker) in &mut walkers {
            walker.lead(position.cells[person]);
        }
    };
    let before = stage.line[stage.line.len() - 1];
    let is_same_attempt = history.start() == stage.start;
    let kept = if is_same_attempt { (rewound_to.saturating_sub(stage.start) + 1).min(stage.line.len()) } else { 1 };
    if kept < stage.line.len() {
        stage.line[kept - 1..].iter().rev().for_each(&mut lead);
        view.scene.erase_steps(Stroke::Trail, stage.line[kept - 1..].iter().copied());
        stage.line.truncate(kept);
        // A step that was taken twice has just lost both of its strokes.
        view.scene.draw_steps(Stroke::Trail, stage.line.iter().copied());
    }
    stage.start = history.start();
    stage.line.extend((stage.start + kept..=history.cursor()).map(|index| history.at(index)));
    stage.line[kept..].iter().for_each(&mut lead);
    view.scene.draw_steps(Stroke::Trail, stage.line[kept - 1..].iter().copied());

    let now = history.position();
    if let Some(mover) = Person::BOTH.into_iter().find(|&person| before.cells[person] != now.cells[person]) {
        view.camera.follow(now.cells[mover]);
    }
}

/// Each figure ends on its entity's cell, and the doors follow the plates.
fn follow_people(
    live: Live,
    screen: Res<State<Screen>>,
    mut stage: ResMut<Stage>,
    mut walkers: Query<(&Person, &Cell, &mut Walker)>,
    mut happenings: MessageReader<Happening>,
    mut sounds: MessageWriter<Sound>,
) {
    let happenings: Vec<_> = happenings.read().collect();
    for (&person, &cell, mut walker) in &mut walkers {
        walker.lead(cell);
        for happening in &happenings {
            match happening {
                Happening::Blocked(who, way, _) if *who == person => walker.bump(*way),
                _ => {}
            }
        }
    }
    let held = held(&live);
    for (is_held, was_held) in held.into_iter().zip(stage.held) {
        if is_held != was_held && screen.has_board() {
            sounds.write(if is_held { Sound::DoorOpens } else { Sound::DoorShuts });
        }
    }
    stage.held = held;
}

/// Moves a value by up to `most` towards its goal, and says whether it is still short of it.
fn approach(value: &mut f32, goal: f32, most: f32) -> bool {
    *value = goal.clamp(*value - most, *value + most);
    *value != goal
}

fn animate(
    time: Res<Time>,
    settings: Res<Kept<Settings>>,
    live: Live,
    mut walkers: Query<&mut Walker>,
    mut stage: ResMut<Stage>,
    mut view: ResMut<BoardView>,
    mut pace: ResMut<Pace>,
) {
    // The press that undoes an ending skips nothing.
    stage.is_skipping &= live.game.outcome != Outcome::Playing;
    let seconds = stage.seconds_shown(&time, &settings);
    let mut is_walking = false;
    for mut walker in &mut walkers {
        is_walking |= walker.advance(seconds);
        pace.keep_awake_if(walker.facing().is_some());
    }
    let is_spreading = animate_spread(&live, seconds, &mut stage, &mut view.scene);
    let is_swinging = animate_doors(seconds, &mut stage, &mut view.scene);
    let is_ending = match live.game.outcome {
        Outcome::Playing => std::mem::take(&mut stage.finale).has_begun(),
        Outcome::Met | Outcome::Caught(_) => {
            is_walking
                || is_spreading
                || stage.is_waking()
                || approach(&mut stage.finale.seconds, Finale::LENGTH, seconds)
        }
    };
    pace.keep_awake_if(is_walking || is_spreading || is_swinging || is_ending);
}

fn animate_spread(live: &Live, seconds: f32, stage: &mut Stage, scene: &mut Scene) -> bool {
    let (haunting, turn) = (&live.game.haunting, live.position().turn);
    let goal = haunting.spread.radius(turn) as f32;
    let cells_a_turn = f32::from(haunting.spread.cells_a_turn);
    let turns_behind = (goal - stage.radius).abs() / cells_a_turn.max(1.0);
    if turns_behind > MOST_TURNS_BEHIND || !haunting.spreads() {
        stage.radius = goal;
    }
    let speed = cells_a_turn / SPREADING * turns_behind.max(1.0).powi(2);
    let is_spreading = approach(&mut stage.radius, goal, speed * seconds);
    scene.show_radii(stage.radius as u32, haunting.spread.radius(turn + 1));
    is_spreading
}

fn animate_doors(seconds: f32, stage: &mut Stage, scene: &mut Scene) -> bool {
    let mut is_swinging = false;
    for (swing, is_held) in stage.swing.iter_mut().zip(stage.held) {
        is_swinging |= approach(swing, is_held.into(), seconds / SWINGING);
    }
    let lit = stage.pointed.and_then(|cell| scene.square(cell).kind.lock());
    scene.show_locks(stage.swing.map(Openness::at), lit);
    is_swinging
}
