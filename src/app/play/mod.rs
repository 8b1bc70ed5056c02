//! Playing a level.

mod advice;
mod click;
mod controls;
mod hints;
mod marks;
mod planning;
mod record;
mod view;
mod win;

use bevy::prelude::*;

use super::flow::{Notice, Replaced, Route, Screen, SetAside, Share, Sharing, Shown, StartPlay, Tone};
use super::game::Records;
use super::game::sim::{Game, Live, LoadGame};
use super::game::stage::{Framing, SetStage};
use super::platform::FrameSystems;
use crate::level::Person;
use crate::rules::{History, Moves, Position, Referee};

pub(super) fn plugin(app: &mut App) {
    let is_playing = || in_state(Screen::Play);
    app.init_resource::<TurnNumbers>().add_plugins((controls::plugin, hints::plugin, planning::plugin));
    app.add_systems(OnEnter(Screen::Play), begin).add_systems(OnExit(Screen::Play), end);
    app.add_observer(start).add_observer(start_over.run_if(is_playing())).add_observer(share.run_if(is_playing()));
    let follow = (
        advice::explain_happenings,
        hints::follow,
        record::follow,
        hints::leave_to_watch,
        planning::follow,
        marks::follow,
    );
    app.add_systems(Update, follow.chain().run_if(is_playing()).in_set(FrameSystems::Follow));
    app.add_systems(Update, (view::describe, win::chime).run_if(is_playing()).in_set(FrameSystems::DescribeScreen));
}

/// Whether cells show the turn on which they will be haunted.
#[derive(Resource, Default)]
struct TurnNumbers(bool);

/// What play knows beyond the game itself.
#[derive(Resource, Default)]
struct Session {
    chosen: Person,
    /// Who the gamepad last stepped.
    walker: Person,
    /// The attempts that begin before this point of the history have had help, which the best medal does not allow.
    helped_until: usize,
}

impl Session {
    fn is_hinted(&self, game: &Game) -> bool {
        game.history.start() < self.helped_until
    }

    fn note_hint(&mut self) {
        self.helped_until = usize::MAX;
    }

    /// Whoever is chosen, or the other if they have no steps left.
    fn active(&self, position: Position) -> Person {
        if position.steps_left[self.chosen] > 0 { self.chosen } else { self.chosen.other() }
    }
}

fn start(event: On<StartPlay>, mut route: Route, mut commands: Commands) {
    commands.insert_resource(event.clone());
    route.show(Screen::Play);
}

fn start_over(_: On<Replaced>, mut commands: Commands) {
    commands.trigger(StartPlay::Over { displaced: None, moves: Moves::default(), is_hint: false });
}

fn begin(start: Res<StartPlay>, records: Records, mut notice: ResMut<Notice>, mut commands: Commands) {
    let level = records.current.level.clone();
    let haunting = records.current.haunting.clone();
    let referee = Referee { level: &level, haunting: &haunting };
    let SetAside { history, hinted } = match start.clone() {
        StartPlay::Saved => {
            let saved = saved_game(&records, &referee);
            if saved.history.cursor() > 0 && notice.remark().is_none_or(|remark| remark.tone != Tone::Bad) {
                notice.tell(Tone::Plain, "This is where you left off.");
            }
            saved
        }
        StartPlay::Resume(game) => game,
        StartPlay::Over { displaced, moves, is_hint } => {
            let mut game = displaced.unwrap_or_else(|| saved_game(&records, &referee));
            game.history.restart();
            game.history.play(&referee, &moves);
            game.hinted |= is_hint;
            game
        }
    };
    let session = Session { helped_until: if hinted { usize::MAX } else { 0 }, ..default() };
    let active = session.active(history.position());
    commands.remove_resource::<StartPlay>();
    commands.insert_resource(session);
    commands.insert_resource(record::Recorded::of(&history, hinted));
    commands.insert_resource(hints::Hint::default());
    commands.insert_resource(marks::Marks::default());
    commands.insert_resource(planning::Planning::default());
    commands.trigger(LoadGame { level, haunting, history });
    commands.trigger(SetStage { scene: records.current.scene.clone(), framing: Framing::CloseOn(active) });
}

/// The level's unfinished game, which may have no moves.
fn saved_game(records: &Records, referee: &Referee) -> SetAside {
    let mut history = History::new(Position::start(referee.level));
    let Some(record) = records.slot().and_then(|slot| records.progress.record(slot)) else {
        return SetAside { history, hinted: false };
    };
    history.play(referee, &record.unfinished.parse().unwrap_or_default());
    SetAside { history, hinted: record.hinted }
}

fn end(mut commands: Commands) {
    commands.remove_resource::<Session>();
    commands.remove_resource::<hints::Hint>();
    commands.remove_resource::<planning::Planning>();
}

fn share(event: On<Share>, live: Live, mut commands: Commands) {
    let (moves, at) = (live.game.history.moves(), live.game.history.cursor());
    let shown = Shown::Game { level: live.game.level.clone(), moves, is_search: false, at };
    commands.trigger(Sharing(event.clone(), shown));
}
