//! The help that an exact solver can give, and the sentence under the board.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Play, Session, watch};
use crate::app::board::BoardView;
use crate::app::editor::Editor;
use crate::app::input::key_or_name;
use crate::app::library::{self, Current};
use crate::app::notice::{Notice, Tone, tell};
use crate::app::pace::Pace;
use crate::app::replay::Showing;
use crate::app::saves::Kept;
use crate::app::settings::Settings;
use crate::app::sim::{Game, Happening, Order, Orders};
use crate::app::solver::{Job, Solver, Workers};
use crate::level::{Cell, Person};
use crate::rules::{Illegal, Move, Outcome, Position};
use crate::solver::Search;
use crate::words::counted;

#[derive(Default)]
pub struct Hint {
    /// Where to meet, then the next move, then the rest.
    stage: u8,
    /// The position that the stage is for.
    at: Position,
    /// Whether a hint has been asked for at that position.
    is_fresh: bool,
    /// A hint was asked for at that position, so the solver's answer is awaited.
    is_asked: bool,
    /// The search for the last point of the history from which the game could be won.
    rewind: Option<Job<usize>>,
}

impl Hint {
    /// The meeting cell and the next move, as far as they have been given away.
    pub fn shown(&self, game: &Game, solver: &Solver) -> (Option<Cell>, Option<Move>) {
        let solution = solver.outlook(game).and_then(Option::as_ref).filter(|_| game.outcome == Outcome::Playing);
        let given = |stage: u8| solution.filter(|_| self.stage >= stage);
        (given(1).map(|solution| solution.meeting), given(2).and_then(|solution| solution.moves.0.first().copied()))
    }
}

pub fn ask(world: &mut World) {
    forget_if_moved(world);
    if world.resource::<Game>().outcome != Outcome::Met {
        let mut session = world.resource_mut::<Session>();
        session.note_hint();
        (session.hint.is_asked, session.hint.is_fresh) = (true, true);
        session.hint.stage += 1;
    }
}

/// After a move the meeting cell stays marked, and the next move has to be asked for again.
fn forget_if_moved(world: &mut World) {
    let game = world.resource::<Game>();
    let (position, is_restarted) = (game.history.position(), game.history.cursor() == game.history.start());
    let hint = &mut world.resource_mut::<Session>().into_inner().hint;
    if hint.at != position {
        *hint = Hint { stage: hint.stage.min(u8::from(!is_restarted)), at: position, ..default() };
    }
}

pub fn follow(world: &mut World) {
    forget_if_moved(world);
    if let Some(index) = Job::take(&mut world.resource_mut::<Session>().hint.rewind) {
        let undone = counted(world.resource::<Game>().history.cursor() - index, "move");
        world.resource_mut::<Orders>().push_back(Order::Seek(index));
        world.resource_mut::<Pace>().keep_awake_if(true);
        return tell(
            world,
            Tone::Good,
            format!("That game could no longer be won. Rewound {undone}, to the last point where it can."),
        );
    }
    let (game, solver, hint) =
        (world.resource::<Game>(), world.resource::<Solver>(), &world.resource::<Session>().hint);
    let (true, Some(outlook), Some(best)) = (hint.is_asked, solver.outlook(game), solver.best(game)) else { return };
    let (mut stage, mut rewind) = (hint.stage, None);
    match (outlook, best) {
        (Some(rest), _) if stage >= 3 => {
            let mut moves = game.history.moves();
            let from = moves.0.len();
            moves.0.extend(&rest.moves.0);
            return watch(world, Showing { moves: Some(moves), from: Some(from), ..default() });
        }
        (Some(_), _) => {}
        (None, Ok(_)) => (stage, rewind) = (0, Some(last_winnable(game, world.resource()))),
        (None, Err(_)) => stage = 0,
    }
    world.resource_mut::<Pace>().keep_awake_if(true);
    let hint = &mut world.resource_mut::<Session>().into_inner().hint;
    (hint.stage, hint.rewind, hint.is_asked) = (stage, rewind, false);
}

