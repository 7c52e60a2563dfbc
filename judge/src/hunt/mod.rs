//! Running a plan's cases in parallel, with the result that running them in order would give.

mod pass;
mod tally;

use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Result;
use gridjudge_harness::Origin;

use crate::executor::Executor;
use crate::plan::{Group, Test};
use crate::{Failure, Fault, Limits, Progress};
use pass::Pass;
pub use tally::{Count, Tally};

/// With no number of cases or seconds asked for, small random cases get this long, and so do large.
pub(crate) const PATIENCE: Duration = Duration::from_secs(25);

/// What ends the random cases early.
#[derive(Clone, Copy)]
pub(crate) enum TimeBound {
    None,
    Patience,
    Total(Duration),
}

pub(crate) struct Hunt<'a> {
    pub(crate) limits: Limits,
    pub(crate) bound: TimeBound,
    /// Whether to go on after a failure, and count.
    pub(crate) counts_all: bool,
    /// The time since the hunt began.
    pub(crate) elapsed: &'a (dyn Fn() -> Duration + Sync),
    /// Whether the jobs share a folder in which something has been written.
    pub(crate) may_collide: &'a (dyn Fn() -> bool + Sync),
    pub(crate) progress: Progress<'a>,
}

pub(crate) struct Hunted {
    pub(crate) tally: Tally,
    pub(crate) failure: Option<(Origin, Failure)>,
    /// Whether warm runs have given the same results as fresh ones.
    pub(crate) trusts_warm: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no worker panics")
}

impl Hunt<'_> {
    pub(crate) fn run<E: Executor>(
        &self,
        groups: &[Group<'_>],
        mut workers: &mut [E],
    ) -> Result<Hunted> {
        let (tally, trusts_warm) =
            (Mutex::new(Tally::default()), AtomicBool::new(workers[0].can_screen()));
        for group in groups.iter().filter(|group| group.len < u64::MAX / 2) {
            lock(&tally).count(group.kind).planned += group.len;
        }
        let (mut first, mut spent) = (None, [Duration::ZERO; 2]);
        for group in groups {
            let (start, spent) = ((self.elapsed)(), &mut spent[usize::from(group.kind.is_large())]);
            let deadline = match self.bound {
                TimeBound::Patience if group.kind.is_random() => {
                    start + PATIENCE.saturating_sub(*spent)
                }
                TimeBound::Total(total) if group.kind.is_random() => total,
                _ => Duration::MAX,
            };
            let mut next = 0;
            while first.is_none() || self.counts_all {
                let (is_counting, done) = (first.is_some(), Mutex::default());
                let pass = Pass {
                    hunt: self,
                    group,
                    deadline,
                    is_counting,
                    tally: &tally,
                    trusts_warm: &trusts_warm,
                    done,
                };
                let Some((place, test, failure)) = pass.run(next..group.len, workers)? else {
                    break;
                };
                next = place + 1;

                // A second try, alone, in case our own other jobs were the cause.
                let collides = workers.len() > 1 && (self.may_collide)();
                let fault = failure.fault;
                let confirmed = if fault == Fault::Time || collides {
                    self.run_fresh(&test, &mut workers[0], &tally)?
                } else {
                    Some(failure)
                };
                let mut tally = lock(&tally);
                tally.record(
                    group.kind,
                    confirmed.is_none(),
                    matches!(test.origin, Origin::File(_)),
                    false,
                );
                match confirmed {
                    Some(failure) => {
                        tally.note_fault(group.kind, failure.fault);
                        first = Some((test.origin.clone(), failure));
                    }
                    None if collides && fault != Fault::Time => workers = &mut workers[..1],
                    None => tally.forgiven.push((test.origin.clone(), fault)),
                }
            }
            *spent +=
                if group.kind.is_random() { (self.elapsed)() - start } else { Duration::ZERO };
        }
        Ok(Hunted {
            tally: lock(&tally).clone(),
            failure: first,
            trusts_warm: trusts_warm.into_inner(),
        })
    }

    fn run_fresh(
        &self,
        test: &Test,
        worker: &mut impl Executor,
        tally: &Mutex<Tally>,
    ) -> Result<Option<Failure>> {
        let run = worker.run(&test.input)?;
        let (time, memory) = (run.time, run.memory);
        let failure = Failure::of(run, &test.input, &test.expected, self.limits);
        if failure.is_none() {
            let mut tally = lock(tally);
            tally.peak_memory = tally.peak_memory.max(memory);
            if tally.slowest.as_ref().is_none_or(|slowest| time > slowest.0) {
                tally.slowest = Some((time, test.origin.clone()));
            }
        }
        Ok(failure)
    }
}

/// A longer input is always timed in a fresh process.
pub(crate) const SMALL_BYTES: usize = 48 << 10;

#[cfg(test)]
mod tests;
