//! The maze on the title screen: a game that plays itself, in one scenery after another.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;

use crate::app::flow::{Dialog, Screen};
use crate::app::game::Solver;
use crate::app::game::board::BoardView;
use crate::app::game::sim::{Game, LoadGame, Order, Orders};
use crate::app::game::stage::{Framing, SetStage, Stage};
use crate::app::platform::{Ambient, FrameSystems};
use crate::level::{Level, Scenery, builtin};
use crate::look::Scene;
use crate::rules::{Haunting, History, Position};

/// Seconds before the first move, between two moves, and before it starts again.
const FIRST_PAUSE: f32 = 1.6;
const BETWEEN_MOVES: f32 = 0.36;
const LAST_PAUSE: f32 = 3.0;

static LEVEL: LazyLock<Arc<Level>> = LazyLock::new(|| Arc::new(builtin::demonstration()));

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tableau>().add_systems(OnEnter(Screen::Title), begin);
    let is_seen = in_state(Screen::Title).and_then(in_state(Dialog::None));
    app.add_systems(Update, play_on.run_if(is_seen).in_set(FrameSystems::Follow));
}

#[derive(Resource, Default)]
struct Tableau {
    scenery: Scenery,
    /// Seconds until the next thing happens.
    pause: f32,
}

fn begin(mut tableau: ResMut<Tableau>, mut commands: Commands) {
    let history = History::new(Position::start(&LEVEL));
    commands.trigger(LoadGame { level: LEVEL.clone(), haunting: Haunting::of(&LEVEL), history });
    commands.trigger(SetStage { scene: Arc::new(Scene::of(&LEVEL, tableau.scenery)), framing: Framing::ShowingAll });
    tableau.pause = FIRST_PAUSE;
}

/// It is ambient motion, and rests when that does.
fn play_on(
    time: Res<Time>,
    ambient: Res<Ambient>,
    solver: Res<Solver>,
    stage: Res<Stage>,
    mut tableau: ResMut<Tableau>,
    mut game: ResMut<Game>,
    mut orders: ResMut<Orders>,
    mut view: ResMut<BoardView>,
) {
    let Some(Ok(solution)) = solver.best(&game).filter(|_| ambient.liveliness == 1.0) else { return };
    if game.history.end() == 0 {
        game.append(&solution.moves);
    }
    tableau.pause -= time.delta_secs();
    let (at, end) = (game.history.cursor(), game.history.end());
    if tableau.pause > 0.0 {
        return;
    }
    if at < end {
        orders.push_back(Order::Advance);
        tableau.pause = if at + 1 == end { LAST_PAUSE } else { BETWEEN_MOVES };
    } else if stage.finale.is_over() {
        tableau.scenery = tableau.scenery.after(1);
        tableau.pause = FIRST_PAUSE;
        view.scene.set_scenery(tableau.scenery);
        orders.push_back(Order::Seek(0));
    }
}
