//! Hands jobs to workers. A busy worker hears nothing, so one whose job is cancelled is ended and replaced.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use bevy::platform::time::Instant;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::worker::{self, Reply};
use super::{files, news};
use crate::app::platform::jobs::{Meter, Portable, Ticket, Work};

const MOST_WORKERS: usize = 4;
/// A cancelled job may run for this long, since it will often be over before another worker could start.
const GRACE: Duration = Duration::from_millis(250);
/// Milliseconds between looks at the jobs, while there are any.
const PERIOD: u32 = 100;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = startWorker, catch)]
    fn start_worker() -> Result<web_sys::Worker, JsValue>;
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

#[derive(Clone, Default)]
pub struct Runner {}

impl Runner {
    pub fn start<W: Work<Answer: Portable> + Portable>(&self, work: W, ticket: Ticket<W::Answer>) {
        let meter = ticket.meter.clone();
        let deliver = move |bytes: &[u8]| ticket.deliver(postcard::from_bytes(bytes).expect("a worker wrote it"));
        let task = Task { question: worker::question(&work), meter, deliver: Box::new(deliver) };
        POOL.with_borrow_mut(|pool| {
            pool.waiting.push_back(task);
            pool.deal();
        });
    }

    /// It is a task of its own, so that it does not add to the frame that asked for it.
    pub fn start_here<W: Work>(&self, work: W, ticket: Ticket<W::Answer>) {
        let run = move || {
            ticket.work_on(work);
            news::wake();
        };
        Timeout::new(0, run).forget();
    }
}

type Deliver = Box<dyn FnOnce(&[u8])>;

struct Task {
    question: Vec<u8>,
    meter: Arc<Meter>,
    deliver: Deliver,
}

impl Task {
    fn is_cancelled(&self) -> bool {
        self.meter.cancel.check().is_err()
    }
}

enum State {
    Starting,
    Idle,
    Busy { task: Task, since: Instant },
}

struct Hand {
    worker: web_sys::Worker,
    state: State,
    _listeners: [EventListener; 2],
}

impl Hand {
    fn hire() -> Option<Self> {
        let worker = start_worker().ok()?;
        let (speaking, failing) = (worker.clone(), worker.clone());
        let on_message = EventListener::new(&worker, "message", move |message| {
            hear(&speaking, &worker::bytes_of(message.unchecked_ref()));
        });
        let on_error = EventListener::new(&worker, "error", move |error| {
            error.prevent_default();
            lose(&failing);
        });
        Some(Self { worker, state: State::Starting, _listeners: [on_message, on_error] })
    }

    fn is_wasted(&self) -> bool {
        matches!(&self.state, State::Busy { task, since } if task.is_cancelled() && since.elapsed() > GRACE)
    }
}

impl Drop for Hand {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

#[derive(Default)]
struct Pool {
    waiting: VecDeque<Task>,
    hands: Vec<Hand>,
    will_look_again: bool,
}

impl Pool {
    fn deal(&mut self) {
        self.waiting.retain(|task| !task.is_cancelled());
        self.hands.retain(|hand| !hand.is_wasted());
        for hand in self.hands.iter_mut().filter(|hand| matches!(hand.state, State::Idle)) {
            let Some(mut task) = self.waiting.pop_front() else { break };
            let _ = hand.worker.post_message(&Uint8Array::from(&std::mem::take(&mut task.question)[..]));
            hand.state = State::Busy { task, since: Instant::now() };
        }
        let starting = self.hands.iter().filter(|hand| matches!(hand.state, State::Starting)).count();
        if self.waiting.len() > starting && self.hands.len() < MOST_WORKERS {
            match Hand::hire() {
                Some(hand) => self.hands.push(hand),
                None => self.fail_next(),
            }
        }
        let has_jobs =
            !self.waiting.is_empty() || self.hands.iter().any(|hand| matches!(hand.state, State::Busy { .. }));
        if has_jobs && !std::mem::replace(&mut self.will_look_again, true) {
            Timeout::new(PERIOD, look_again).forget();
        }
    }

    /// With no worker to be had, a job fails instead of waiting for ever.
    fn fail_next(&mut self) {
        if self.hands.is_empty()
            && let Some(task) = self.waiting.pop_front()
        {
            // That asks for a frame, which could start a job while the pool is borrowed.
            Timeout::new(0, move || task.meter.fail()).forget();
        }
    }
}

fn look_again() {
    POOL.with_borrow_mut(|pool| {
        pool.will_look_again = false;
        pool.deal();
    });
}

/// Gives a worker its next state, and returns its last.
fn change_state(worker: &web_sys::Worker, state: State) -> Option<State> {
    POOL.with_borrow_mut(|pool| {
        let hand = pool.hands.iter_mut().find(|hand| hand.worker == *worker)?;
        let last = std::mem::replace(&mut hand.state, state);
        pool.deal();
        Some(last)
    })
}

/// The meter of a worker's job, unless that is cancelled.
fn meter_of(worker: &web_sys::Worker) -> Option<Arc<Meter>> {
    POOL.with_borrow(|pool| match &pool.hands.iter().find(|hand| hand.worker == *worker)?.state {
        State::Busy { task, .. } if !task.is_cancelled() => Some(task.meter.clone()),
        _ => None,
    })
}

fn hear(worker: &web_sys::Worker, message: &[u8]) {
    match (postcard::from_bytes(message).expect("a worker wrote it"), meter_of(worker)) {
        (Reply::Ready, _) | (Reply::Answer(_), None) => _ = change_state(worker, State::Idle),
        (Reply::Answer(answer), Some(_)) => {
            if let Some(State::Busy { task, .. }) = change_state(worker, State::Idle) {
                (task.deliver)(answer);
                news::wake();
            }
        }
        (Reply::Progress { done, all }, Some(meter)) => meter.report(done, all),
        (Reply::Download { name, bytes }, Some(_)) => files::download((name, bytes.into_vec())),
        (Reply::Progress { .. } | Reply::Download { .. }, None) => {}
    }
}

/// A worker has panicked, run out of memory or failed to start.
fn lose(worker: &web_sys::Worker) {
    let meter = meter_of(worker);
    POOL.with_borrow_mut(|pool| {
        pool.hands.retain(|hand| hand.worker != *worker);
        if meter.is_none() {
            pool.fail_next();
        }
    });
    if let Some(meter) = meter {
        meter.fail();
    }
}
