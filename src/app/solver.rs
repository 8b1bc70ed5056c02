//! The solver resource: searches run on threads of their own, and stale ones are cancelled.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use bevy::prelude::*;

use super::FrameSystems;
use super::navigation::Screen;
use super::pace::Waker;
use super::sim::Game;
use crate::level::Level;
use crate::rules::Position;
use crate::solver::{Cancel, Cancelled, Obstacle, Search, Solution};

/// How long a frame waits for a search, so that on ordinary boards its answer is in that frame.
const PATIENCE: Duration = Duration::from_millis(2);

pub(super) fn plugin(app: &mut App) {
    let workers = Workers { waker: app.world().resource::<Waker>().clone(), running: Arc::default() };
    app.insert_resource(workers).init_resource::<Solver>();
    app.add_systems(Update, follow_game.run_if(resource_exists::<Game>).in_set(FrameSystems::Solve));
}

/// Work on another thread. Dropping it cancels the work.
pub struct Job<T> {
    answer: Arc<OnceLock<T>>,
    cancel: Cancel,
}

impl<T> Job<T> {
    pub fn answer(&self) -> Option<&T> {
        self.answer.get()
    }

    /// Takes the answer out of a job that has one.
    pub fn take(job: &mut Option<Self>) -> Option<T> {
        let answer = Arc::get_mut(&mut job.as_mut()?.answer)?.take()?;
        *job = None;
        Some(answer)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

#[derive(Resource, Clone)]
pub struct Workers {
    waker: Waker,
    running: Arc<AtomicUsize>,
}

impl Workers {
    pub fn spawn<T: Send + Sync + 'static>(
        &self,
        work: impl FnOnce(&Cancel) -> Result<T, Cancelled> + Send + 'static,
    ) -> Job<T> {
        let job = Job { answer: Arc::default(), cancel: Cancel::default() };
        let (answer, cancel, workers) = (job.answer.clone(), job.cancel.clone(), self.clone());
        let (done, wait) = mpsc::channel::<()>();
        self.running.fetch_add(1, Ordering::SeqCst);
        std::thread::spawn(move || {
            if let Ok(found) = work(&cancel) {
                let _ = answer.set(found);
            }
            drop((answer, done));
            workers.running.fetch_sub(1, Ordering::SeqCst);
            workers.waker.wake();
        });
        let _ = wait.recv_timeout(PATIENCE);
        job
    }

    /// Starts the search for a level's best game.
    pub fn solve(&self, level: &Arc<Level>) -> Job<Result<Solution, Obstacle>> {
        let level = level.clone();
        self.spawn(move |cancel| {
            let search = Search::new(&level, cancel);
            search.solve()?.map_or_else(|| search.obstacle().map(Err), |solution| Ok(Ok(solution)))
        })
    }

    #[cfg(test)]
    pub fn are_idle(&self) -> bool {
        self.running.load(Ordering::SeqCst) == 0
    }
}

/// What is known about the game under way.
#[derive(Resource, Default)]
pub struct Solver {
    level: Option<Arc<Level>>,
    best: Option<Job<Result<Solution, Obstacle>>>,
    outlook: Option<(Position, Job<Option<Solution>>)>,
}

impl Solver {
    /// The level's best game or why there is none, once that is known.
    pub fn best(&self, game: &Game) -> Option<&Result<Solution, Obstacle>> {
        self.best.as_ref().filter(|_| self.follows(game))?.answer()
    }

    /// The best way on from the game's present position, once that is known.
    pub fn outlook(&self, game: &Game) -> Option<&Option<Solution>> {
        self.outlook.as_ref().filter(|(from, _)| self.follows(game) && *from == game.history.position())?.1.answer()
    }

    fn follows(&self, game: &Game) -> bool {
        self.level.as_ref().is_some_and(|level| Arc::ptr_eq(level, &game.level))
    }
}

fn follow_game(game: Res<Game>, screen: Res<Screen>, workers: Res<Workers>, mut solver: ResMut<Solver>) {
    if !solver.follows(&game) {
        *solver = Solver { level: Some(game.level.clone()), best: Some(workers.solve(&game.level)), outlook: None };
    }
    let position = game.history.position();
    if *screen == Screen::Play && solver.outlook.as_ref().is_none_or(|(from, _)| *from != position) {
        solver.outlook = None;
        let level = game.level.clone();
        solver.outlook =
            Some((position, workers.spawn(move |cancel| Search::new(&level, cancel).starting_at(position).solve())));
    }
}
