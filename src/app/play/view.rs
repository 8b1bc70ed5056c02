//! The play screen.

use bevy::prelude::*;

use super::advice::{Advice, advise};
use super::controls::{Choose, Play, ToggleNumbers};
use super::hints::{Help, Hint};
use super::planning::{Planning, Times};
use super::{Session, TurnNumbers, win};
use crate::app::flow::BackToEditor;

use crate::app::game::stage::Stage;
use crate::app::game::{BoardScreen, GameView, Library};
use crate::app::input::Hand;
use crate::app::platform::{Kept, Settings};
use crate::app::ui::{
    Element, Emphasis, Interface, ScreenView, art, column, legend, menu_item, row, spacer, text, type_style,
};
use crate::level::{Direction, Kind, Person};
use crate::look::{Art, Mood, palette};
use crate::rules::Outcome;

pub fn describe(
    view: GameView,
    session: Res<Session>,
    hint: Res<Hint>,
    stage: Res<Stage>,
    planning: Res<Planning>,
    numbers: Res<TurnNumbers>,
    library: Res<Library>,
    settings: Res<Kept<Settings>>,
    mut interface: ResMut<Interface>,
) {
    let is_first_chapter =
        library.is_campaign(&view.current.pack) && view.current.chapter().is_some_and(|(number, _)| number == 1);
    let Advice { first, second } =
        advise(&view, &stage, &hint, settings.always_warn || is_first_chapter || view.is_testing());
    let (sentence, rows) = if view.chrome.room.is_small() {
        let sentence = planning.times().map(Times::sentence).or(Advice { first, second }.in_one());
        (sentence, small_bar(&view, &session))
    } else {
        // A second sentence takes the legend's place, and so does the answer to pointing.
        let under_sentence = match (second, planning.times()) {
            (Some(second), _) => view.chrome.sentence(Some(second)).height(22.0),
            (None, Some(times)) => legend(times.meanings().into_iter().chain(threat(&view))),
            (None, None) => meanings(&view, numbers.0),
        };
        (first, vec![under_sentence, bar(&view, &session)])
    };

    let position = view.live.position();
    let has_card = win::is_shown(&view.live.game, &stage);
    let state = view.live.describe();
    let screen = BoardScreen {
        header: view.header(&state, false, None),
        over_board: planning
            .times()
            .and_then(|times| times.label(&view.board, position.cells[session.active(position)])),
        card: has_card.then(|| win::card(&view, &session, &stage)),
        broken: view.current.broken.as_ref(),
        sentence,
        rows,
        ..default()
    };
    let mut menu_items = vec![
        menu_item("Watch the solution", Help::Solution),
        menu_item("Watch my moves", Help::OwnMoves),
        menu_item(if numbers.0 { "Hide turn numbers" } else { "Show turn numbers" }, ToggleNumbers),
        view.edit_item(),
    ];
    if has_card && view.chrome.room.is_small() {
        menu_items.push(menu_item("Undo", Play::Undo));
    }
    let root = screen.build(&view.chrome, &view.board);
    interface.screen = ScreenView { root, has_card, menu_items, subject: Some(view.subject(state)) };
}

fn bar(view: &GameView, session: &Session) -> Element {
    let (chrome, game) = (&view.chrome, &view.live.game);
    let is_playing = game.outcome == Outcome::Playing;
    let has_won = game.outcome == Outcome::Met;
    let active = session.active(view.live.position());
    let mut buttons = Vec::from(Person::BOTH.map(|person| card(view, person, is_playing && person == active)));
    buttons.push(spacer());
    if view.is_testing() && !has_won {
        buttons.push(chrome.key_button("Edit", BackToEditor));
    }
    if is_playing {
        buttons.push(chrome.key_button("End turn", Play::EndTurn).primary().pad(14.0, 0.0));
    }
    let is_caught = !is_playing && !has_won;
    if is_caught {
        buttons.push(chrome.key_button("Compare mine", Help::OwnMoves));
    }
    buttons.push(chrome.key_button("Undo", Play::Undo).useful_if(game.history.cursor() > 0).primary_if(is_caught));
    buttons.push(chrome.key_button("Redo", Play::Redo).useful_if(game.history.cursor() < game.history.end()));
    if !has_won {
        buttons.push(chrome.key_button("Restart", Play::Restart));
        buttons.push(chrome.key_button("Hint", Help::Hint));
    }
    buttons.push(chrome.menu_button());
    row(buttons).gap(7.0)
}

