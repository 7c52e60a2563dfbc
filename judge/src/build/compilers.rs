//! What all the builds of one command share.

use std::sync::{Condvar, Mutex};

use super::cache::Cache;

/// The kept builds, and a bound on how many compilers run at once.
#[derive(Debug)]
pub(crate) struct Compilers {
    pub(crate) cache: Option<Cache>,
    free: Mutex<usize>,
    freed: Condvar,
}

impl Compilers {
    pub(crate) fn new(cache: Option<Cache>, jobs: usize) -> Self {
        Self { cache, free: Mutex::new(jobs), freed: Condvar::new() }
    }

    /// Waits until fewer builds are running than there are jobs.
    pub(super) fn in_turn<T>(&self, build: impl FnOnce() -> T) -> T {
        const NO_PANIC: &str = "counting does not panic";
        let free = self.free.lock().expect(NO_PANIC);
        *self.freed.wait_while(free, |free| *free == 0).expect(NO_PANIC) -= 1;
        let built = build();
        *self.free.lock().expect(NO_PANIC) += 1;
        self.freed.notify_one();
        built
    }
}
