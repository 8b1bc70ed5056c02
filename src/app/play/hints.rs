//! The help that an exact solver can give. All of it costs the third star, and asks before it does.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Session;
use crate::app::flow::{Notice, Screen, SetAside, Showing, StartWatch, Tone, WatchMoves};
use crate::app::game::sim::{Live, Order, Orders};
use crate::app::game::{FindSlips, Par, Records, Solver, ask_about_star};
use crate::app::platform::{Job, Jobs, Meter, Pace, Work};
use crate::level::Level;
use crate::rules::{Haunting, Idea, Ideas, Move, Moves, Outcome, Position};
use crate::solver::{Cancelled, Search, Slips, Solution};
use crate::words::counted;

pub(super) fn plugin(app: &mut App) {
    let is_playing = || in_state(Screen::Play);
    app.add_observer(ask_first.run_if(is_playing())).add_observer(give.run_if(is_playing()));
    app.add_observer(watch_moves.run_if(is_playing()));
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum Help {
    Hint,
    /// Watches the optimal game.
    Solution,
    /// Watches the game so far beside the optimal route.
    OwnMoves,
    /// The same for these.
    Moves(Moves),
}

/// The player knows what it costs.
#[derive(Event, Clone, Debug, PartialEq)]
struct Agreed(Help);

/// How much hints have given away.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Given {
    #[default]
    Nothing,
    Idea,
    Meeting,
    NextMove,
    Rest,
}

impl Given {
    fn more(self) -> Self {
        match self {
            Self::Nothing => Self::Idea,
            Self::Idea => Self::Meeting,
            Self::Meeting => Self::NextMove,
            Self::NextMove | Self::Rest => Self::Rest,
        }
    }
}

#[derive(Resource, Default)]
pub struct Hint {
    given: Given,
    /// The position that this is for.
    at: Position,
    /// Whether a hint has been asked for at that position.
    pub is_fresh: bool,
    /// Whether the solver's answer to that is awaited.
    is_awaited: bool,
    /// The search for the idea that is named.
    idea: Option<Job<Option<Idea>>>,
    /// The search for the last point of the history from which the game could be won.
    rewind: Option<Job<Slips>>,
    /// What is watched once the game has been saved.
    to_watch: Option<Showing>,
}

impl Hint {
    /// The idea that has just been named.
    pub fn idea(&self) -> Option<Idea> {
        *self.idea.as_ref().filter(|_| self.given == Given::Idea)?.answer()?
    }

    /// The rest of the game, if its meeting has been given away.
    pub fn meeting<'a>(&self, live: &Live, solver: &'a Solver) -> Option<&'a Solution> {
        let is_given = self.given >= Given::Meeting && live.game.outcome == Outcome::Playing;
        solver.outlook(live)?.as_ref().filter(|_| is_given)
    }

    pub fn next_move(&self, live: &Live, solver: &Solver) -> Option<Move> {
        self.meeting(live, solver).filter(|_| self.given >= Given::NextMove)?.moves.0.first().copied()
    }

    /// After a move the meeting cell stays marked, and an idea or the next move has to be asked for again.
    fn forget_if_moved(&mut self, live: &Live) {
        if self.at != live.position() {
            let history = &live.game.history;
            let is_restarted = history.cursor() == history.start();
            let given = if is_restarted || self.given < Given::Meeting { Given::Nothing } else { Given::Meeting };
            *self = Self { given, at: live.position(), to_watch: self.to_watch.take(), ..default() };
        }
    }
}

fn watch_moves(event: On<WatchMoves>, mut commands: Commands) {
    commands.trigger(Help::Moves(event.0.clone()));
}

fn ask_first(
    help: On<Help>,
    live: Live,
    session: Res<Session>,
    solver: Res<Solver>,
    records: Records,
    mut commands: Commands,
) {
    let game = &live.game;
    let can_earn_it = game.outcome != Outcome::Met && !session.is_hinted(game) && solver.par(game) != Some(Par::None);
    if !(can_earn_it && records.lacks_third_star()) {
        return commands.trigger(Agreed(help.clone()));
    }
    let is_lost = matches!(game.outcome, Outcome::Caught(_));
    let (deed, yes) = match *help {
        Help::Hint if is_lost => ("Undo is free, but being shown where it could still be won", "Go back there"),
        Help::Hint => ("A hint", "Take the hint"),
        Help::Solution => ("Watching the solution", "Watch"),
        Help::OwnMoves | Help::Moves(_) => ("A replay shows the optimal route, so watching one", "Watch"),
    };
    commands.trigger(ask_about_star(deed, yes, Agreed(help.clone())));
}

