//! Ending the run when a method never returns. A thread cannot be stopped, so the process is.

use std::cell::OnceCell;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, Once, Weak};
use std::time::Duration;
use std::{env, process, thread};

use crate::parallel::lock;

/// Sets the seconds that one method may spend on one case.
const VARIABLE: &str = "GRIDJUDGE_HANG_SECONDS";
const USUAL_SECONDS: u32 = 30;
/// Time is counted in looks, so a process that was suspended is not taken for one that hung.
const LOOKS_A_SECOND: u32 = 4;

/// What a thread is running.
#[derive(Default)]
struct Work {
    case: String,
    method: String,
    /// How often the watchdog has seen this method at this case.
    looks: u32,
}

static THREADS: Mutex<Vec<Weak<Mutex<Work>>>> = Mutex::new(Vec::new());

thread_local! {
    /// Empty unless this thread is watched.
    static WORK: OnceCell<Arc<Mutex<Work>>> = const { OnceCell::new() };
}

/// Has the watchdog look at this thread from now on.
pub(crate) fn watch_for_hangs() {
    WORK.with(|work| {
        work.get_or_init(|| {
            let work = Arc::default();
            lock(&THREADS).push(Arc::downgrade(&work));
            work
        });
    });
    static WATCHDOG: Once = Once::new();
    WATCHDOG.call_once(|| {
        let seconds = env::var_os(VARIABLE).map_or(Some(USUAL_SECONDS), |seconds| {
            seconds.to_str()?.parse().ok().filter(|&seconds| seconds > 0)
        });
        let seconds = seconds.unwrap_or_else(|| {
            stop(2, &format!("error: {VARIABLE} must be a whole number of seconds above 0\n"))
        });
        thread::spawn(move || {
            loop {
                thread::sleep(Duration::from_secs(1) / LOOKS_A_SECOND);
                look(seconds);
            }
        });
    });
}

fn look(seconds: u32) {
    lock(&THREADS).retain(|work| {
        let Some(work) = work.upgrade() else { return false };
        let Work { case, method, looks } = &mut *lock(&work);
        *looks += u32::from(!method.is_empty());
        if *looks / LOOKS_A_SECOND >= seconds {
            let case = if case.is_empty() { "an input that was being shrunk\n" } else { case };
            let advice = format!("If it is only slow, set {VARIABLE} to a longer time.");
            stop(
                1,
                &format!(
                    "\n{method} has run for {seconds} s without an answer on {case}{advice}\n"
                ),
            );
        }
        true
    });
}

fn stop(status: i32, message: &str) -> ! {
    // A test would capture `eprint!`, and lose it with the process.
    let _ = io::stderr().write_all(message.as_bytes());
    process::exit(status)
}

fn update(change: impl FnOnce(&mut Work)) {
    WORK.with(|work| work.get().map(|work| change(&mut lock(work))));
}

/// Sets the case that this thread's methods are given from now on.
pub(super) fn note_case(case: &str) {
    update(|work| case.clone_into(&mut work.case));
}

/// Runs a method, which must not unwind. One that is called by another counts as part of that one.
pub(super) fn timed<T>(method: &str, run: impl FnOnce() -> T) -> T {
    let mut is_outermost = false;
    update(|work| {
        is_outermost = work.method.is_empty();
        if is_outermost {
            method.clone_into(&mut work.method);
            work.looks = 0;
        }
    });
    let result = run();
    if is_outermost {
        update(|work| {
            work.method.clear();
            work.looks = 0;
        });
    }
    result
}
