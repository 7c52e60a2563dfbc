//! One program's trial: what its copies share while the core hunts, and when a stage is over.

mod clock;
mod subject;

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Result;
use gridjudge_differential::{
    self as differential, Hunt, Hunted, Observer, Origin, Stage, StageKind,
};

use crate::executor::Executor;
use crate::{Failure, Fault, Limits, Progress};
use clock::Clock;
pub(crate) use clock::{PATIENCE, TimeBound};
use subject::Contestant;

/// A longer input is always timed in a fresh process.
pub(crate) const SMALL_BYTES: usize = 48 << 10;
/// A hunt that goes on after a failure gives up on a size of case after so many broken limits.
const MOST_OVERRUNS: u64 = 2;

pub(crate) struct Trial<'a> {
    pub(crate) problem: &'a dyn differential::Problem,
    /// Answers a case that comes with no answer.
    pub(crate) solve: &'a (dyn Fn(&str) -> Result<String> + Sync),
    pub(crate) limits: Limits,
    pub(crate) bound: TimeBound,
    /// Whether to go on after a failure, and count.
    pub(crate) counts_all: bool,
    pub(crate) shrinking: Duration,
    /// The time since the hunt began.
    pub(crate) elapsed: &'a (dyn Fn() -> Duration + Sync),
    /// Whether the jobs share a folder in which something has been written.
    pub(crate) may_collide: &'a (dyn Fn() -> bool + Sync),
    pub(crate) progress: Progress<'a>,
    pub(crate) record: Mutex<Record>,
}

/// What the runs so far have shown.
#[derive(Default)]
pub(crate) struct Record {
    /// Among the cases that passed in a fresh process.
    pub(crate) slowest: Option<(Duration, Arc<dyn Origin>)>,
    pub(crate) peak_memory: u64,
    /// The cases that failed once and then passed, and were not held against the program.
    pub(crate) forgiven: Vec<(Arc<dyn Origin>, Fault)>,
    /// Whether there are warm runs, and they have given the same results as fresh ones.
    pub(crate) trusts_warm: bool,
    /// Whether the verdict is known, so that failures are only counted.
    is_settled: bool,
    /// The broken limits, on small cases and on large ones.
    overruns: [u64; 2],
    clock: Clock,
}

impl Record {
    fn note_fault(&mut self, fault: Fault) {
        let is_overrun = matches!(fault, Fault::Time | Fault::Memory | Fault::Output);
        self.overruns[usize::from(self.clock.is_at_large_cases())] += u64::from(is_overrun);
    }
}

impl Trial<'_> {
    pub(crate) fn hunt<E: Executor>(
        &self,
        stages: &[Stage<'_>],
        workers: &mut [E],
    ) -> Result<Hunted<Failure>> {
        self.record().trusts_warm = workers[0].can_screen();
        let contestants = workers.iter_mut().map(|worker| Contestant { trial: self, worker });
        Hunt::new(self.problem, self)
            .counting_all(self.counts_all)
            .run(stages, &mut Vec::from_iter(contestants))
    }

    pub(crate) fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("no worker panics")
    }

    /// Runs an input in a fresh process, outside the hunt.
    pub(crate) fn attempt(
        &self,
        worker: &mut impl Executor,
        input: &str,
    ) -> Result<Option<Failure>> {
        let expected = (self.solve)(input)?;
        Ok(Failure::of(
            worker.run(input, expected.len())?,
            self.problem,
            input,
            &expected,
            self.limits,
        )
        .err()
        .map(|failure| *failure))
    }

    fn time_left(&self) -> Duration {
        self.record().clock.deadline.saturating_sub((self.elapsed)())
    }
}

impl Observer for Trial<'_> {
    fn progress(&self, activity: &str) {
        (self.progress)(activity);
    }

    fn enter(&self, kind: StageKind) {
        self.record().clock.enter(kind, self.bound, (self.elapsed)());
    }

    fn is_over(&self, kind: StageKind) -> bool {
        self.time_left().is_zero()
            || self.record().overruns[usize::from(kind.is_large())] >= MOST_OVERRUNS
    }
}

#[cfg(test)]
mod tests;
