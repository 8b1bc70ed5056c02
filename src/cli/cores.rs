//! Starts a thread on another core than its parent's.
//!
//! Linux often puts the two on one core, and takes longer to part them than most inputs take to answer.

use std::thread::{Builder, Scope};

#[cfg(target_os = "linux")]
use nix::sched::{sched_getaffinity, sched_getcpu, sched_setaffinity};

/// If no thread can be started, `work` is not done.
pub fn spawn_beside<'scope>(scope: &'scope Scope<'scope, '_>, work: impl FnOnce() + Send + 'scope) {
    #[cfg(target_os = "linux")]
    let parents = sched_getcpu();
    let _ = Builder::new().spawn_scoped(scope, move || {
        // Where this is not allowed, it is only slower.
        #[cfg(target_os = "linux")]
        let _ = parents.and_then(keep_off);
        work();
    });
    // If it was put on this core, it needs a moment here to leave.
    std::thread::yield_now();
}

/// Lets this thread run on all its cores but one.
#[cfg(target_os = "linux")]
fn keep_off(core: usize) -> nix::Result<()> {
    let this_thread = nix::unistd::Pid::from_raw(0);
    let mut cores = sched_getaffinity(this_thread)?;
    cores.unset(core)?;
    sched_setaffinity(this_thread, &cores)
}
