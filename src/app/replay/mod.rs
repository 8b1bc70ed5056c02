//! Watching a game, or the search that found it.

mod search;
mod view;

use bevy::prelude::*;

pub use view::{Timeline, view};

use super::board::BoardView;
use super::input::Pointer;
use super::library::Current;
use super::navigation::{self, Dialogs, Screen};
use super::pace::Pace;
use super::sim::{self, Care, Game, Order, Orders};
use super::solver::Solver;
use super::stage::{self, Stage};
use super::{FrameSystems, play};
use crate::look::Stroke;
use crate::rules::{History, Moves, Position};
use search::SearchView;

/// Moves a second at 1×. A search goes at half as many layers.
const RATE: f32 = 4.0;
/// Seconds before the first move, and between the boards of a pack that plays through.
const PAUSES: (f32, f32) = (0.9, 2.2);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, wind.before(sim::run_beats).run_if(resource_exists::<Replay>));
    app.add_systems(
        Update,
        (take_solution, search::follow, follow).chain().run_if(resource_exists::<Replay>).in_set(FrameSystems::Follow),
    );
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    Toggle,
    Back,
    On,
    TurnBack,
    TurnOn,
    /// To this share of the way through.
    Seek(f32),
    Speed(i32),
    Search,
    TakeOver,
    /// To the game that was set aside.
    Return,
    Board {
        forwards: bool,
    },
    /// Whether the pack plays through by itself.
    Onwards,
}

impl Transport {
    pub fn repeats(self) -> bool {
        matches!(self, Self::Back | Self::On | Self::TurnBack | Self::TurnOn | Self::Speed(_))
    }
}

/// What to watch.
#[derive(Default)]
pub struct Showing {
    /// Legal moves, or else the solution.
    pub moves: Option<Moves>,
    /// Start after this many moves, the rest of which are the solver's.
    pub from: Option<usize>,
    /// Open the search view, paused, and keep par a secret until its end.
    pub search: bool,
    pub onwards: bool,
    /// A game to go back to, and whether it has had a hint.
    pub game: Option<(History, bool)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Script {
    #[default]
    Solution,
    /// A game so far, and the best way on from it.
    Rest,
    /// Someone's own moves, beside which the optimal route is drawn.
    Own,
}

#[derive(Resource, Default)]
pub struct Replay {
    script: Script,
    has_script: bool,
    /// Whether the solver's answer has been taken in.
    is_solved: bool,
    is_playing: bool,
    /// As a power of two, once it has been chosen.
    speed: Option<i32>,
    /// Moves that are due, and seconds of rest before any is.
    due: f32,
    rest: f32,
    pub onwards: bool,
    hides_par: bool,
    search: Option<SearchView>,
    pub game: Option<(History, bool)>,
}

impl Replay {
    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    fn is_running(&self, dialogs: &Dialogs) -> bool {
        self.is_playing
            && dialogs.top().is_none()
            && self.search.as_ref().map_or(self.has_script, |search| search.look.is_some())
    }

    /// How far through it is, and how long it is, in moves or in layers.
    fn progress(&self, game: &Game) -> (usize, usize) {
        match &self.search {
            Some(search) => search.look.as_ref().map_or((0, 0), |look| (look.stage(), look.last_stage())),
            None => (game.history.cursor(), game.history.end()),
        }
    }

    fn turn_at(&self, game: &Game, index: usize) -> u32 {
        match &self.search {
            Some(search) => search.look.as_ref().map_or(0, |look| look.turn_at(index)),
            None => game.history.at(index).turn,
        }
    }

    fn rate(&self, speed: i32) -> f32 {
        RATE * 2.0_f32.powi(speed - i32::from(self.is_searching()))
    }

    /// The least speed from 1× at which all of it takes no more than `seconds`.
    fn speed_for(&self, game: &Game, seconds: f32) -> i32 {
        (0..30).find(|&speed| self.rate(speed) * seconds >= self.progress(game).1 as f32).unwrap_or(30)
    }

