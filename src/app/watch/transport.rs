//! The keys and buttons of a replay.

use bevy::prelude::*;

use super::playback::Playback;
use super::{Programme, View};
use crate::app::flow::{Screen, StartPlay, StartWatch};
use crate::app::game::board::BoardView;
use crate::app::game::sim::{Game, Order, Orders, Origin};
use crate::app::game::{Current, Records, ask_about_star};
use crate::app::input::{AddBindings, Binding, Context};
use crate::app::ui::Slid;

pub(super) fn plugin(app: &mut App) {
    let is_watching = || in_state(Screen::Watch);
    app.add_observer(control.run_if(is_watching())).add_observer(skip.run_if(is_watching()));
    app.add_observer(slide.run_if(is_watching())).add_observer(leave.run_if(is_watching()));

    let key = |transport: Transport, keys, pad| Binding::new(Context::Watch, transport, keys, pad);
    let skip = |skip: Skip, keys, pad| Binding::new(Context::Watch, skip, keys, pad);
    app.add_bindings([
        key(Transport::PlayOrPause, "Space", "A").named("Pause, play", "Watch: Pause, play"),
        skip(Skip::Back, "ArrowLeft", "Left").repeats().named("Move back", "Watch: Move back"),
        skip(Skip::On, "ArrowRight", "Right").repeats().named("Move on", "Watch: Move on"),
        skip(Skip::TurnBack, "Shift+ArrowLeft", "LB").repeats().named("Turn back", "Watch: Turn back"),
        skip(Skip::TurnOn, "Shift+ArrowRight", "RB").repeats().named("Turn on", "Watch: Turn on"),
        skip(Skip::To(0.0), "Home", "RS Up").named("Start", "Watch: Start"),
        skip(Skip::To(1.0), "End", "RS Down").named("End", "Watch: End"),
        key(Transport::Slower, "ArrowDown", "Down").repeats().named("Slower", "Watch: Slower"),
        key(Transport::Faster, "ArrowUp", "Up").repeats().named("Faster", "Watch: Faster"),
        key(Transport::OtherView, "Tab", "X").named("Search view", "Watch: Search view"),
        Binding::new(Context::Watch, Leave::TakeOver, "Enter", "Y").named("Take over", "Watch: Take over"),
        key(Transport::PreviousBoard, "PageUp", "RS Left").named("Previous board", "Watch: Previous board"),
        key(Transport::NextBoard, "PageDown", "RS Right").named("Next board", "Watch: Next board"),
        Binding::new(Context::Watch, Leave::Return, "v", "B").named("Back to the game", "Watch: Back to the game"),
    ]);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    PlayOrPause,
    Slower,
    Faster,
    OtherView,
    PreviousBoard,
    NextBoard,
    /// Changes whether the pack plays through by itself.
    Onwards,
}

/// Pauses, and goes to another point.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum Skip {
    Back,
    On,
    TurnBack,
    TurnOn,
    /// To this share of the way through.
    To(f32),
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum Leave {
    /// Plays on from here.
    TakeOver,
    /// The same, now that the player knows what it costs.
    TakeOverAnyway,
    /// To the game that was set aside.
    Return,
}

fn control(
    transport: On<Transport>,
    current: Res<Current>,
    mut playback: Playback,
    mut view: ResMut<NextState<View>>,
    mut orders: ResMut<Orders>,
    mut board: ResMut<BoardView>,
    mut commands: Commands,
) {
    let mut turn_to = |index: Option<usize>, playback: &Playback| {
        if let Some(other) = index.and_then(|index| Current::new(&current.pack, index)) {
            commands.insert_resource(other);
            commands.trigger(StartWatch(playback.same_manner()));
        }
    };
    match *transport {
        Transport::PlayOrPause if playback.replay.is_playing => playback.replay.is_playing = false,
        Transport::PlayOrPause => {
            let starts_over = playback.at() == playback.end();
            if starts_over {
                go_to(Order::Seek(0), 0, &mut playback, &mut orders, &mut board);
            }
            playback.replay.resume(starts_over);
        }
        Transport::Slower => playback.change_speed(-1),
        Transport::Faster => playback.change_speed(1),
        Transport::OtherView => {
            view.set(if playback.is_search() { View::Moves } else { View::Search });
            playback.replay.is_playing = false;
            playback.replay.speed = None;
        }
        Transport::PreviousBoard => turn_to(current.pack.before(current.index), &playback),
        Transport::NextBoard => turn_to(current.pack.after(current.index), &playback),
        Transport::Onwards => playback.replay.onwards = !playback.replay.onwards,
    }
}

fn slide(slid: On<Slid>, mut commands: Commands) {
    commands.trigger(Skip::To(slid.0));
}

fn skip(skip: On<Skip>, mut playback: Playback, mut orders: ResMut<Orders>, mut board: ResMut<BoardView>) {
    let (at, end) = (playback.at(), playback.end());
    let ends_a_turn = |&index: &usize| playback.turn_at(index) != playback.turn_at(index + 1);
    let (order, layer) = match *skip {
        Skip::Back => (Order::Undo(Origin::Pressed), at.saturating_sub(1)),
        Skip::On => (Order::Advance, at + 1),
        Skip::TurnBack => (Order::UndoTurn(Origin::Pressed), (0..at).rfind(ends_a_turn).unwrap_or(0)),
        Skip::TurnOn => (Order::RedoTurn, (at + 1..end).find(ends_a_turn).unwrap_or(end)),
        Skip::To(share) => {
            let index = (f64::from(share.clamp(0.0, 1.0)) * end as f64).round() as usize;
            (Order::Seek(index), index)
        }
    };
    playback.replay.is_playing = false;
    go_to(order, layer, &mut playback, &mut orders, &mut board);
}

/// Gives the game the order, or in the search view goes to the layer.
fn go_to(order: Order, layer: usize, playback: &mut Playback, orders: &mut Orders, board: &mut BoardView) {
    if !playback.is_search() {
        // Of the places that a drag passes within one frame, only the last is visited.
        orders.retain(|queued| !matches!(queued, Order::Seek(_)));
        orders.push_back(order);
    } else if let Some(look) = playback.look_mut() {
        look.seek(layer, &mut board.scene);
    }
}

fn leave(
    leave: On<Leave>,
    game: Res<Game>,
    records: Records,
    mut programme: ResMut<Programme>,
    mut commands: Commands,
) {
    let saved = records.slot().and_then(|slot| records.progress.record(slot));
    let is_hinted = programme.game.as_ref().map_or(saved.is_some_and(|saved| saved.hinted), |game| game.hinted);
    match *leave {
        Leave::TakeOver if !is_hinted && records.lacks_third_star() => {
            commands.trigger(ask_about_star("Taking over a replay", "Take over", Leave::TakeOverAnyway));
        }
        Leave::TakeOver | Leave::TakeOverAnyway => {
            commands.trigger(StartPlay::Over {
                displaced: programme.game.take(),
                moves: game.history.moves(),
                is_hint: true,
            });
        }
        Leave::Return => {
            if let Some(game) = programme.game.take() {
                commands.trigger(StartPlay::Resume(game));
            }
        }
    }
}
