//! Answers a stream of boards on several threads, and prints the answers in order.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};

use super::Failure;
use super::cores::spawn_beside;
use crate::level::{Entry, Level};

/// One thread reads, and cannot keep more than this many busy.
const MOST_THREADS: usize = 4;
/// Small boards are taken together until they have this many cells, each counted as at least 256.
const BATCH: usize = 1 << 16;

/// For each other thread, this many batches are read ahead. With fewer, one slow board leaves the others idle.
const AHEAD: usize = 16;
/// A batch with more cells than this waits only if few others do, so that memory stays small.
const LARGE: usize = 1 << 22;

/// What one batch printed, and the error that ended it.
struct Printed {
    text: Vec<u8>,
    failure: Option<Failure>,
}

struct Printer<W> {
    out: W,
    next: usize,
    waiting: BTreeMap<usize, Printed>,
    failure: Option<Failure>,
}

/// Prints `answer` for each numbered level, up to the first that cannot be read.
pub fn answer_all(
    entries: impl Iterator<Item = (usize, Entry)>,
    answer: impl Fn(usize, &Level, &mut Vec<u8>) -> std::io::Result<()> + Sync,
    out: &mut (impl Write + Send),
) -> Result<(), Failure> {
    let printer = Mutex::new(Printer { out, next: 0, waiting: BTreeMap::new(), failure: None });
    // Answers one batch, and says whether to go on.
    let work = |(number, batch): (usize, Vec<(usize, Entry)>)| {
        let mut text = Vec::new();
        let answered = batch.into_iter().try_for_each(|(case, entry)| Ok(answer(case, &entry.level?, &mut text)?));
        let mut printer = printer.lock().unwrap_or_else(PoisonError::into_inner);
        printer.take(number, Printed { text, failure: answered.err() })
    };

    let mut entries = entries.fuse();
    let mut batches =
        std::iter::from_fn(|| Some(take_batch(&mut entries)).filter(|batch| !batch.is_empty())).enumerate().peekable();
    // Most inputs are one batch, and need no thread.
    if batches.next().is_some_and(work) && batches.peek().is_some() {
        let helpers = std::thread::available_parallelism().map_or(0, |cores| cores.get().min(MOST_THREADS) - 1);
        let (queue, queued) = mpsc::channel();
        let waiting = AtomicUsize::new(0);
        let queued = Mutex::new(queued);
        let next = || {
            let batch = queued.lock().unwrap_or_else(PoisonError::into_inner).recv().ok()?;
            waiting.fetch_sub(1, Ordering::Relaxed);
            Some(batch)
        };
        std::thread::scope(|scope| {
            for _ in 0..helpers {
                // With fewer threads it is only slower.
                spawn_beside(scope, || while next().is_some_and(work) {});
            }
            // This thread reads, and answers only when the others have enough to do, so none of them waits.
            for batch in batches {
                let is_large = batch.1.iter().map(|(_, entry)| cells(entry)).sum::<usize>() > LARGE;
                if waiting.load(Ordering::Relaxed) < if is_large { helpers } else { AHEAD * helpers } {
                    waiting.fetch_add(1, Ordering::Relaxed);
                    let _ = queue.send(batch);
                } else if !work(batch) {
                    break;
                }
            }

            drop(queue);
            while next().is_some_and(work) {}
        });
    }
    match printer.into_inner().unwrap_or_else(PoisonError::into_inner).failure {
        Some(failure) => Err(failure),
        None => Ok(()),
    }
}

fn take_batch(entries: &mut impl Iterator<Item = (usize, Entry)>) -> Vec<(usize, Entry)> {
    let (mut batch, mut total) = (Vec::new(), 0);
    while total < BATCH
        && let Some((case, entry)) = entries.next()
    {
        total += cells(&entry);
        batch.push((case, entry));
    }
    batch
}

fn cells(entry: &Entry) -> usize {
    entry.level.as_ref().map_or(BATCH, |level| level.size().area().max(256))
}

impl<W: Write> Printer<W> {
    /// Prints every batch whose turn has come, and says whether all is well so far.
    fn take(&mut self, number: usize, printed: Printed) -> bool {
        self.waiting.insert(number, printed);
        while self.failure.is_none()
            && let Some(Printed { text, failure }) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            self.failure = self.out.write_all(&text).err().map(Failure::from).or(failure);
        }
        self.failure.is_none()
    }
}
