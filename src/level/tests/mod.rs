//! Readers and writers: every form of a file gives the same level, and every mistake a clear error.

mod forms;
mod mistakes;
mod round_trips;
mod sceneries;
mod sent;
mod shipped;
