//! The sentences under the board.

use bevy::prelude::*;

use super::controls::Play;
use super::hints::{Help, Hint};
use crate::app::flow::{Notice, Remark, Tone};
use crate::app::game::GameView;
use crate::app::game::sim::{Happening, Live};
use crate::app::game::stage::Stage;
use crate::app::input::Hand;
use crate::level::Person;
use crate::rules::{Idea, Illegal, Move, Outcome};
use crate::solver::reachable;
use crate::words::counted;

pub fn explain_happenings(mut happenings: MessageReader<Happening>, live: Live, mut notice: ResMut<Notice>) {
    let cells = live.position().cells;
    for happening in happenings.read() {
        let words = match happening {
            Happening::TurnHasBegun => {
                format!("Turn {} has already begun. Ask again to end it too.", live.position().turn)
            }
            Happening::Met { .. } => {
                notice.clear();
                continue;
            }
            Happening::Woke => "The board creaks, and a sleeper wakes!".into(),
            Happening::HeldBack => "A held key stops short of danger. Press it again to go on.".into(),
            Happening::Blocked(person, way, Illegal::Door) if cells[*person].toward(*way) == cells[person.other()] => {
                format!(
                    "That door has shut, with {} in it. Stepping out is free, but stepping in takes its plate.",
                    person.other().name()
                )
            }
            Happening::Blocked(_, _, Illegal::Door) => {
                "That door opens while someone stands on the plate with its sign.".into()
            }
            _ => continue,
        };
        notice.tell(Tone::Plain, words);
    }
}

/// What the player most needs to know now.
#[derive(Default)]
pub struct Advice {
    pub first: Option<Remark>,
    /// What would have been first, if nobody were in danger.
    pub second: Option<Remark>,
}

impl Advice {
    /// For where there is room for only one.
    pub fn in_one(self) -> Option<Remark> {
        self.second.or(self.first)
    }
}

/// `warns_unasked` says whether to tell the player when the game can no longer be won.
pub fn advise(view: &GameView, stage: &Stage, hint: &Hint, warns_unasked: bool) -> Advice {
    let notice = view.chrome.notice.remark();
    let lost = || loss(view, stage, warns_unasked);
    match (view.live.game.outcome, danger(&view.live, stage)) {
        (Outcome::Met, _) => Advice { first: notice, second: None },
        (Outcome::Playing, Some(danger)) => {
            Advice { first: Some(danger), second: notice.or_else(lost).or_else(|| hinted(view, hint)) }
        }
        _ => {
            let first = notice
                .or_else(lost)
                .or_else(|| hinted(view, hint))
                .or_else(|| spent(view))
                .or_else(|| how_to_walk(view));
            Advice { first, second: None }
        }
    }
}

/// `Milo`, `Greta` or `both`.
fn who(which: [bool; 2]) -> &'static str {
    if which == [true; 2] { "both" } else { Person::first_of(which).name() }
}

/// It is calm for as long as they can get clear.
fn danger(live: &Live, stage: &Stage) -> Option<Remark> {
    let (tone, words) = match (stage.peril.cornered, live.position().cells.map(|cell| live.is_doomed(cell))) {
        (_, [false, false]) => return None,
        ([false, false], [true, true]) => (Tone::Plain, "Both are on the stripes, and can still get clear.".into()),
        ([false, false], one) => (Tone::Plain, format!("{} is on the stripes, and can still get clear.", who(one))),
        ([true, true], _) => (Tone::Bad, "There is no way off the stripes for both of them this turn!".into()),
        (one, _) => (Tone::Bad, format!("There is no safe way off the stripes for {} this turn!", who(one))),
    };
    Some(Remark::new(tone, words))
}

