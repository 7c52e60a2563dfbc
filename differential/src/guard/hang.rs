//! Ending the run when a method never returns. A thread cannot be stopped, so the process is.

use std::cell::OnceCell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Once, Weak};
use std::time::Duration;
use std::{env, process, thread};

use super::crash;
use crate::parallel::lock;

/// Sets the seconds that one method may spend on one case.
const VARIABLE: &str = "GRIDJUDGE_HANG_SECONDS";
const USUAL_SECONDS: u32 = 30;
/// Time is counted in looks, so a process that was suspended is not taken for one that hung.
const LOOKS_A_SECOND: u32 = 4;

/// What a thread is running.
struct Work {
    /// It is empty where only the thread itself can say.
    case: Mutex<String>,
    method: Mutex<String>,
    /// How often the watchdog has seen this method at this case.
    looks: AtomicU32,
    thread: crash::Thread,
}

static THREADS: Mutex<Vec<Weak<Work>>> = Mutex::new(Vec::new());

thread_local! {
    /// Empty unless this thread is watched.
    static WORK: OnceCell<Arc<Work>> = const { OnceCell::new() };
}

/// Has the watchdog look at this thread from now on.
pub(crate) fn watch_for_hangs() {
    WORK.with(|work| {
        work.get_or_init(|| {
            let work = Arc::new(Work {
                case: Mutex::default(),
                method: Mutex::default(),
                looks: AtomicU32::new(0),
                thread: crash::Thread::current(),
            });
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
        let method = lock(&work.method);
        if !method.is_empty() && (work.looks.fetch_add(1, Relaxed) + 1) / LOOKS_A_SECOND >= seconds
        {
            let case = lock(&work.case);
            let _ = write!(
                io::stderr(),
                "\n{method} has run for {seconds} s without an answer on {case}"
            );
            if case.is_empty() {
                work.thread.have_it_name_its_case();
            }
            stop(1, &format!("If it is only slow, set {VARIABLE} to a longer time.\n"));
        }
        true
    });
}

fn stop(status: i32, message: &str) -> ! {
    // A test would capture `eprint!`, and lose it with the process.
    let _ = io::stderr().write_all(message.as_bytes());
    process::exit(status)
}

#[inline]
fn update(change: impl FnOnce(&Work)) {
    WORK.with(|work| work.get().map(|work| change(work)));
}

/// Sets the case that this thread's methods are given from now on.
pub(super) fn note_case(case: &str) {
    update(|work| case.clone_into(&mut lock(&work.case)));
}

/// Sets the method that this thread is running. An empty name stands for none.
pub(super) fn note_method(method: &str) {
    update(|work| method.clone_into(&mut lock(&work.method)));
    note_progress();
}

/// Notes that this thread has gone on to another case.
#[inline]
pub(crate) fn note_progress() {
    update(|work| work.looks.store(0, Relaxed));
}
