//! Searching on several threads, with the result that searching in order would give.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

/// A solver under test may recurse deeply, as it could on a judge.
const STACK_BYTES: usize = 256 << 20;

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Tries indices on a thread for each worker, until one finds something or `stop` says so. Returns
/// the index after the last one that counts, and the finding with the least index.
///
/// # Panics
///
/// If `try_index` does.
pub fn first_found<Worker: Send, Found: Send>(
    mut indices: Range<u64>,
    workers: &mut [Worker],
    stop: impl Fn() -> bool + Sync,
    try_index: impl Fn(&mut Worker, u64) -> Option<Found> + Sync,
) -> (u64, Option<Found>) {
    let workers: Vec<Mutex<&mut Worker>> = workers.iter_mut().map(Mutex::new).collect();
    let pool = ThreadPoolBuilder::new().num_threads(workers.len().max(1)).stack_size(STACK_BYTES);
    let is_found = AtomicBool::new(workers.is_empty());
    let earliest = pool.build().expect("threads can be started").install(|| {
        // A bridge hands the indices out in order, so all that come before a finding are tried.
        let next = || (!is_found.load(Relaxed) && !stop()).then(|| indices.next())?;
        let findings = std::iter::from_fn(next).par_bridge().panic_fuse().filter_map(|index| {
            let found = try_index(&mut lock(&workers[rayon::current_thread_index()?]), index)?;
            is_found.store(true, Relaxed);
            Some((index, found))
        });
        findings.min_by_key(|found| found.0)
    });
    earliest.map_or((indices.start, None), |(index, found)| (index + 1, Some(found)))
}