fn loss(view: &GameView, stage: &Stage, warns_unasked: bool) -> Option<Remark> {
    let game = &view.live.game;
    let are_two = matches!(stage.peril.culprits, [Some(his), Some(hers)] if his != hers);
    let keys = &view.chrome.keys;
    let has_keys = keys.hand() != Hand::Fingers;
    let hint =
        if has_keys { format!("{}, as a hint,", keys.in_sentence(Help::Hint, "Hint")) } else { "“Hint”".into() };

    let words = match (game.outcome, view.solver.best(game), view.solver.outlook(&view.live)) {
        (_, _, Some(Some(_))) => return None,
        (_, Some(Err(obstacle)), _) => format!("This level cannot be won: {obstacle}."),
        (Outcome::Caught(caught), ..) => {
            let ghost = if are_two { "The ringed ghosts" } else { "The ringed ghost" };
            let undo = has_keys.then(|| format!("{} undoes a move, and ", keys.in_sentence(Play::Undo, "Undo")));
            format!(
                "{ghost} caught {}! {}{hint} goes back to where it could be won.",
                who(caught),
                undo.unwrap_or_default()
            )
        }
        (_, _, Some(None)) if warns_unasked => {
            format!("This game can no longer be won. {hint} goes back to where it could.")
        }

        _ => return None,
    };
    Some(Remark::new(Tone::Bad, words))
}

fn hinted(view: &GameView, hint: &Hint) -> Option<Remark> {
    let key = view.chrome.keys.in_sentence(Help::Hint, "Hint");
    if let Some(idea) = hint.idea() {
        return Some(Remark::new(Tone::Good, format!("{} {key} again shows where to meet.", nudge(idea))));
    }
    let rest = hint.meeting(&view.live, &view.solver).filter(|_| hint.is_fresh)?;
    let words = match hint.next_move(&view.live, &view.solver) {
        Some(Move::Step(person, way)) => {
            format!(
                "Next: step {} {}. {key} again shows the rest.",
                person.name(),
                view.board.camera.lie.on_screen(way).name()
            )
        }
        Some(Move::EndTurn) => format!("Next: end the turn. {key} again shows the rest."),
        None => {
            let place = if view.board.camera.shows_all() { String::new() } else { format!(" ({})", rest.meeting) };
            format!("Meet at the heart{place} on turn {}. {key} again shows the next move.", rest.par)
        }
    };
    Some(Remark::new(Tone::Good, words))
}

/// An idea as a hint, which gives no cell away.
fn nudge(idea: Idea) -> &'static str {
    match idea {
        Idea::LongWay => "The short way is lost.",
        Idea::Dash => "Someone has to run across the stripes.",
        Idea::Detour(Person::M) => "He has to come round, or turn back, somewhere.",
        Idea::Detour(Person::G) => "She has to come round, or turn back, somewhere.",
        Idea::Holds(Person::M) => "He has to hold a door for her.",
        Idea::Holds(Person::G) => "She has to hold a door for him.",
        Idea::InPassing => "One of them has to step between the other’s steps.",
        Idea::Waits(Person::M) => "He has to wait for her somewhere.",
        Idea::Waits(Person::G) => "She has to wait for him somewhere.",
        Idea::Wake => "A sleeper has to be woken.",
    }
}

/// What is left to do once someone has used their steps.
fn spent(view: &GameView) -> Option<Remark> {
    let (game, position) = (&view.live.game, view.live.position());
    let has_used_all = |&person: &Person| position.steps_left[person] == 0 && game.level.rules.steps[person] > 0;
    let person = Person::BOTH.into_iter().find(has_used_all)?;
    let (one, other) = (person.name(), person.other().name());
    let key = view.chrome.keys.in_sentence(Play::EndTurn, "End turn");
    let words = if reachable(&game.referee(), position, person.other()).next().is_some() {
        let left = counted(position.steps_left[person.other()].into(), "step");
        format!("{one} has no steps left. {other} can take {left}, or {key} ends the turn.")
    } else {
        format!("{one} has no steps left, and {other} has nowhere to step. {key} ends the turn.")
    };
    Some(Remark::new(Tone::Plain, words))
}

/// Until the first move. Buttons name their keys, but nothing else says what a finger can do.
fn how_to_walk(view: &GameView) -> Option<Remark> {
    let is_new = view.chrome.keys.hand() == Hand::Fingers && view.live.game.history.end() == 0;
    is_new.then(|| Remark::new(Tone::Plain, "Tap a marked cell to walk there, or swipe to step. Hold a cell to plan."))
}
