//! Putting off Ctrl-C until the programs are dead and the temporary folder is gone.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// The signal that has arrived, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, a signal to stop only makes [`check`] fail. One that is ignored, as under `nohup`,
/// stays ignored.
pub(crate) fn listen() -> io::Result<()> {
    for signal in
        [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal))
    {
        signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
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

pub(crate) fn check() -> Result<()> {
    ensure!(RECEIVED.load(Relaxed) == 0, "interrupted");
    Ok(())
}

/// Lets judging inside `work` clean up after Ctrl-C, then dies of that signal, as a shell expects.
///
/// # Errors
///
/// Those of `work`.
pub fn defer_interrupts<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    listen()?;
    let result = work();
    if let signal @ 1.. = RECEIVED.load(Relaxed) {
        signal_hook::low_level::emulate_default_handler(signal as c_int)?;
    }
    result
}
