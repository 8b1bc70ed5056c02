//! The keys and buttons of play, and the orders that they give.

use bevy::prelude::*;

use super::click::{Click, click};
use super::hints::Help;
use super::{Session, TurnNumbers, win};
use crate::app::flow::{BackToEditor, NextLevel, Notice, Screen, Tone};
use crate::app::game::board::{BoardView, CellClicked, Swiped};
use crate::app::game::sim::{Live, Order, Orders, Origin};
use crate::app::game::stage::Stage;
use crate::app::input::{AddBindings, Binding, Context};
use crate::app::ui::Focus;
use crate::level::Direction::{self, Down, Left, Right, Up};
use crate::level::Person::{self, G, M};
use crate::rules::{Move, Outcome};

pub(super) fn plugin(app: &mut App) {
    let is_playing = || in_state(Screen::Play);
    app.add_observer(pressed.run_if(is_playing())).add_observer(give_order.run_if(is_playing()));
    app.add_observer(choose.run_if(is_playing())).add_observer(clicked.run_if(is_playing()));
    app.add_observer(go_on.run_if(is_playing())).add_observer(swiped.run_if(is_playing())).add_observer(toggle_numbers);

    let key = |play: Play, keys, pad| Binding::new(Context::Play, play, keys, pad);
    let repeating = |play: Play, keys, pad| key(play, keys, pad).repeats_as(Given(play, Origin::Held));
    let queued = |play: Play, keys, pad| repeating(play, keys, pad).queued();
    app.add_bindings([
        queued(Play::Step(M, Up), "ArrowUp", "").named("Milo up", "Play: M up"),
        queued(Play::Step(M, Down), "ArrowDown", "").named("Milo down", "Play: M down"),
        queued(Play::Step(M, Left), "ArrowLeft", "").named("Milo left", "Play: M left"),
        queued(Play::Step(M, Right), "ArrowRight", "").named("Milo right", "Play: M right"),
        queued(Play::Step(G, Up), "@KeyW", "RS Up").named("Greta up", "Play: G up"),
        queued(Play::Step(G, Down), "@KeyS", "RS Down").named("Greta down", "Play: G down"),
        queued(Play::Step(G, Left), "@KeyA", "RS Left").named("Greta left", "Play: G left"),
        queued(Play::Step(G, Right), "@KeyD", "RS Right").named("Greta right", "Play: G right"),
        repeating(Play::StepActive(Up), "", "Up"),
        repeating(Play::StepActive(Down), "", "Down"),
        repeating(Play::StepActive(Left), "", "Left"),
        repeating(Play::StepActive(Right), "", "Right"),
        key(Play::EndTurn, "Space", "A").queued().named("End the turn", "Play: End the turn"),
        queued(Play::Undo, "u z Backspace Ctrl+z", "B").named("Undo a move", "Play: Undo a move"),
        queued(Play::UndoTurn, "Shift+u Shift+z", "LB").named("Undo a turn", "Play: Undo a turn"),
        queued(Play::Redo, "y Ctrl+y Ctrl+Shift+z", "RB").named("Redo", "Play: Redo"),
        key(Play::Restart, "r", "Select").named("Restart", "Play: Restart"),
        Binding::new(Context::Play, Help::Hint, "h", "Y").named("Hint", "Play: Hint"),
        Binding::new(Context::Play, Help::Solution, "v", "").named("Watch the solution", "Play: Watch the solution"),
        Binding::new(Context::Play, Choose::Other, "Tab", "X").named("Switch person", "Play: Switch person"),
        Binding::new(Context::Play, ToggleNumbers, "n", "").named("Turn numbers", "Play: Turn numbers"),
        Binding::new(Context::Play, GoOn, "Enter", "").named("Next level", "Play: Next level"),
        Binding::new(Context::Play, BackToEditor, "t F5", "").named("Back to the editor", "Play: Back to the editor"),
    ]);
}

/// What changes the game. Its ways are those of the screen.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    Step(Person, Direction),
    /// Steps whoever is chosen, or the other if they have no steps left.
    StepActive(Direction),
    EndTurn,
    Undo,
    UndoTurn,
    Redo,
    Restart,
}

/// The same, with where it comes from.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
struct Given(Play, Origin);

/// Chooses who a click or a gamepad moves.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choose {
    Person(Person),
    Other,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub struct ToggleNumbers;

/// Goes on, if the level is won.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct GoOn;

fn pressed(play: On<Play>, mut commands: Commands) {
    commands.trigger(Given(*play, Origin::Pressed));
}

fn swiped(swipe: On<Swiped>, mut commands: Commands) {
    commands.trigger(Play::StepActive(swipe.0));
}

fn give_order(
    given: On<Given>,
    live: Live,
    view: Res<BoardView>,
    mut session: ResMut<Session>,
    mut orders: ResMut<Orders>,
    mut focus: ResMut<Focus>,
) {
    let Given(play, origin) = *given;
    orders.push_back(match play {
        Play::Step(person, way) => {
            session.chosen = person;
            Order::Play(Move::Step(person, view.camera.lie.on_board(way)), origin)
        }
        Play::StepActive(way) => {
            // A held direction never passes from one person to the other.
            if origin != Origin::Held {
                session.walker = session.active(live.position());
            }
            Order::Play(Move::Step(session.walker, view.camera.lie.on_board(way)), origin)
        }
        Play::EndTurn => Order::Play(Move::EndTurn, origin),
        Play::Undo => Order::Undo(origin),
        Play::UndoTurn => Order::UndoTurn(origin),
        Play::Redo => Order::Redo,
        Play::Restart => {
            // Starting again after a win leaves the hints behind.
            if live.game.outcome == Outcome::Met {
                session.helped_until = session.helped_until.min(live.game.history.cursor() + 1);
            }
            Order::Restart
        }
    });
    focus.clear();
}

fn choose(choice: On<Choose>, live: Live, mut session: ResMut<Session>, mut view: ResMut<BoardView>) {
    session.chosen = match *choice {
        Choose::Person(person) => person,
        Choose::Other => session.chosen.other(),
    };
    view.camera.follow(live.position().cells[session.chosen]);
}

fn clicked(
    event: On<CellClicked>,
    live: Live,
    stage: Res<Stage>,
    session: Res<Session>,
    mut orders: ResMut<Orders>,
    mut notice: ResMut<Notice>,
    mut commands: Commands,
) {
    if win::is_shown(&live.game, &stage) {
        return;
    }
    let position = live.position();
    match click(&live.game.referee(), position, session.active(position), event.0) {
        Click::Choose(person) => commands.trigger(Choose::Person(person)),
        Click::Walk(moves) => orders.extend(moves.0.into_iter().map(|step| Order::Play(step, Origin::Pressed))),
        Click::Unsafe => {
            notice.tell(Tone::Plain, "That walk stops short of danger. Choose a cross itself to stop on it.")
        }
    }
}

fn go_on(_: On<GoOn>, live: Live, mut commands: Commands) {
    if live.game.outcome == Outcome::Met {
        commands.trigger(NextLevel);
    }
}

fn toggle_numbers(_: On<ToggleNumbers>, mut numbers: ResMut<TurnNumbers>) {
    numbers.0 = !numbers.0;
}
