//! Putting off Ctrl-C until the programs are dead and the temporary folder is gone.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// The signal that has arrived, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, a signal to stop only makes [`check`] fail.
pub(super) fn listen() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
        signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
    }
    Ok(())
}

pub(super) fn check() -> Result<()> {
    ensure!(RECEIVED.load(Relaxed) == 0, "interrupted");
    Ok(())
}

/// Lets `work` unwind after a signal, then dies of that signal, as a shell expects.
pub(super) fn deferred<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    listen()?;
    let result = work();
    if let signal @ 1.. = RECEIVED.load(Relaxed) {
        signal_hook::low_level::emulate_default_handler(signal as c_int)?;
    }
    result
}
