//! Searching on several threads, with the result that searching in order would give.

use std::ops::Range;
use std::sync::Mutex;
use std::thread;

/// A solver under test may recurse deeply, as it could on a judge.
pub(crate) const STACK_BYTES: usize = 256 << 20;

/// Tries indices on a thread for each worker, until one finds something or `stop` says so. Returns
/// the index after the last one that counts, and the finding with the least index.
///
/// # Panics
///
/// If `try_index` does.
pub fn first_found<Worker: Send, Found: Send>(
    indices: Range<u64>,
    workers: &mut [Worker],
    stop: impl Fn() -> bool + Sync,
    try_index: impl Fn(&mut Worker, u64) -> Option<Found> + Sync,
) -> (u64, Option<Found>) {
    const UNPOISONED: &str = "the lock is held only to move two numbers";
    // The indices not yet taken, and the earliest finding.
    let state = Mutex::new((indices, None::<(u64, Found)>));
    let work = |worker: &mut Worker| {
        while !stop() {
            let Some(index) = state.lock().expect(UNPOISONED).0.next() else { break };
            if let Some(found) = try_index(worker, index) {
                let (left, earliest) = &mut *state.lock().expect(UNPOISONED);
                left.end = left.start;
                if earliest.as_ref().is_none_or(|earliest| index < earliest.0) {
                    *earliest = Some((index, found));
                }
            }
        }
    };
    thread::scope(|scope| {
        for worker in workers {
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, || work(worker)).expect("a thread can be started");
        }
    });
    match state.into_inner().expect(UNPOISONED) {
        (_, Some((index, found))) => (index + 1, Some(found)),
        (left, None) => (left.start, None),
    }
}
