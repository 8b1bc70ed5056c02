//! The solver resource: it searches from the position that the entities hold, and cancels stale searches.

use std::fmt;
use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::sim::{Game, Live};
use crate::app::flow::Screen;
use crate::app::platform::{FrameSystems, Job, Jobs, Meter, Work};
use crate::level::Level;
use crate::rules::{Haunting, Ideas, Outcome, Position};
use crate::solver::{Cancelled, Obstacle, Search, Slips, Solution, slips};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Solver>()
        .add_systems(Update, stop.run_if(resource_removed::<Game>).in_set(FrameSystems::Solve));
    app.add_systems(Update, follow_game.run_if(resource_exists::<Game>).after(stop).in_set(FrameSystems::Solve));
}

/// A level's par, or that it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Par {
    Turn(u32),
    None,
}

impl Par {
    pub fn of(best: &Result<Solution, Obstacle>) -> Self {
        best.as_ref().map_or(Self::None, |solution| Self::Turn(solution.par))
    }
}

impl fmt::Display for Par {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn(turn) => write!(f, "{turn}"),
            Self::None => f.write_str("none"),
        }
    }
}

/// Finds a level's best game, or why there is none.
#[derive(Serialize, Deserialize)]
pub struct FindBest(pub Arc<Level>);

impl Work for FindBest {
    type Answer = Result<Solution, Obstacle>;
    const NAME: &str = "The search for par";

    fn run(self, meter: &Meter) -> Result<Self::Answer, Cancelled> {
        let search = Search::new(&self.0, &meter.cancel);
        Ok(match search.solve()? {
            Some(solution) => Ok(solution),
            None => Err(search.obstacle()?),
        })
    }
}

/// Finds where a game went wrong.
#[derive(Serialize, Deserialize)]
pub struct FindSlips {
    level: Arc<Level>,
    haunting: Haunting,
    positions: Vec<Position>,
}

impl FindSlips {
    /// For the present attempt, up to this point of the history.
    pub fn of(game: &Game, last: usize) -> Self {
        let positions = (game.history.start()..=last).map(|index| game.history.at(index)).collect();
        Self { level: game.level.clone(), haunting: game.haunting.clone(), positions }
    }
}

impl Work for FindSlips {
    type Answer = Slips;
    const NAME: &str = "Going over the game";

    fn run(self, meter: &Meter) -> Result<Slips, Cancelled> {
        slips(&self.level, &self.haunting, &self.positions, &meter.cancel)
    }
}

/// Finds the ideas that a level needs.
#[derive(Serialize, Deserialize)]
struct FindIdeas(Arc<Level>);

impl Work for FindIdeas {
    type Answer = Option<Ideas>;
    const NAME: &str = "The search for ideas";

    fn run(self, meter: &Meter) -> Result<Self::Answer, Cancelled> {
        Search::new(&self.0, &meter.cancel).ideas()
    }
}

/// Finds the best way on from a position.
#[derive(Serialize, Deserialize)]
struct FindRest {
    level: Arc<Level>,
    haunting: Haunting,
    position: Position,
}

impl Work for FindRest {
    type Answer = Option<Solution>;
    const NAME: &str = "The search for a hint";

    fn run(self, meter: &Meter) -> Result<Self::Answer, Cancelled> {
        Search::among(&self.level, self.haunting, &meter.cancel).starting_at(self.position).solve()
    }
}

/// What is known about the game under way.
#[derive(Resource, Default)]
pub struct Solver {
    level: Option<Arc<Level>>,
    best: Option<Job<Result<Solution, Obstacle>>>,
    outlook: Option<Outlook>,
    /// They are looked for once the level has been won.
    ideas: Option<Job<Option<Ideas>>>,
}

struct Outlook {
    position: Position,
    haunting_revision: u32,
    rest: Job<Option<Solution>>,
}

impl Solver {
    /// The level's best game or why there is none, once that is known.
    pub fn best(&self, game: &Game) -> Option<&Result<Solution, Obstacle>> {
        self.best.as_ref().filter(|_| self.follows(game))?.answer()
    }

    pub fn par(&self, game: &Game) -> Option<Par> {
        self.best(game).map(Par::of)
    }

    /// The ideas that the level needs, once they are known.
    pub fn ideas(&self, game: &Game) -> Option<Ideas> {
        *self.ideas.as_ref().filter(|_| self.follows(game))?.answer()?
    }

    /// The best way on from the present position or that there is none, once that is known.
    pub fn outlook(&self, live: &Live) -> Option<&Option<Solution>> {
        self.search_from(live)?.answer()
    }

    fn search_from(&self, live: &Live) -> Option<&Job<Option<Solution>>> {
        let outlook = self.outlook.as_ref().filter(|_| self.follows(&live.game))?;
        let is_present =
            outlook.position == live.position() && outlook.haunting_revision == live.game.haunting_revision;
        is_present.then_some(&outlook.rest)
    }

    fn follows(&self, game: &Game) -> bool {
        self.level.as_ref().is_some_and(|level| Arc::ptr_eq(level, &game.level))
    }
}

fn stop(game: Option<Res<Game>>, mut solver: ResMut<Solver>) {
    if game.is_none() {
        *solver = Solver::default();
    }
}

fn follow_game(live: Live, screen: Res<State<Screen>>, jobs: Res<Jobs>, mut solver: ResMut<Solver>) {
    let game = &live.game;
    if !solver.follows(game) {
        *solver = Solver { level: Some(game.level.clone()), ..default() };
        solver.best = Some(jobs.start(FindBest(game.level.clone())));
    }
    if *screen == Screen::Play && game.outcome == Outcome::Met && solver.ideas.is_none() {
        solver.ideas = Some(jobs.start(FindIdeas(game.level.clone())));
    }
    if *screen == Screen::Play && solver.search_from(&live).is_none() {
        solver.outlook = None;
        let position = live.position();
        let rest = jobs.start(FindRest { level: game.level.clone(), haunting: game.haunting.clone(), position });
        solver.outlook = Some(Outlook { position, haunting_revision: game.haunting_revision, rest });
    }
}
