//! Searching on several threads, with the result that searching in order would give.

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

/// A solver under test may recurse deeply, as it could on a judge.
const STACK_BYTES: usize = 256 << 20;

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on a stack as deep as a search's.
pub(crate) fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| joined(spawn(scope, work)))
}

/// Tries indices on a thread for each worker, until one finds something or `stop` says so. Returns
/// the finding with the least index. There must be a worker.
pub fn first_found<Worker: Send, Found: Send>(
    indices: Range<u64>,
    workers: &mut [Worker],
    stop: impl Fn() -> bool + Sync,
    try_index: impl Fn(&mut Worker, u64) -> Option<Found> + Sync,
) -> Option<Found> {
    assert!(!workers.is_empty(), "a search needs a worker");
    let next = AtomicU64::new(indices.start);
    let is_over = AtomicBool::new(false);
    // The indices are handed out in order, so all that come before a finding are tried.
    let work = |worker: &mut Worker| {
        while !is_over.load(Relaxed) && !stop() {
            let index = Some(next.fetch_add(1, Relaxed)).filter(|&index| index < indices.end)?;
            let found = panic::catch_unwind(AssertUnwindSafe(|| try_index(worker, index)));
            if !matches!(found, Ok(None)) {
                is_over.store(true, Relaxed);
                return Some((
                    index,
                    found.unwrap_or_else(|payload| panic::resume_unwind(payload))?,
                ));
            }
        }
        None
    };
    let earliest = thread::scope(|scope| {
        let threads: Vec<_> =
            workers.iter_mut().map(|worker| spawn(scope, || work(worker))).collect();
        threads.into_iter().filter_map(joined).min_by_key(|(index, _)| *index)
    });
    earliest.map(|(_, found)| found)
}

fn spawn<'a, T: Send + 'a>(
    scope: &'a Scope<'a, '_>,
    work: impl FnOnce() -> T + Send + 'a,
) -> ScopedJoinHandle<'a, T> {
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn_scoped(scope, work)
        .expect("threads can be started")
}

/// A thread's result. If it panicked, that panic goes on here.
pub fn joined<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}
