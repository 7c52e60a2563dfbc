//! Keeping a dialogue on one processor.
//!
//! The kernel charges a program for waking another processor, which costs more than a short turn of
//! a dialogue does. The three sides only take turns, so on one processor they lose nothing.

use std::sync::Mutex;

use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// The processor of each dialogue in progress.
static TAKEN: Mutex<Vec<usize>> = Mutex::new(Vec::new());

/// Until it is dropped, this thread and the processes that it starts stay on one processor.
pub(crate) struct OneProcessor {
    number: usize,
    before: CpuSet,
}

impl OneProcessor {
    /// On the one that has the fewest dialogues. `None` if the system refuses.
    pub(crate) fn next() -> Option<Self> {
        let allowed = sched_getaffinity(None).ok()?;
        let current = sched_getcpu();
        let mut taken = TAKEN.lock().ok()?;
        let load = |number: &usize| {
            (taken.iter().filter(|&other| other == number).count(), *number != current)
        };
        let number =
            (0..CpuSet::MAX_CPU).filter(|&number| allowed.is_set(number)).min_by_key(load)?;
        taken.push(number);
        drop(taken);
        Self::at(number)
    }

    pub(crate) fn at(number: usize) -> Option<Self> {
        let before = sched_getaffinity(None).ok()?;
        let mut only = CpuSet::new();
        only.set(number);
        sched_setaffinity(None, &only).ok()?;
        Some(Self { number, before })
    }

    pub(crate) fn number(&self) -> usize {
        self.number
    }
}

impl Drop for OneProcessor {
    fn drop(&mut self) {
        // It worked a moment ago, and a failure would cost only speed.
        let _ = sched_setaffinity(None, &self.before);
        if let Ok(mut taken) = TAKEN.lock()
            && let Some(place) = taken.iter().position(|&number| number == self.number)
        {
            taken.swap_remove(place);
        }
    }
}
