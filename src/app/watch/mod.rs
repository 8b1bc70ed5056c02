//! Watching a game, or the search that found it.

mod captions;
mod playback;
mod search;
mod slips;
mod transport;
mod view;

use bevy::prelude::*;

use super::flow::{Replaced, Route, Screen, SetAside, Share, Sharing, Showing, Shown, StartWatch, WatchMoves};
use super::game::board::BoardView;
use super::game::sim::{Game, LoadGame, SimSystems};
use super::game::stage::{Framing, SetStage, Stage};
use super::game::{Current, Solver};
use super::platform::{FrameSystems, Pace};
use super::ui::Pointing;
use crate::level::Kind;
use crate::look::Stroke;
use crate::rules::{History, Position, Referee};
use playback::{Playback, Replay};

pub(super) fn plugin(app: &mut App) {
    let is_watching = || in_state(Screen::Watch);
    app.add_sub_state::<View>().add_plugins((transport::plugin, search::plugin)).add_observer(start);
    app.add_systems(OnEnter(Screen::Watch), begin).add_systems(OnExit(Screen::Watch), end);
    app.add_systems(OnEnter(View::Moves), show_moves);
    app.add_observer(start_over.run_if(is_watching())).add_observer(watch_moves.run_if(is_watching()));
    app.add_observer(share.run_if(is_watching()));
    app.add_systems(FixedUpdate, playback::queue_due_moves.before(SimSystems).run_if(is_watching()));
    let follow = (
        take_solution,
        search::follow.run_if(in_state(View::Search)),
        light_locks,
        slips::follow,
        playback::stop_at_end,
    );
    app.add_systems(Update, follow.chain().run_if(is_watching()).in_set(FrameSystems::Follow));
    app.add_systems(Update, captions::follow.after(take_solution).run_if(is_watching()).in_set(FrameSystems::Follow));
    app.add_systems(Update, view::describe.run_if(is_watching()).in_set(FrameSystems::DescribeScreen));
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Watch)]
enum View {
    #[default]
    Moves,
    Search,
}

/// Whose moves are watched.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    Solution,
    /// A game so far, and the best way on from it.
    Rest,
    /// Someone's own moves, beside which the optimal route is drawn.
    Own,
}

/// What is watched.
#[derive(Resource)]
struct Programme {
    script: Script,
    /// Whether the script's moves are in the game's history.
    has_moves: bool,
    /// Whether the solver's answer has been taken in.
    is_solved: bool,
    /// Whether the board has been shown, so that the camera is the player's.
    is_framed: bool,
    is_par_secret: bool,
    /// The game to go back to.
    game: Option<SetAside>,
}

fn start(event: On<StartWatch>, mut route: Route, mut view: ResMut<NextState<View>>, mut commands: Commands) {
    route.show(Screen::Watch);
    view.set(if event.0.search { View::Search } else { View::Moves });
    commands.insert_resource(event.clone());
}

fn begin(start: Res<StartWatch>, current: Res<Current>, mut commands: Commands) {
    let Showing { moves, from, search, onwards, speed, game } = start.0.clone();
    let level = current.level.clone();
    let haunting = current.haunting.clone();
    let mut history = History::new(Position::start(&level));
    if let Some(moves) = &moves {
        history.play(&Referee { level: &level, haunting: &haunting }, moves);
        history.seek(from.unwrap_or(0));
    }
    let script = match (&moves, from) {
        (None, _) => Script::Solution,
        (Some(_), Some(_)) => Script::Rest,
        (Some(_), None) => Script::Own,
    };
    let has_moves = moves.is_some();
    commands.remove_resource::<StartWatch>();
    commands.insert_resource(Programme {
        script,
        has_moves,
        is_solved: false,
        is_framed: false,
        is_par_secret: search,
        game,
    });
    commands.insert_resource(captions::Captions::default());
    commands.insert_resource(slips::Review::default());
    commands.insert_resource(Replay::new(!search, onwards, speed));
    commands.trigger(LoadGame { level, haunting, history });
}

fn end(mut commands: Commands) {
    commands.remove_resource::<Programme>();
}

fn show_moves(current: Res<Current>, mut programme: ResMut<Programme>, mut commands: Commands) {
    let framing = if programme.is_framed { Framing::KeepingCamera } else { Framing::ShowingAll };
    commands.trigger(SetStage { scene: current.scene.clone(), framing });
    programme.is_framed = true;
    programme.is_par_secret = false;
    // The optimal route is drawn again on the fresh board.
    programme.is_solved = false;
}

fn start_over(_: On<Replaced>, playback: Playback, mut commands: Commands) {
    commands.trigger(StartWatch(playback.same_manner()));
}

fn watch_moves(event: On<WatchMoves>, mut programme: ResMut<Programme>, mut commands: Commands) {
    commands.trigger(StartWatch(Showing { moves: Some(event.0.clone()), game: programme.game.take(), ..default() }));
}

fn share(event: On<Share>, game: Res<Game>, playback: Playback, mut commands: Commands) {
    let mut history = game.history.clone();
    history.seek(history.end());
    let shown = Shown::Game {
        level: game.level.clone(),
        moves: history.moves(),
        is_search: playback.is_search(),
        at: playback.at(),
    };
    commands.trigger(Sharing(event.clone(), shown));
}

fn take_solution(
    solver: Res<Solver>,
    view: Res<State<View>>,
    mut next_view: ResMut<NextState<View>>,
    mut programme: ResMut<Programme>,
    mut game: ResMut<Game>,
    mut board: ResMut<BoardView>,
    mut pace: ResMut<Pace>,
) {
    let Some(best) = solver.best(&game).filter(|_| !programme.is_solved) else { return };
    let shows_moves = *view == View::Moves;
    pace.keep_awake();
    match best {
        Ok(solution) if !programme.has_moves => game.append(&solution.moves),
        Ok(solution) if programme.script == Script::Own && shows_moves => {
            board.scene.draw_steps(Stroke::Guide, solution.moves.footprints(Position::start(&game.level)));
        }
        // A level that cannot be won shows why.
        Err(_) if !programme.has_moves && shows_moves => return next_view.set(View::Search),
        Ok(_) | Err(_) => {}
    }
    programme.is_solved = true;
    programme.has_moves = true;
}

/// Pointing at a plate or a door lights up all with that sign, and at a creaky board shows its sleeper.
fn light_locks(pointing: Pointing, board: Res<BoardView>, stage: Option<ResMut<Stage>>) {
    if let Some(mut stage) = stage {
        let is_linked = |kind: Kind| kind.lock().is_some() || matches!(kind, Kind::Creak | Kind::Sleeper);
        stage.pointed = board.pointed_cell(&pointing).filter(|&cell| is_linked(board.scene.square(cell).kind));
    }
}
