//! Shows the live game on the board. It only ever follows the game, and never holds it up.

mod figures;
mod walker;

use bevy::prelude::*;

use super::FrameSystems;
use super::board::BoardView;
use super::pace::Pace;
use super::saves::Kept;
use super::settings::{Amount, Settings};
use super::sim::{Game, Ghosts, Happening};
use super::sound::Sound;
use crate::level::{Cell, Lock, Person};
use crate::look::Openness::{Ajar, Open, Shut};
use crate::look::{Scene, Stroke};
use crate::rules::{Outcome, Position};
use walker::Walker;

/// How long the scene of a meeting or a catch lasts, in seconds.
const FINALE: f32 = 1.1;
/// How long a turn's spread takes to show.
const SPREADING: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    let on_stage = || resource_exists::<Stage>.and_then(resource_exists::<Game>);
    app.add_systems(Update, follow_game.run_if(on_stage()).in_set(FrameSystems::Follow));
    app.add_systems(Update, (animate, figures::arrange).chain().run_if(on_stage()).in_set(FrameSystems::Animate));
}

#[derive(Resource)]
pub struct Stage {
    /// The positions of the present attempt, as far as their trails are drawn, and where it starts in the history.
    line: Vec<Position>,
    start: usize,
    walkers: [Walker; 2],
    /// How far the haunting is shown. Between whole numbers, ghosts are on their way to the next cells.
    radius: f32,
    /// How far each lock's doors are open, from 0 to 2.
    openness: [f32; 3],
    held: [bool; 3],
    /// Seconds into the scene that ends the game.
    finale: f32,
    /// A cell that is pointed at, and one that a hint marks as the place to meet.
    pub pointed: Option<Cell>,
    pub rendezvous: Option<Cell>,
    /// Whoever a click or a gamepad would move.
    pub active: Option<Person>,
}

impl Stage {
    /// Whether the game is over and its last scene has been shown.
    pub fn has_finished(&self) -> bool {
        self.finale >= FINALE
    }
}

/// Puts the game on a fresh board.
pub fn set(world: &mut World, keep_camera: bool) {
    let game = world.resource::<Game>();
    let (mut scene, position) = (Scene::of(&game.level), game.history.position());
    let start = game.history.start();
    let line: Vec<_> = (start..=game.history.cursor()).map(|index| game.history.at(index)).collect();
    scene.draw_steps(Stroke::Trail, line.iter().copied());
    world.resource::<Ghosts>().cells().for_each(|cell| scene.edit(cell).haunted = true);
    let held = held(game);
    let stage = Stage {
        // A new game opens on its ghosts' first spread.
        radius: if line.len() == 1 { 0.0 } else { game.haunting.spread.radius(position.turn) as f32 },
        line,
        start,
        walkers: position.cells.map(Walker::at),
        openness: held.map(|held| if held { 2.0 } else { 0.0 }),
        held,
        finale: 0.0,
        pointed: None,
        rendezvous: None,
        active: None,
    };
    world.insert_resource(stage);
    world.resource_mut::<Ghosts>().changes = Vec::new();
    world.resource_mut::<BoardView>().show(scene, keep_camera);
}

fn held(game: &Game) -> [bool; 3] {
    Lock::ALL.map(|lock| game.history.position().holds_open(&game.level.board, lock))
}

fn follow_game(
    mut game: ResMut<Game>,
    mut ghosts: ResMut<Ghosts>,
    mut stage: ResMut<Stage>,
    mut view: ResMut<BoardView>,
    mut happenings: MessageReader<Happening>,
    mut sounds: MessageWriter<Sound>,
) {
    let (stage, BoardView { scene, camera, .. }) = (&mut *stage, &mut *view);
    for cell in std::mem::take(&mut ghosts.changes) {
        scene.edit(cell).haunted = ghosts.haunts(cell);
    }
    for happening in happenings.read() {
        if let &Happening::Blocked(person, way, _) = happening {
            stage.walkers[person].bump(way);
        }
    }
    let Some(rewound_to) = game.rewound_to.take() else { return };
    let (history, before) = (&game.history, stage.line[stage.line.len() - 1]);
    let kept = if history.start() == stage.start {
        (rewound_to.saturating_sub(stage.start) + 1).min(stage.line.len())
    } else {
        1
    };
    if kept < stage.line.len() {
        stage.line[kept - 1..].iter().rev().for_each(|position| Walker::lead(&mut stage.walkers, *position));
        scene.erase_steps(Stroke::Trail, stage.line[kept - 1..].iter().copied());
        stage.line.truncate(kept);
        // A step that was taken twice has just lost both of its strokes.
        scene.draw_steps(Stroke::Trail, stage.line.iter().copied());
    }
    stage.start = history.start();
    stage.line.extend((stage.start + kept..=history.cursor()).map(|index| history.at(index)));
    stage.line[kept..].iter().for_each(|position| Walker::lead(&mut stage.walkers, *position));
    scene.draw_steps(Stroke::Trail, stage.line[kept - 1..].iter().copied());

    if let Some(mover) =
        Person::BOTH.into_iter().find(|&person| before.cells[person] != history.position().cells[person])
    {
        camera.follow(history.position().cells[mover]);
    }
    let (now, was) = (held(&game), std::mem::replace(&mut stage.held, held(&game)));
    sounds.write_batch(
        (0..3)
            .filter(|&lock| now[lock] != was[lock])
            .map(|lock| if now[lock] { Sound::DoorOpens } else { Sound::DoorShuts }),
    );
}

fn animate(
    time: Res<Time>,
    settings: Res<Kept<Settings>>,
    game: Res<Game>,
    mut stage: ResMut<Stage>,
    mut view: ResMut<BoardView>,
    mut pace: ResMut<Pace>,
) {
    let seconds =
        if settings.reduced_motion { 100.0 } else { time.delta_secs() * settings.factor(Amount::AnimationSpeed) };
    let approach = |value: &mut f32, goal: f32, speed: f32| {
        *value = goal.clamp(*value - speed * seconds, *value + speed * seconds);
        *value != goal
    };
    let walking = stage.walkers.each_mut().map(|walker| walker.advance(seconds)).contains(&true);

    let (rules, turn) = (game.level.rules, game.history.position().turn);
    let (goal, spread) = (game.haunting.spread.radius(turn) as f32, f32::from(rules.ghost_spread));
    let turns_behind = (goal - stage.radius).abs() / spread.max(1.0);
    if turns_behind > 6.0 || !game.level.ghosts_spread() {
        stage.radius = goal;
    }
    let spreading = approach(&mut stage.radius, goal, spread / SPREADING * turns_behind.max(1.0).powi(2));
    view.scene.show_radii(stage.radius as u32, game.haunting.spread.radius(turn + 1));

    let held = stage.held;
    let swinging =
        (0..3).filter(|&lock| approach(&mut stage.openness[lock], if held[lock] { 2.0 } else { 0.0 }, 9.0)).count() > 0;
    let lit = stage.pointed.and_then(|cell| view.scene.square(cell).kind.lock());
    view.scene.show_locks(stage.openness.map(|openness| [Shut, Ajar, Open][openness.round() as usize]), lit);

    let ending = match game.outcome {
        Outcome::Playing => std::mem::take(&mut stage.finale) > 0.0,
        _ => walking || spreading || approach(&mut stage.finale, FINALE, 1.0),
    };
    pace.keep_awake_if(walking || spreading || swinging || ending);
}
