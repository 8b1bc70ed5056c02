//! Whatever may take over a few milliseconds runs as a job, out of the frame's way.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::frame::{Inbox, lock};
use crate::solver::{Cancel, Cancelled};

/// How long a frame waits for a job, so that on ordinary boards its answer is in that frame.
const PATIENCE: Duration = Duration::from_millis(2);
/// Progress asks for a frame at most this often.
const BETWEEN_REPORTS: Duration = Duration::from_millis(120);

/// A question as plain data, so that it can be sent to wherever the target does its work.
pub trait Work: Send + 'static {
    type Answer: Send + Sync + 'static;
    /// What it is, as the subject of a sentence.
    const NAME: &str;
    /// Whether it is finished even if its job is dropped or the game quits.
    const MUST_FINISH: bool = false;

    fn run(self, meter: &Meter) -> Result<Self::Answer, Cancelled>;
}

/// What a job and its work share.
pub struct Meter {
    pub cancel: Cancel,
    done: AtomicUsize,
    all: AtomicUsize,
    has_failed: AtomicBool,
    reported: Mutex<Instant>,
    inbox: Inbox,
}

impl Meter {
    /// Says how many parts are done, of `all`, which is 0 if that is not known.
    pub fn report(&self, done: usize, all: usize) {
        self.done.store(done, Ordering::Relaxed);
        self.all.store(all, Ordering::Relaxed);
        let mut reported = lock(&self.reported);
        if reported.elapsed() > BETWEEN_REPORTS {
            *reported = Instant::now();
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

/// Starts jobs. Each has a thread of its own, so none waits behind another.
#[derive(Resource, Clone)]
pub struct Jobs {
    inbox: Inbox,
    /// While it is set, no job begins its work.
    #[cfg(test)]
    pub are_held: Arc<AtomicBool>,
    counts: Arc<Counts>,
}

#[derive(Default)]
struct Counts {
    running: AtomicUsize,
    must_finish: AtomicUsize,
}

/// Counts a job for as long as it lives.
struct Counted {
    counts: Arc<Counts>,
    must_finish: usize,
}

impl Counted {
    fn new(counts: &Arc<Counts>, must_finish: bool) -> Self {
        counts.running.fetch_add(1, Ordering::SeqCst);
        counts.must_finish.fetch_add(must_finish.into(), Ordering::SeqCst);
        Self { counts: counts.clone(), must_finish: must_finish.into() }
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.counts.must_finish.fetch_sub(self.must_finish, Ordering::SeqCst);
        self.counts.running.fetch_sub(1, Ordering::SeqCst);
    }
}

impl Jobs {
    pub(super) fn new(inbox: Inbox) -> Self {
        Self {
            inbox,
            #[cfg(test)]
            are_held: Arc::default(),
            counts: Arc::default(),
        }
    }

    pub fn start<W: Work>(&self, work: W) -> Job<W::Answer> {
        let meter = Arc::new(Meter {
            cancel: Cancel::default(),
            done: AtomicUsize::new(0),
            all: AtomicUsize::new(0),
            has_failed: AtomicBool::new(false),
            reported: Mutex::new(Instant::now()),
            inbox: self.inbox.clone(),
        });
        let job = Job { answer: Arc::default(), meter: meter.clone(), must_finish: W::MUST_FINISH };
        let answer = job.answer.clone();
        self.spawn(W::NAME, W::MUST_FINISH, meter, move |meter| {
            if let Ok(found) = work.run(meter) {
                let _ = answer.set(found);
            }
        });
        job
    }

    fn spawn(
        &self,
        name: &'static str,
        must_finish: bool,
        meter: Arc<Meter>,
        run: impl FnOnce(&Meter) + Send + 'static,
    ) {
        let fail = move |meter: &Meter| {
            meter.has_failed.store(true, Ordering::Relaxed);
            meter.inbox.report(format!("{name} has failed."));
        };
        let counted = Counted::new(&self.counts, must_finish);
        let (done, wait) = mpsc::channel::<()>();
        #[cfg(test)]
        let are_held = self.are_held.clone();
        let own_meter = meter.clone();
        let spawned = std::thread::Builder::new().spawn(move || {
            #[cfg(test)]
            while are_held.load(Ordering::SeqCst) && meter.cancel.check().is_ok() {
                std::thread::sleep(Duration::from_millis(1));
            }
            if panic::catch_unwind(AssertUnwindSafe(|| run(&meter))).is_err() {
                fail(&meter);
            }
            drop((done, counted));
            meter.inbox.wake();
        });
        if spawned.is_err() {
            fail(&own_meter);
        }
        let _ = wait.recv_timeout(PATIENCE);
    }

    /// Waits for the jobs that must finish.
    pub(super) fn wait(&self) {
        while self.counts.must_finish.load(Ordering::SeqCst) > 0 {
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    #[cfg(test)]
    pub fn are_idle(&self) -> bool {
        self.counts.running.load(Ordering::SeqCst) == 0
    }
}
