//! Naming the case when a method aborts or faults, which no `catch_unwind` can stop.
//!
//! Each thread keeps a note of what it is running. A signal handler prints the note, and then hands
//! the signal back to whoever had it before, such as libFuzzer.
//!
//! The signal may come from inside `malloc`, with its lock held, so the handler must not allocate.
//! A thread-local with a destructor allocates when a thread first reads it, so these have none.

use std::cell::Cell;
use std::panic::PanicHookInfo;
use std::ptr;

thread_local! {
    /// Text that [`naming`] keeps alive.
    static CASE: Cell<*const str> = const { Cell::new("") };
    /// The panic that is unwinding. If it cannot, the process aborts.
    static PANIC: Cell<Message> = const { Cell::new(Message::EMPTY) };
}

#[derive(Clone, Copy)]
struct Message {
    bytes: [u8; 512],
    length: usize,
}

impl Message {
    const EMPTY: Self = Self { bytes: [0; 512], length: 0 };
}

/// Runs `work`. If the process dies meanwhile, standard error says that it was on `case`.
pub(super) fn naming<T>(case: &str, work: impl FnOnce() -> T) -> T {
    struct Restore(*const str);

    impl Drop for Restore {
        fn drop(&mut self) {
            CASE.set(self.0);
        }
    }

    #[cfg(unix)]
    signals::install();
    let _outer = Restore(CASE.replace(ptr::from_ref(case)));
    work()
}

/// A panic that cannot unwind is followed by a second, so both are kept, as far as they fit.
pub(super) fn note_panic(info: &PanicHookInfo<'_>) {
    let mut message = PANIC.get();
    let text = format!("{info}\n");
    let text = &text[..text.floor_char_boundary(message.bytes.len() - message.length)];
    message.bytes[message.length..][..text.len()].copy_from_slice(text.as_bytes());
    message.length += text.len();
    PANIC.set(message);
}

pub(super) fn forget_panic() {
    PANIC.set(Message::EMPTY);
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "signal handlers are system calls")]
mod signals {
    use std::ffi::c_int;
    use std::sync::OnceLock;
    use std::{mem, ptr};

    const FATAL: [c_int; 5] =
        [libc::SIGABRT, libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE];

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
        // SAFETY: the text is empty, or borrowed by a call of `naming` that this signal interrupts.
        let case = unsafe { &*super::CASE.get() };
        if !case.is_empty() {
            let panic = super::PANIC.get();
            for text in [b"\nA method crashed on ", case.as_bytes(), &panic.bytes[..panic.length]] {
                // SAFETY: the pointer and the length are one slice's, and the call is signal-safe.
                unsafe { libc::write(libc::STDERR_FILENO, text.as_ptr().cast(), text.len()) };
            }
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
}
