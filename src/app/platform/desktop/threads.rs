//! The threads that work is done on: one for each job, so that none waits behind another, and one for saves.

use std::panic::{self, AssertUnwindSafe};
#[cfg(test)]
use std::sync::atomic::AtomicBool;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use crate::app::platform::jobs::{Meter, Portable, Ticket, Work};

/// How long a frame waits for a job, so that on ordinary boards its answer is in that frame.
const PATIENCE: Duration = Duration::from_millis(2);

#[derive(Clone, Default)]
pub struct Runner {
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

impl Runner {
    pub fn start<W: Work<Answer: Portable> + Portable>(&self, work: W, ticket: Ticket<W::Answer>) {
        // Tests send all work and its answers as a browser does.
        #[cfg(test)]
        let work = sent::Sent(work);
        self.start_here(work, ticket);
    }

    pub fn start_here<W: Work>(&self, work: W, ticket: Ticket<W::Answer>) {
        let meter = ticket.meter.clone();
        self.spawn(W::MUST_FINISH, meter, move || ticket.work_on(work));
    }

    fn spawn(&self, must_finish: bool, meter: Arc<Meter>, run: impl FnOnce() + Send + 'static) {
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
            if panic::catch_unwind(AssertUnwindSafe(run)).is_err() {
                meter.fail();
            }
            drop((done, counted));
            meter.inbox.wake();
        });
        if spawned.is_err() {
            own_meter.fail();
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

type Write = Box<dyn FnOnce() + Send>;

/// Does the writes that it is given, in order.
#[derive(Clone)]
pub struct Writer(mpsc::Sender<Write>);

impl Writer {
    pub fn start() -> Self {
        let (writes, queue) = mpsc::channel::<Write>();
        std::thread::spawn(move || {
            for write in queue {
                write();
            }
        });
        Self(writes)
    }

    pub fn write(&self, write: impl FnOnce() + Send + 'static) {
        let _ = self.0.send(Box::new(write));
    }

    /// Waits for every write that has been asked for.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel::<()>();
        self.write(move || drop(done));
        let _ = wait.recv();
    }
}

#[cfg(test)]
mod sent {
    use super::{Meter, Portable, Work};
    use crate::solver::Cancelled;

    /// Work that is turned into bytes and back, as its answer is.
    pub struct Sent<W>(pub W);

    fn through_bytes<T: Portable>(value: &T) -> T {
        postcard::from_bytes(&postcard::to_vec(value).unwrap()).unwrap()
    }

    impl<W: Work<Answer: Portable> + Portable> Work for Sent<W> {
        type Answer = W::Answer;
        const NAME: &str = W::NAME;
        const MUST_FINISH: bool = W::MUST_FINISH;

        fn run(self, meter: &Meter) -> Result<W::Answer, Cancelled> {
            through_bytes(&self.0).run(meter).map(|answer| through_bytes(&answer))
        }
    }
}