fn give(event: On<Agreed>, live: Live, mut session: ResMut<Session>, mut hint: ResMut<Hint>) {
    let has_won = live.game.outcome == Outcome::Met;
    if !has_won {
        session.note_hint();
    }
    hint.forget_if_moved(&live);
    match &event.0 {
        Help::Hint if has_won => {}
        Help::Hint => {
            hint.given = hint.given.more();
            hint.is_fresh = true;
            hint.is_awaited = true;
        }
        Help::Solution => hint.to_watch = Some(Showing::default()),
        Help::OwnMoves => hint.to_watch = Some(Showing { moves: Some(live.game.history.moves()), ..default() }),
        Help::Moves(moves) => hint.to_watch = Some(Showing { moves: Some(moves.clone()), ..default() }),
    }
}

pub fn follow(
    live: Live,
    solver: Res<Solver>,
    jobs: Res<Jobs>,
    mut hint: ResMut<Hint>,
    mut orders: ResMut<Orders>,
    mut notice: ResMut<Notice>,
    mut pace: ResMut<Pace>,
) {
    let history = &live.game.history;
    hint.forget_if_moved(&live);
    if let Some(Slips { game_lost: Some(number), .. }) = Job::finish(&mut hint.rewind) {
        let index = history.start() + number.saturating_sub(1);
        let undone = counted(history.cursor().saturating_sub(index), "move");
        orders.push_back(Order::Seek(index));
        notice.tell(
            Tone::Good,
            format!("That game could no longer be won. Rewound {undone}, to the last point where it can."),
        );
        pace.keep_awake();
        return;
    }
    // Where no idea is needed, the first hint is the second.
    if hint.given == Given::Idea
        && hint.idea.as_ref().is_some_and(|idea| idea.answer() == Some(&None) || idea.has_failed())
    {
        hint.given = Given::Meeting;
    }
    let (Some(outlook), Some(par)) = (solver.outlook(&live), solver.par(&live.game)) else { return };
    if !hint.is_awaited {
        return;
    }
    hint.is_awaited = false;
    pace.keep_awake();
    match outlook {
        Some(rest) if hint.given == Given::Rest => {
            let mut moves = history.moves();
            let from = moves.0.len();
            moves.0.extend(&rest.moves.0);
            hint.to_watch = Some(Showing { moves: Some(moves), from: Some(from), ..default() });
        }
        Some(rest) if hint.given == Given::Idea => {
            let (level, haunting) = (live.game.level.clone(), live.game.haunting.clone());
            hint.idea =
                Some(jobs.start(FindIdea { level, haunting, position: live.position(), moves: rest.moves.clone() }));
        }
        Some(_) => {}
        None => {
            hint.given = Given::Nothing;
            if par != Par::None {
                hint.rewind = Some(jobs.start(FindSlips::of(&live.game, history.cursor())));
            }
        }
    }
}

/// Sets the game aside, to come back to after watching.
pub fn leave_to_watch(live: Live, session: Res<Session>, mut hint: ResMut<Hint>, mut commands: Commands) {
    if let Some(showing) = hint.to_watch.take() {
        let game = SetAside { history: live.game.history.clone(), hinted: session.is_hinted(&live.game) };
        commands.trigger(StartWatch(Showing { game: Some(game), ..showing }));
    }
}

/// Finds an idea that it takes to win from a position.
#[derive(Serialize, Deserialize)]
struct FindIdea {
    level: Arc<Level>,
    haunting: Haunting,
    position: Position,
    /// The best way on.
    moves: Moves,
}

impl Work for FindIdea {
    type Answer = Option<Idea>;
    const NAME: &str = "The search for a hint";

    /// It is the first that the best way uses, unless that is only a waking, which the board makes plain.
    fn run(self, meter: &Meter) -> Result<Option<Idea>, Cancelled> {
        let search = Search::among(&self.level, self.haunting, &meter.cancel).starting_at(self.position);
        let Some(needed) = search.ideas()? else { return Ok(None) };
        let in_order = search.uses(&self.moves).into_iter().flat_map(Ideas::iter).filter(|&idea| idea != Idea::Wake);
        Ok(in_order.chain([Idea::LongWay, Idea::Wake]).find(|&idea| needed.contains(idea)))
    }
}