/// Once a game cannot be won it never can again, so the last point where it could is found by halving.
fn last_winnable(game: &Game, workers: &Workers) -> Job<usize> {
    let (level, start) = (game.level.clone(), game.history.start());
    let positions: Vec<_> = (start..game.history.cursor()).map(|index| game.history.at(index)).collect();
    workers.spawn(move |cancel| {
        let winnable = positions.partition_point(|&position| {
            matches!(Search::new(&level, cancel).starting_at(position).par(), Ok(Some(_)))
        });
        cancel.check().map(|()| start + winnable.saturating_sub(1))
    })
}

pub fn explain_refusals(mut happenings: MessageReader<Happening>, game: Res<Game>, mut notice: ResMut<Notice>) {
    let position = game.history.position();
    for happening in happenings.read() {
        notice.0 = match *happening {
            Happening::TurnHasBegun => {
                Some((Tone::Plain, format!("Turn {} has already begun. Ask again to end it too.", position.turn)))
            }
            Happening::HeldBack => {
                Some((Tone::Plain, "A held key stops short of danger. Press it again to go on.".into()))
            }
            Happening::Blocked(_, _, Illegal::Door) => {
                Some((Tone::Plain, "That door opens while someone stands on the plate with its sign.".into()))
            }
            _ => continue,
        };
    }
}

/// What the player most needs to know now.
pub fn advice(world: &World) -> Option<(Tone, String)> {
    let (game, solver, session) = (world.resource::<Game>(), world.resource::<Solver>(), world.resource::<Session>());
    let (position, name) = (game.history.position(), |person| game.level.letter(person));
    let key = |action: Play| key_or_name(world, &action.into());
    let who = |which: [bool; 2]| match which {
        [true, true] => "Both are".into(),
        _ => format!("{} is", name(Person::first_of(which))),
    };
    let doomed = position.cells.map(|cell| game.is_doomed(cell));
    let (meeting, next) = session.hint.shown(game, solver);
    Some(match (game.outcome, solver.best(game), solver.outlook(game)) {
        (Outcome::Met, ..) => return None,
        (_, Some(Err(obstacle)), _) => (Tone::Bad, format!("This level cannot be won: {obstacle}.")),
        (Outcome::Caught(caught), ..) => (
            Tone::Bad,
            format!(
                "{} caught! {} undoes a move, and {} goes back to where it could still be won.",
                who(caught),
                key(Play::Undo),
                key(Play::Hint)
            ),
        ),
        (_, _, Some(None)) if warns_unasked(world) => {
            (Tone::Bad, format!("This game can no longer be won. {} goes back to where it could.", key(Play::Hint)))
        }
        _ if next.is_some() => {
            let what = if let Some(Move::Step(person, way)) = next {
                format!("step {} {}", name(person), way.name())
            } else {
                "end the turn".into()
            };
            (Tone::Good, format!("Next: {what}. {} again shows the rest.", key(Play::Hint)))
        }
        (_, _, Some(Some(rest))) if meeting.is_some() && session.hint.is_fresh => {
            let place = if world.resource::<BoardView>().camera.shows_all() {
                String::new()
            } else {
                format!(" ({})", rest.meeting)
            };
            (
                Tone::Good,
                format!(
                    "Meet at the heart{place} on turn {}. {} again shows the next move.",
                    rest.par,
                    key(Play::Hint)
                ),
            )
        }
        _ if doomed != [false; 2] => {
            (Tone::Bad, format!("{} on the stripes, and will be caught there when this turn ends!", who(doomed)))
        }
        _ => {
            let spent = Person::BOTH
                .into_iter()
                .find(|&person| position.steps_left[person] == 0 && game.level.rules.steps[person] > 0)?;
            let left = counted(position.steps_left[spent.other()].into(), "step");
            (
                Tone::Plain,
                format!(
                    "{} has no steps left. {} can take {left}, or {} ends the turn.",
                    name(spent),
                    name(spent.other()),
                    key(Play::EndTurn)
                ),
            )
        }
    })
}

fn warns_unasked(world: &World) -> bool {
    let current = world.resource::<Current>();
    let is_first_chapter = Arc::ptr_eq(&current.pack, &library::campaign(world))
        && current.chapter().is_some_and(|(number, _)| number == 1);
    world.resource::<Kept<Settings>>().always_warn || is_first_chapter || world.contains_resource::<Editor>()
}