/// The same in two rows, for a small room.
fn small_bar(view: &GameView, session: &Session) -> Vec<Element> {
    let (chrome, game) = (&view.chrome, &view.live.game);
    let active = session.active(view.live.position());
    let first = match game.outcome {
        Outcome::Caught(_) => row([chrome.key_button("Compare mine", Help::OwnMoves)]),
        outcome => row(Person::BOTH.map(|person| card(view, person, person == active))).child(
            chrome
                .key_button("End turn", Play::EndTurn)
                .primary_if(outcome == Outcome::Playing)
                .useful_if(outcome == Outcome::Playing),
        ),
    };
    let undo = chrome.key_button("Undo", Play::Undo).useful_if(game.history.cursor() > 0);
    let second = row([
        undo.primary_if(matches!(game.outcome, Outcome::Caught(_))),
        chrome.key_button("Redo", Play::Redo).useful_if(game.history.cursor() < game.history.end()),
        chrome.key_button("Restart", Play::Restart),
        if view.is_testing() { chrome.key_button("Edit", BackToEditor) } else { chrome.key_button("Hint", Help::Hint) },
        chrome.menu_button(),
    ]);
    vec![first.gap(6.0).height(52.0), second.gap(6.0)]
}

/// A person and their steps left, and where there is room their name and keys.
fn card(view: &GameView, person: Person, is_active: bool) -> Element {
    let level = &view.live.game.level;
    let colour = palette::person(person);
    let (left, all) = (view.live.position().steps_left[person], level.rules.steps[person]);
    let pip = |index: u8| {
        let ring = Element::default().size(13.0, 13.0).radius(7.0).outline(colour);
        if index < left { ring.fill(colour) } else { ring }
    };
    let steps = match all {
        0 => row([text("stays put", type_style::CAPTION.muted()).one_line()]),
        1..=4 => row((0..all).map(pip)).gap(4.0),
        _ => row([text(format!("{left} of {all}"), type_style::SMALL.bold().coloured(colour)).one_line()]),
    };
    let keys = if all == 0 { String::new() } else { step_keys(view, person) };
    let name = text(person.name(), type_style::BODY.bold()).one_line();
    let top = row((!view.chrome.room.is_small()).then_some(name)).child(steps).gap(7.0);
    let keys = (view.chrome.keys.hand() != Hand::Fingers).then_some(keys);
    let lines = column([top]).children(keys.map(|keys| text(keys, type_style::FINE).one_line())).gap(1.0);
    let is_small = view.chrome.room.is_small();
    let card = row([art(Art::person(person, Mood::Calm), if is_small { 36.0 } else { 42.0 }), lines]);
    let card = card.gap(5.0).height(if is_small { 48.0 } else { 52.0 }).named(person.name());
    let card = card.does(Choose::Person(person)).emphasis(Emphasis::Quiet);
    let card = card.with(|node| node.padding = UiRect::new(px(6), px(if is_small { 8 } else { 14 }), px(0), px(0)));

    card.outline(if is_active { colour } else { palette::PANEL })
}

fn step_keys(view: &GameView, person: Person) -> String {
    let keys = &view.chrome.keys;
    let ways = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
    match ways.map(|way| keys.label(Play::Step(person, way))).concat().as_str() {
        "↑←↓→" => "Arrows".into(),
        "" => format!("{} switches", keys.label(Choose::Other)),
        pad if pad.starts_with("RS") => "Right stick".into(),
        own => own.chars().take(8).collect(),
    }
}

fn threat(view: &GameView) -> Option<(Vec<Art>, String)> {
    view.board.scene.has_stakes().then(|| (vec![Art::Threat], "haunted next turn if woken".into()))
}

fn meanings(view: &GameView, numbers_are_on: bool) -> Element {
    let game = &view.live.game;
    let spreads = game.referee().spreads(view.live.position());
    let has_numbers = numbers_are_on && spreads;
    let marks = |mark: fn(Person) -> Art| {
        Person::BOTH.into_iter().filter(|&person| game.level.rules.steps[person] > 0).map(mark).collect()
    };
    let mut entries = vec![(marks(if has_numbers { Art::Visited } else { Art::Reach }), "in reach this turn".into())];
    if let Some(threat) = threat(view) {
        entries.push(threat);
    } else if !spreads && !game.level.board.sleepers().is_empty() {
        entries.push(([Kind::Creak, Kind::Sleeper].map(Art::Piece).into(), "a creaky board wakes its sleeper".into()));
    }
    if spreads {
        entries.push((vec![Art::Forecast], "haunted next turn".into()));
    }
    if spreads || view.board.scene.has_stakes() {
        entries.push((marks(if has_numbers { Art::Frontier } else { Art::Fatal }), "pass, but don’t stop".into()));
        match view.chrome.keys.label(ToggleNumbers) {
            key if key.is_empty() || view.board.scene.has_stakes() => {}
            _ if has_numbers => entries.push((Vec::new(), "numbers: the turn a cell is haunted".into())),
            key => entries.push((Vec::new(), format!("{key}: when each cell is haunted"))),
        }
    }
    legend(entries)
}
