//! Naming the case when a method aborts or faults, which no `catch_unwind` can stop.
//!
//! Each thread keeps a note of what it is running. A signal handler prints the note, and then hands
//! the signal back to whoever had it before, such as libFuzzer.
//!
//! The signal may come from inside `malloc`, with its lock held, so the handler must not allocate.
//! A thread-local with a destructor allocates when a thread first reads it, so these have none.

use std::cell::Cell;
use std::fmt::Display;
use std::panic::PanicHookInfo;
use std::ptr;

thread_local! {
    /// It points to a reference that [`naming`] keeps alive, or is null.
    static CASE: Cell<*const &'static dyn Display> = const { Cell::new(ptr::null()) };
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
/// That is formatted only then, and should not allocate.
#[inline]
pub(crate) fn naming<T>(case: &dyn Display, work: impl FnOnce() -> T) -> T {
    struct Restore(*const &'static dyn Display);

    impl Drop for Restore {
        #[inline]
        fn drop(&mut self) {
            CASE.set(self.0);
        }
    }

    #[cfg(unix)]
    signals::install();
    let _outer = Restore(CASE.replace(ptr::from_ref(&case).cast()));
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

/// A thread that can be asked what it is running.
#[derive(Clone, Copy)]
pub(super) struct Thread(#[cfg(unix)] usize);

#[cfg(not(unix))]
impl Thread {
    pub(super) fn current() -> Self {
        Self()
    }

    pub(super) fn have_it_name_its_case(self) {
        eprintln!("an input");
    }
}

pub(super) fn forget_panic() {
    PANIC.set(Message::EMPTY);
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "signal handlers are system calls")]
mod signals {
    use std::ffi::c_int;
    use std::fmt::{self, Display, Write};
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    use std::time::Duration;
    use std::{hint, mem, ptr, thread};

    use super::Thread;

    const FATAL: [c_int; 5] =
        [libc::SIGABRT, libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE];

    static PREVIOUS: OnceLock<[libc::sigaction; FATAL.len()]> = OnceLock::new();

    #[inline]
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

    impl Thread {
        pub(in crate::guard) fn current() -> Self {
            // SAFETY: the call has no precondition.
            Self(unsafe { libc::pthread_self() } as usize)
        }

        /// Only the thread itself may look at its input. The process must end afterwards.
        pub(in crate::guard) fn have_it_name_its_case(self) {
            // SAFETY: the thread is still in a method, and the handler neither allocates nor locks.
            unsafe {
                libc::signal(libc::SIGURG, on_request as extern "C" fn(c_int) as usize);
                libc::pthread_kill(self.0 as libc::pthread_t, libc::SIGURG);
            }
            thread::sleep(Duration::from_secs(1));
        }
    }

    /// Standard error, with no lock and no buffer.
    struct Stderr;

    impl Write for Stderr {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            write_bytes(text.as_bytes());
            Ok(())
        }
    }

    fn write_bytes(bytes: &[u8]) {
        // SAFETY: the pointer and the length are one slice's, and the call is signal-safe.
        unsafe { libc::write(libc::STDERR_FILENO, bytes.as_ptr().cast(), bytes.len()) };
    }

    /// Lends this thread's case, if it has one. A signal that comes while it is printed finds none.
    fn with_case(print: impl FnOnce(Option<&dyn Display>)) {
        // SAFETY: it is null, or borrowed by a call of `naming` that this signal interrupts.
        print(unsafe { super::CASE.replace(ptr::null()).as_ref() }.copied());
    }

    extern "C" fn on_request(_: c_int) {
        with_case(|case| {
            let _ = write!(Stderr, "{}", case.unwrap_or(&"an input that was being made\n"));
        });
    }

    /// One fault often crashes several threads at once. The first reports, and the others wait for it, so
    /// that they neither mix their words with its own nor end the process too soon.
    fn report_crash(case: Option<&dyn Display>) {
        static HAS_BEGUN: AtomicBool = AtomicBool::new(false);
        static HAS_ENDED: AtomicBool = AtomicBool::new(false);
        let Some(case) = case else { return };
        if !HAS_BEGUN.swap(true, Relaxed) {
            let _ = write!(Stderr, "\nA method crashed on {case}");
            let panic = super::PANIC.get();
            write_bytes(&panic.bytes[..panic.length]);
            HAS_ENDED.store(true, Relaxed);
        }
        while !HAS_ENDED.load(Relaxed) {
            hint::spin_loop();
        }
    }

    extern "C" fn on_signal(signal: c_int) {
        with_case(report_crash);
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
