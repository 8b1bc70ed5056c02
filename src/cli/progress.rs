//! The line that a terminal shows while a command has been silent for over a second.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

const PATIENCE: Duration = Duration::from_secs(1);
const BETWEEN_TICKS: Duration = Duration::from_millis(100);

static LINE: Mutex<Line> =
    Mutex::new(Line { silent_since: None, spinner: None, so_far: SoFar::Unknown, is_over: false });

struct Line {
    /// There is no such time while a line of output is unfinished.
    silent_since: Option<Instant>,
    spinner: Option<ProgressBar>,
    so_far: SoFar,
    is_over: bool,
}

#[derive(Clone, Copy)]
pub enum SoFar {
    Unknown,
    Levels(usize),
    Frames { done: usize, all: usize },
}

impl Line {
    fn lock() -> MutexGuard<'static, Self> {
        LINE.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn erase(&mut self) {
        if let Some(spinner) = self.spinner.take() {
            spinner.finish_and_clear();
        }
    }

    fn tick(&mut self, doing: &str, began: Instant) {
        if self.silent_since.is_some_and(|since| since.elapsed() >= PATIENCE) {
            let so_far = match self.so_far {
                SoFar::Unknown | SoFar::Levels(0 | 1) => String::new(),
                SoFar::Levels(count) => format!(" level {count}"),
                SoFar::Frames { done, all } => format!(" frame {done} of {all}"),
            };
            let spinner = self.spinner.get_or_insert_with(ProgressBar::new_spinner);
            spinner.set_message(format!("{doing}{so_far}, {} s", began.elapsed().as_secs()));
            spinner.tick();
        }
    }
}

pub fn begin(doing: &'static str) {
    if !io::stderr().is_terminal() {
        return;
    }
    let began = Instant::now();
    Line::lock().silent_since = Some(began);
    // With no thread there is only no line.
    let _ = std::thread::Builder::new().spawn(move || {
        loop {
            std::thread::sleep(BETWEEN_TICKS);
            let mut line = Line::lock();
            if line.is_over {
                return;
            }
            line.tick(doing, began);
        }
    });
}

pub fn report(so_far: SoFar) {
    Line::lock().so_far = so_far;
}

pub fn end() {
    let mut line = Line::lock();
    line.erase();
    line.is_over = true;
}

/// A stream that may share the terminal with the line.
pub struct Sharing<W>(pub W);

impl<W: Write + IsTerminal> Write for Sharing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.0.is_terminal() {
            return self.0.write(bytes);
        }
        let mut line = Line::lock();
        line.erase();
        line.silent_since = bytes.ends_with(b"\n").then(Instant::now);
        self.0.write_all(bytes).and_then(|()| self.0.flush()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Takes the line away, for whole lines that are about to be written to the terminal.
pub fn make_way() {
    let mut line = Line::lock();
    line.erase();
    line.silent_since = line.silent_since.map(|_| Instant::now());
}
