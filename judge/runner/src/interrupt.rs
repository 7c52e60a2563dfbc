//! Putting off Ctrl-C until the programs are dead and the temporary folder is gone.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Result, ensure};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// How often a wait looks for a signal.
pub const CHECK_EVERY: Duration = Duration::from_millis(50);

/// The signal that has arrived, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Whether there is nothing to clean up, so that a signal may end the process at once.
static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, a signal to stop only makes [`check`] fail. One that is ignored, as under `nohup`,
/// stays ignored.
pub(crate) fn listen() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
        if !is_ignored(signal) {
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&IS_IDLE))?;
            signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
        }
    }
    Ok(())
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Whether a signal to stop has arrived.
pub fn is_pending() -> bool {
    RECEIVED.load(Relaxed) != 0
}

/// Fails if a signal to stop has arrived.
pub fn check() -> Result<()> {
    ensure!(!is_pending(), "interrupted");
    Ok(())
}

/// Sleeps, unless a signal to stop arrives.
pub fn sleep(time: Duration) -> Result<()> {
    for _ in 0..time.as_millis().div_ceil(CHECK_EVERY.as_millis()) {
        thread::sleep(CHECK_EVERY);
        check()?;
    }
    Ok(())
}

/// Lets judging inside `work` clean up after Ctrl-C, then dies of that signal, as a shell expects.
/// Calls must not be nested.
pub fn defer_interrupts<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    IS_IDLE.store(false, Relaxed);
    listen()?;
    let result = work();
    IS_IDLE.store(true, Relaxed);
    if let signal @ 1.. = RECEIVED.load(Relaxed) {
        signal_hook::low_level::emulate_default_handler(signal as c_int)?;
    }
    result
}