    fn speed(&self, game: &Game) -> i32 {
        self.speed.unwrap_or_else(|| self.speed_for(game, 40.0))
    }
}

/// Watches the current level.
pub fn begin(world: &mut World, showing: Showing) {
    let Some(level) = world.resource::<Current>().level() else { return };
    navigation::enter(world, Screen::Watch);
    sim::load(world, level, None);
    let Showing { moves, from, search, onwards, game } = showing;
    moves.iter().for_each(|moves| world.resource_mut::<Game>().append(moves));
    world.resource_mut::<Orders>().extend(from.map(Order::Seek));
    sim::run_beats(world);
    stage::set(world, false);
    let script = match (&moves, from) {
        (None, _) => Script::Solution,
        (Some(_), Some(_)) => Script::Rest,
        (Some(_), None) => Script::Own,
    };
    world.insert_resource(Replay {
        script,
        has_script: moves.is_some(),
        is_playing: !search,
        rest: PAUSES.0,
        onwards,
        hides_par: search,
        game,
        ..default()
    });
    if search {
        search::open(world);
    }
}

/// Starts over on the current level, which has changed, in the same manner.
pub fn begin_again(world: &mut World) {
    let old = world.resource::<Replay>();
    let (search, onwards, speed) = (old.is_searching() && !old.onwards, old.onwards, old.speed);
    begin(world, Showing { search, onwards, ..default() });
    world.resource_mut::<Replay>().speed = speed.filter(|_| onwards);
}

fn take_solution(world: &mut World) {
    let (replay, game) = (world.resource::<Replay>(), world.resource::<Game>());
    let Some(best) = world.resource::<Solver>().best(game).filter(|_| !replay.is_solved).cloned() else { return };
    let (has_script, is_own, is_searching, start) =
        (replay.has_script, replay.script == Script::Own, replay.is_searching(), Position::start(&game.level));
    match best {
        Ok(solution) if !has_script => world.resource_mut::<Game>().append(&solution.moves),
        Ok(solution) if is_own && !is_searching => {
            world.resource_mut::<BoardView>().scene.draw_steps(Stroke::Guide, solution.moves.footprints(start))
        }
        Err(_) if !has_script && !is_searching => search::open(world),
        _ => {}
    }
    let mut replay = world.resource_mut::<Replay>();
    (replay.is_solved, replay.has_script) = (true, true);
}

/// Queues the moves that this tick makes due.
fn wind(
    time: Res<Time>,
    game: Res<Game>,
    dialogs: Res<Dialogs>,
    mut replay: ResMut<Replay>,
    mut orders: ResMut<Orders>,
    mut view: ResMut<BoardView>,
) {
    let (at, end) = replay.progress(&game);
    if !replay.is_running(&dialogs) {
        return;
    }
    replay.rest -= time.delta_secs();
    if replay.rest > 0.0 || at == end {
        return;
    }
    replay.due += replay.rate(replay.speed(&game)) * time.delta_secs();
    let count = (replay.due as usize).min(end - at);
    replay.due = replay.due.fract();
    match replay.search.as_mut().and_then(|search| search.look.as_mut()) {
        Some(look) => look.seek(at + count, &mut view.scene),
        None => orders.extend(std::iter::repeat_n(Order::Advance, count)),
    }
    if at + count == end {
        replay.rest = PAUSES.1;
    }
}

/// Stops at the end or goes on to the next board, and keeps frames coming until then.
fn follow(world: &mut World) {
    let pointed = world.resource::<Pointer>().cell(world.resource(), world.resource());
    let pointed = pointed.filter(|&cell| world.resource::<BoardView>().scene.square(cell).kind.lock().is_some());
    world.get_resource_mut::<Stage>().into_iter().for_each(|mut stage| stage.pointed = pointed);

    let (replay, current) = (world.resource::<Replay>(), world.resource::<Current>());
    let (at, end) = replay.progress(world.resource());
    let goes_on = replay.onwards && current.pack.after(current.index).is_some();
    let (is_running, has_rested) = (replay.is_running(world.resource()), replay.rest <= 0.0);
    world.resource_mut::<Pace>().keep_awake_if(is_running);
    match (is_running && at == end, goes_on) {
        (true, false) => world.resource_mut::<Replay>().is_playing = false,
        (true, true) if has_rested => act(world, Transport::Board { forwards: true }),
        _ => {}
    }
}

pub fn act(world: &mut World, action: Transport) {
    let (Some(replay), Some(game)) = (world.get_resource::<Replay>(), world.get_resource::<Game>()) else { return };
    let (at, end) = replay.progress(game);
    let is_boundary = |index: &usize| replay.turn_at(game, *index) != replay.turn_at(game, index + 1);
    let (order, stage) = match action {
        Transport::Back => (Order::Undo(Care::Pressed), at.saturating_sub(1)),
        Transport::On => (Order::Advance, at + 1),
        Transport::TurnBack => (Order::UndoTurn(Care::Pressed), (0..at).rfind(is_boundary).unwrap_or(0)),
        Transport::TurnOn => (Order::RedoTurn, (at + 1..end).find(is_boundary).unwrap_or(end)),
        Transport::Seek(share) => {
            let index = (f64::from(share.clamp(0.0, 1.0)) * end as f64).round() as usize;
            (Order::Seek(index), index)
        }
        Transport::Toggle => {
            let plays = !replay.is_playing;
            if plays && at == end {
                act(world, Transport::Seek(0.0));
            }
            let mut replay = world.resource_mut::<Replay>();
            return (replay.is_playing, replay.rest, replay.due) = (plays, if at == end { PAUSES.0 } else { 0.0 }, 0.9);
        }
        Transport::Speed(change) => {
            let speed = (replay.speed(game) + change).clamp(-2, replay.speed_for(game, 3.0).max(3));
            return world.resource_mut::<Replay>().speed = Some(speed);
        }
        Transport::Onwards => return world.resource_mut::<Replay>().onwards ^= true,
        Transport::Search if replay.is_searching() => return search::close(world),
        Transport::Search => {
            world.resource_mut::<Replay>().is_playing = false;
            return search::open(world);
        }
        Transport::TakeOver => {
            let (watched, displaced) = (game.history.moves(), world.resource_mut::<Replay>().game.take());
            return play::begin_over(world, displaced, &watched, true);
        }
        Transport::Return => {
            return world
                .resource_mut::<Replay>()
                .game
                .take()
                .into_iter()
                .for_each(|(history, hinted)| play::begin_at(world, Some(history), hinted));
        }
        Transport::Board { forwards } => {
            let mut current = world.resource_mut::<Current>();
            let Some(index) =
                (if forwards { current.pack.after(current.index) } else { current.pack.before(current.index) })
            else {
                return;
            };
            *current = Current::new(current.pack.clone(), index);
            return begin_again(world);
        }
    };
    world.resource_mut::<Replay>().is_playing = false;
    if world.resource::<Replay>().is_searching() {
        search::seek(world, stage);
    } else {
        let mut orders = world.resource_mut::<Orders>();
        // Of the places that a drag passes within one frame, only the last is visited.
        orders.retain(|queued| !matches!(queued, Order::Seek(_)));
        orders.push_back(order);
    }
}
