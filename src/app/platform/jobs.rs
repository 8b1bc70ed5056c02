//! Whatever may take over a few milliseconds runs as a job, out of the frame's way.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::frame::{Inbox, lock};
use super::target::{self, Runner};
use crate::solver::{Cancel, Cancelled};

/// Progress asks for a frame at most this often.
const BETWEEN_REPORTS: Duration = Duration::from_millis(120);

/// A question as plain data.
pub trait Work: Send + 'static {
    type Answer: Send + Sync + 'static;
    /// What it is, as the subject of a sentence.
    const NAME: &str;
    /// Whether it is finished even if its job is dropped or the game quits.
    const MUST_FINISH: bool = false;

    fn run(self, meter: &Meter) -> Result<Self::Answer, Cancelled>;
}

/// What can be sent to a browser's worker, which shares no memory with the page.
pub trait Portable: Serialize + DeserializeOwned {}

impl<T: Serialize + DeserializeOwned> Portable for T {}

/// What a job and its work share.
pub struct Meter {
    name: &'static str,
    pub cancel: Cancel,
    done: AtomicUsize,
    all: AtomicUsize,
    has_failed: AtomicBool,
    reported: Mutex<Instant>,
    pub(super) inbox: Inbox,
}

impl Meter {
    pub(super) fn new(name: &'static str, inbox: Inbox) -> Self {
        Self {
            name,
            cancel: Cancel::default(),
            done: AtomicUsize::new(0),
            all: AtomicUsize::new(0),
            has_failed: AtomicBool::new(false),
            reported: Mutex::new(Instant::now()),
            inbox,
        }
    }

    pub(super) fn fail(&self) {
        self.has_failed.store(true, Ordering::Relaxed);
        self.inbox.report(format!("{} has failed.", self.name));
    }
    /// Says how many parts are done, of `all`, which is 0 if that is not known.
    pub fn report(&self, done: usize, all: usize) {
        self.done.store(done, Ordering::Relaxed);
        self.all.store(all, Ordering::Relaxed);
        let mut reported = lock(&self.reported);
        if reported.elapsed() > BETWEEN_REPORTS {
            *reported = Instant::now();
            target::pass_on_progress(done, all);
            self.inbox.wake();
        }
    }
}

/// Work that is under way or done. Dropping it cancels the work.
pub struct Job<T> {
    answer: Arc<OnceLock<T>>,
    meter: Arc<Meter>,
    must_finish: bool,
}

impl<T> Job<T> {
    pub fn answer(&self) -> Option<&T> {
        self.answer.get()
    }

    /// Takes the answer out, if it has come.
    pub fn take(&mut self) -> Option<T> {
        Arc::get_mut(&mut self.answer)?.take()
    }

    /// Takes the answer out of a job that has one. After that, or if it has failed, the slot is empty.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let answer = slot.as_mut()?.take();
        if answer.is_some() || slot.as_ref().is_some_and(Self::has_failed) {
            *slot = None;
        }
        answer
    }

    /// Whether it will never have an answer. The player has then been told.
    pub fn has_failed(&self) -> bool {
        self.meter.has_failed.load(Ordering::Relaxed)
    }

    pub fn parts_done(&self) -> usize {
        self.meter.done.load(Ordering::Relaxed)
    }

    pub fn percent_done(&self) -> usize {
        (100 * self.parts_done()).checked_div(self.meter.all.load(Ordering::Relaxed)).unwrap_or(0)
    }

    pub fn cancel(self) {
        self.meter.cancel.cancel();
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        if !self.must_finish {
            self.meter.cancel.cancel();
        }
    }
}

/// The other end of a [`Job`], which goes with its work.
pub struct Ticket<T> {
    pub(super) meter: Arc<Meter>,
    answer: Arc<OnceLock<T>>,
}

impl<T> Ticket<T> {
    pub(super) fn deliver(self, answer: T) {
        let _ = self.answer.set(answer);
    }

    pub(super) fn work_on(self, work: impl Work<Answer = T>) {
        if let Ok(answer) = work.run(&self.meter) {
            self.deliver(answer);
        }
    }
}

/// Starts jobs.
#[derive(Resource, Clone)]
pub struct Jobs {
    inbox: Inbox,
    pub runner: Runner,
}

impl Jobs {
    pub(super) fn new(inbox: Inbox) -> Self {
        Self { inbox, runner: default() }
    }

    pub fn start<W: Work<Answer: Portable> + Portable>(&self, work: W) -> Job<W::Answer> {
        let (job, ticket) = self.open::<W>();
        self.runner.start(work, ticket);
        job
    }

    /// For work that needs the player's files, or whose answer takes longer to send than to find. A browser does it
    /// in the page.
    pub fn start_here<W: Work>(&self, work: W) -> Job<W::Answer> {
        let (job, ticket) = self.open::<W>();
        self.runner.start_here(work, ticket);
        job
    }

    fn open<W: Work>(&self) -> (Job<W::Answer>, Ticket<W::Answer>) {
        let (meter, answer) = (Arc::new(Meter::new(W::NAME, self.inbox.clone())), Arc::<OnceLock<_>>::default());
        (Job { answer: answer.clone(), meter: meter.clone(), must_finish: W::MUST_FINISH }, Ticket { meter, answer })
    }
}
