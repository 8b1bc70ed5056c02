//! Writes progress, settings, drafts and exports on a thread of their own, and reports what fails.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;

use super::FrameSystems;
use super::notice::{Notice, Tone, tell};
use super::pace::Waker;
use crate::store::{Home, Progress, Stored, Versioned};

pub(super) fn plugin(app: &mut App) {
    let (saves, waker) = (app.world().resource::<Saves>().clone(), app.world().resource::<Waker>().clone());
    lock(&saves.state).waker = Some(waker);
    Kept::<Progress>::load(app.world_mut(), &saves.home.data);
    app.add_systems(Update, show_news.in_set(FrameSystems::Receive));
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct State {
    news: Option<(Tone, String)>,
    waker: Option<Waker>,
}

#[derive(Resource, Clone)]
pub struct Saves {
    pub home: Home,
    jobs: Sender<Box<dyn FnOnce() + Send>>,
    state: Arc<Mutex<State>>,
}

impl Saves {
    pub fn new(home: Home) -> Self {
        let (jobs, queue) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        std::thread::spawn(move || queue.into_iter().for_each(|job| job()));
        Self { home, jobs, state: Arc::default() }
    }

    /// Writes `what` after all that was asked for before it.
    pub fn write(&self, what: &'static str, job: impl FnOnce() -> io::Result<()> + Send + 'static) {
        self.write_and_say(what, None, job);
    }

    /// The same, with a notice for when it has worked.
    pub fn write_and_say(
        &self,
        what: &'static str,
        done: Option<String>,
        job: impl FnOnce() -> io::Result<()> + Send + 'static,
    ) {
        let state = self.state.clone();
        let _ = self.jobs.send(Box::new(move || {
            let news = match job() {
                Ok(()) => done.map(|done| (Tone::Good, done)),
                Err(error) => Some((Tone::Bad, format!("Your {what} could not be saved: {error}"))),
            };
            if news.is_some() {
                let mut state = lock(&state);
                state.news = news;
                state.waker.iter().for_each(Waker::wake);
            }
        }));
    }

    /// Waits for every write, and gives any news of them that has not been shown.
    pub fn flush(&self) -> Option<String> {
        let (done, wait) = mpsc::channel();
        let _ = self.jobs.send(Box::new(move || _ = done.send(())));
        let _ = wait.recv();
        lock(&self.state).news.clone().map(|(_, news)| news)
    }
}

fn show_news(saves: Res<Saves>, mut notice: ResMut<Notice>) {
    if let Some(news) = lock(&saves.state).news.take() {
        notice.0 = Some(news);
    }
}

type Change<T> = Box<dyn Fn(&mut T) + Send>;

/// A stored value. A change is made to it at once, and again to whatever is on disk, where another
/// copy of the game may have made its own.
#[derive(Resource, Deref)]
pub struct Kept<T: Send + Sync + 'static> {
    #[deref]
    value: T,
    file: Stored<T>,
    unwritten: Arc<Mutex<Vec<Change<T>>>>,
    saves: Saves,
}

impl<T: Versioned + Default + Clone + Send + Sync> Kept<T> {
    pub fn load(world: &mut World, folder: &std::path::Path) {
        let file = Stored::new(folder);
        let (value, passed_over) = file.load();
        if let Some(sentence) = passed_over {
            tell(world, Tone::Bad, sentence);
        }
        world.insert_resource(Self {
            value,
            file,
            unwritten: Arc::default(),
            saves: world.resource::<Saves>().clone(),
        });
    }

    pub fn change(&mut self, change: impl Fn(&mut T) + Send + 'static) {
        change(&mut self.value);
        lock(&self.unwritten).push(Box::new(change));
        self.write();
    }

    /// Writes whatever changes have not been written.
    pub fn write(&self) {
        let (file, unwritten) = (self.file.clone(), self.unwritten.clone());
        self.saves.write(T::NAME, move || {
            let changes = std::mem::take(&mut *lock(&unwritten));
            if changes.is_empty() {
                return Ok(());
            }
            // Changes that cannot be written now go with the next one.
            file.update(|value| changes.iter().for_each(|change| change(value)))
                .inspect_err(|_| _ = lock(&unwritten).splice(..0, changes))
        });
    }
}
