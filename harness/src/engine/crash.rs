//! Naming the case when a method aborts or faults, which no `catch_unwind` can stop.
//!
//! Each thread keeps a note of what it is running. A signal handler prints the note, and then hands
//! the signal back to whoever had it before, such as libFuzzer.

use std::cell::RefCell;
use std::fmt::{Display, Write};
use std::panic::PanicHookInfo;

use super::finding::fits_screen;

thread_local! {
    static CASE: RefCell<String> = const { RefCell::new(String::new()) };
    static PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs `work`. If the process dies meanwhile, standard error says on which case.
pub(crate) fn naming<T>(origin: &dyn Display, input: &str, work: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    signals::install();
    CASE.with_borrow_mut(|note| {
        note.clear();
        write!(note, "\nA method crashed on {origin}\n").expect("a string takes any text");
        if fits_screen(input) {
            note.extend(["--- input\n", input]);
        }
    });
    let result = work();
    CASE.with_borrow_mut(String::clear);
    result
}

pub(crate) fn note_panic(info: &PanicHookInfo<'_>) {
    PANIC.with_borrow_mut(|note| writeln!(note, "{info}").expect("a string takes any text"));
}

pub(crate) fn forget_panic() {
    PANIC.with_borrow_mut(String::clear);
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "signal handlers are system calls")]
mod signals {
    use std::ffi::c_int;
    use std::sync::OnceLock;
    use std::{mem, ptr};

    const FATAL: [c_int; 4] = [libc::SIGABRT, libc::SIGSEGV, libc::SIGBUS, libc::SIGILL];

    static PREVIOUS: OnceLock<[libc::sigaction; FATAL.len()]> = OnceLock::new();

    pub(super) fn install() {
        PREVIOUS.get_or_init(|| {
            // SAFETY: all zeros is a valid `sigaction`, and the handler neither allocates nor locks.
            FATAL.map(|signal| unsafe {
                let (mut action, mut previous): (libc::sigaction, _) = mem::zeroed();
                action.sa_sigaction = on_signal as extern "C" fn(c_int) as usize;
                action.sa_flags = libc::SA_ONSTACK;
                libc::sigaction(signal, &action, &mut previous);
                previous
            })
        });
    }

    extern "C" fn on_signal(signal: c_int) {
        // A thread that has a case has touched this note already, so looking allocates nothing.
        let named = super::CASE.try_with(print).unwrap_or(false);
        if named {
            let _ = super::PANIC.try_with(print);
        }
        let previous = PREVIOUS.get().into_iter().flatten();
        // SAFETY: these are the actions that were in place, and both calls are signal-safe.
        unsafe {
            for (fatal, action) in FATAL.into_iter().zip(previous) {
                libc::sigaction(fatal, action, ptr::null_mut());
            }
            // A fault happens again by itself, with its address.
            if signal == libc::SIGABRT {
                libc::raise(signal);
            }
        }
    }

    /// Returns whether there was anything to print.
    fn print(note: &std::cell::RefCell<String>) -> bool {
        note.try_borrow().is_ok_and(|note| {
            // SAFETY: the pointer and the length are one string's.
            unsafe { libc::write(libc::STDERR_FILENO, note.as_ptr().cast(), note.len()) > 0 }
        })
    }
}
