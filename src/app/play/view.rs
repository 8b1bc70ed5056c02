//! The play screen.

use bevy::prelude::*;

use super::{Play, Session, TurnNumbers, hints, shows_win};
use crate::app::action::Action;
use crate::app::board::{BoardView, middle};
use crate::app::editor::{Edit, Editor};
use crate::app::input::key_for;
use crate::app::library::Current;
use crate::app::navigation::Go;
use crate::app::screens::{BoardScreen, game_header, menu_button};
use crate::app::sim::Game;
use crate::app::solver::Solver;
use crate::app::theme::{El, Style, art, button, column, heading, key_button, legend, row, spacer, stars, text};
use crate::level::{Direction, Person};
use crate::look::{Art, Mood, palette};
use crate::rules::Outcome;
use crate::store::Medal;

pub fn view(world: &World) -> El {
    let (game, session) = (world.resource::<Game>(), world.resource::<Session>());
    let (history, is_playing) = (&game.history, game.outcome == Outcome::Playing);
    let key = |label, action: Play| key_button(world, label, action);
    let mut bar =
        Vec::from(Person::BOTH.map(|person| card(world, person, is_playing && session.active(game) == person)));
    bar.push(spacer());
    if world.contains_resource::<Editor>() && game.outcome != Outcome::Met {
        bar.push(key_button(world, "Edit", Edit::Return));
    }
    bar.extend(is_playing.then(|| key("End turn", Play::EndTurn).primary().pad(14.0, 0.0)));
    bar.push(
        key("Undo", Play::Undo)
            .useful(history.cursor() > 0)
            .styled(Style::Primary, matches!(game.outcome, Outcome::Caught(_))),
    );
    bar.push(key("Redo", Play::Redo).useful(history.cursor() < history.end()));
    if game.outcome != Outcome::Met {
        bar.extend([key("Restart", Play::Restart), key("Hint", Play::Hint)]);
    }
    bar.push(menu_button(world));
    BoardScreen {
        header: game_header(world, game.outcome.describe(history.position().turn), true, None),
        over_board: shows_win(world).then(|| win_card(world)),
        advice: hints::advice(world),
        rows: vec![meanings(world), row(bar).gap(7.0)],
        ..default()
    }
    .build(world)
}

/// A person, their steps left and their keys.
fn card(world: &World, person: Person, is_active: bool) -> El {
    let game = world.resource::<Game>();
    let (left, all, colour) =
        (game.history.position().steps_left[person], game.level.rules.steps[person], palette::person(person));
    let pip = |index: u8| {
        let ring = El::default().size(13.0, 13.0).radius(7.0).outline(colour);
        if index < left { ring.fill(colour) } else { ring }
    };
    let steps = match all {
        0 => row([text("stays put", 13.0, palette::MUTED).one_line()]),
        1..=4 => row((0..all).map(pip)).gap(4.0),
        _ => row([text(format!("{left} of {all}"), 14.0, colour).bold().one_line()]),
    };
    let keys = [Direction::Up, Direction::Left, Direction::Down, Direction::Right]
        .map(|way| key_for(world, &Play::Step(person, way).into()));
    let keys = match keys.concat().as_str() {
        _ if all == 0 => String::new(),
        "↑←↓→" => "Arrows".into(),
        "" => format!("{} switches", key_for(world, &Play::Switch.into())),
        pad if pad.starts_with("RS") => "Right stick".into(),
        own => own.chars().take(8).collect(),
    };
    let name = text(game.level.letter(person).to_string(), 15.0, palette::TEXT).bold().one_line();
    let lines = column([row([name, steps]).gap(7.0), text(keys, 12.0, palette::MUTED).one_line()]).gap(1.0);
    let card = row([art(Art::Person(person, Mood::Calm), 38.0), lines])
        .gap(5.0)
        .does(Play::Choose(person))
        .styled(Style::Quiet, true)
        .height(52.0);
    card.with(|node| node.padding = UiRect::new(px(4), px(12), px(0), px(0))).outline(if is_active {
        colour
    } else {
        palette::PANEL
    })
}

fn meanings(world: &World) -> El {
    let level = &world.resource::<Game>().level;
    let numbers = world.resource::<TurnNumbers>().0 && level.ghosts_spread();
    let marks = |mark: fn(Person) -> Art| {
        Person::BOTH.into_iter().filter(|&person| level.rules.steps[person] > 0).map(mark).collect()
    };
    let mut entries = vec![(marks(if numbers { Art::Visited } else { Art::Reach }), "in reach this turn".into())];
    if level.ghosts_spread() {
        entries.push((vec![Art::Forecast], "haunted next turn".into()));
        entries.push((marks(if numbers { Art::Frontier } else { Art::Fatal }), "pass, but don’t stop".into()));
        let toggle = key_for(world, &Play::Numbers.into());
        entries.extend((!toggle.is_empty()).then(|| {
            (
                Vec::new(),
                if numbers {
                    "numbers: the turn a cell is haunted".into()
                } else {
                    format!("{toggle}: when each cell is haunted")
                },
            )
        }));
    }
    legend(entries)
}

fn win_card(world: &World) -> El {
    let (game, current) = (world.resource::<Game>(), world.resource::<Current>());
    let position = game.history.position();
    let par = world
        .resource::<Solver>()
        .best(game)
        .and_then(|best| best.as_ref().ok())
        .map_or(position.turn, |best| best.par);
    let medal = Medal::earned(position.turn, par, world.resource::<Session>().is_hinted(game));
    let praise = match medal {
        Medal::Met => format!("It can be done on turn {par}."),
        Medal::AtPar => "At par! Do it without hints for the last star.".into(),
        Medal::Unaided => "At par. Nothing is faster!".into(),
    };
    let next = match current.pack.after(current.index) {
        _ if world.contains_resource::<Editor>() => "Back to the editor",
        None if current.pack.entries.len() > 1 => "Finish",
        _ => "Next level",
    };
    let buttons = [
        button(next, Go::Next).primary(),
        button("Retry", Play::Restart),
        button("Watch the optimum", Play::Watch),
        button("Compare mine", Action::Play(Play::WatchOwn)),
    ];
    let words =
        column([heading(format!("Met on turn {}", position.turn)), text(praise, 15.0, palette::MUTED)]).gap(2.0);
    let card = column([row([stars(Some(medal), 34.0), words]).gap(18.0), row(buttons)])
        .gap(14.0)
        .pad(22.0, 16.0)
        .fill(palette::PANEL)
        .outline(palette::OUTLINE)
        .radius(16.0);
    // It takes the half of the board that the two are not in.
    let camera = &world.resource::<BoardView>().camera;
    let they_are_high = camera.to_window(middle(position.cells[Person::M])).y < camera.window().center().y;
    row([card])
        .cover()
        .pad(0.0, 14.0)
        .centred()
        .with(|node| node.align_items = if they_are_high { AlignItems::End } else { AlignItems::Start })
}
