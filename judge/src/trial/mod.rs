//! One program's trial: what its copies share while the core hunts, and when a stage is over.

mod clock;
mod subject;

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Result;
use gridjudge_differential::{Hunt, Hunted, Observer, Origin, Stage, StageKind};

use crate::executor::Executor;
use crate::problem::Problem;
use crate::{Failure, Fault, Limits, Progress, Run};
use clock::Clock;
pub(crate) use clock::{PATIENCE, TimeBound};
use subject::Contestant;

/// A hunt that goes on after a failure gives up on a size of case after so many broken limits.
const MOST_OVERRUNS: u64 = 2;

pub(crate) struct Trial<'a> {
    pub(crate) problem: &'a dyn Problem,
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
    pub(crate) over_time: Option<Duration>,
    pub(crate) over_memory: Option<u64>,
    /// The first case that failed once and then passed, and was not held against the program.
    pub(crate) forgiven: Option<(Arc<dyn Origin>, Fault)>,
    /// Whether there are warm runs, and they have given the same results as fresh ones.
    pub(crate) trusts_warm: bool,
    /// Of the run that gave the verdict. Later failures are only counted.
    pub(crate) failing_seed: Option<u32>,
    last_seed: u32,
    /// The broken limits, on small cases and on large ones.
    overruns: [u64; 2],
    clock: Clock,
}

impl Record {
    pub(crate) fn new(seed: u64) -> Self {
        Self { trusts_warm: true, last_seed: (seed as u32).wrapping_mul(7919), ..Self::default() }
    }

    /// A hash seed that no run has had.
    pub(crate) fn new_seed(&mut self) -> u32 {
        self.last_seed = self.last_seed.wrapping_add(1);
        self.last_seed
    }

    fn note_failure(&mut self, &Failure { fault, ref run, .. }: &Failure) {
        self.over_time = self.over_time.max((fault == Fault::Time).then_some(run.time));
        self.over_memory = self.over_memory.max((fault == Fault::Memory).then_some(run.memory));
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
        let contestants = workers.iter_mut().map(|worker| Contestant::new(self, worker));
        Hunt::new(self.problem.core(), self)
            .counting_all(self.counts_all)
            .run(stages, &mut Vec::from_iter(contestants))
    }

    pub(crate) fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("no worker panics")
    }

    /// Runs an input in a fresh process, and gives the run back if it passed.
    pub(crate) fn attempt(
        &self,
        worker: &mut impl Executor,
        (input, expected): (&str, &str),
        hash_seed: u32,
    ) -> Result<Result<Run, Box<Failure>>> {
        let run = worker.run(input, expected.len(), hash_seed)?;
        Failure::of(run, self.problem, input, expected, self.limits)
    }

    /// A full-size case is always timed in a fresh process.
    fn may_screen(&self) -> bool {
        let record = self.record();
        record.trusts_warm && !record.clock.is_at_large_cases()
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
