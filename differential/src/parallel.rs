//! Searching on several threads, with the result that searching in order would give.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::iter::{ParallelBridge, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A solver under test may recurse deeply, as it could on a judge.
const STACK_BYTES: usize = 256 << 20;

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// So many threads, each with a deep stack.
pub(crate) fn pool(threads: usize) -> ThreadPool {
    let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
    builder.build().expect("threads can be started")
}

/// Tries indices on a thread for each worker, until one finds something or `stop` says so. Returns
/// the finding with the least index.
///
/// # Panics
///
/// If `try_index` does, or there is no worker.
pub fn first_found<Worker: Send, Found: Send>(
    indices: Range<u64>,
    workers: &mut [Worker],
    stop: impl Fn() -> bool + Sync,
    try_index: impl Fn(&mut Worker, u64) -> Option<Found> + Sync,
) -> Option<Found> {
    assert!(!workers.is_empty(), "a search needs a worker");
    let workers: Vec<Mutex<&mut Worker>> = workers.iter_mut().map(Mutex::new).collect();
    let is_found = AtomicBool::new(false);
    let earliest = pool(workers.len()).install(|| {
        // A bridge hands the indices out in order, so all that come before a finding are tried.
        let indices = indices.take_while(|_| !is_found.load(Relaxed) && !stop());
        let findings = indices.par_bridge().panic_fuse().filter_map(|index| {
            let worker = &workers[rayon::current_thread_index()?];
            let found = try_index(&mut lock(worker), index)?;
            is_found.store(true, Relaxed);
            Some((index, found))
        });
        findings.min_by_key(|(index, _)| *index)
    });
    earliest.map(|(_, found)| found)
}
