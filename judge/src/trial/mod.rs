//! One program's trial: what its copies share while the core hunts, and when a stage is over.

mod clock;
mod subject;

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Result;
use gridjudge_differential::{
    Coverage, Finding, Hunt, Limits, Observer, Oracle, Origin, Stage, StageKind, Tally,
};

use crate::executor::Executor;
use crate::fault::{FailedRun, Fault};
use crate::interrupt;
use crate::options::Progress;
use crate::runner::Run;
use clock::Clock;
pub(crate) use clock::TimeBound;
use subject::Contestant;

/// A hunt that goes on after a failure gives up on a size of case after so many broken limits.
const MOST_OVERRUNS: u64 = 2;

pub(crate) struct Trial<'a> {
    pub(crate) oracle: Oracle<'a>,
    pub(crate) limits: Limits,
    pub(crate) bound: TimeBound,
    /// Whether to go on after a failure, and count.
    pub(crate) counts_all: bool,
    /// Whether to go on after any number of broken limits, as a grade on official tests needs.
    pub(crate) never_gives_up: bool,
    pub(crate) shrinking: Duration,
    /// The time since the hunt began.
    pub(crate) elapsed: &'a (dyn Fn() -> Duration + Sync),
    /// Whether the jobs share a folder in which something has been written.
    pub(crate) may_collide: &'a (dyn Fn() -> bool + Sync),
    pub(crate) progress: Progress<'a>,
    pub(crate) record: Mutex<Record>,
}

/// The time and memory that a program took.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    /// The slowest case that passed in a fresh process.
    pub slowest: Option<(Duration, Origin)>,
    /// In bytes, among those that passed in a fresh process.
    pub peak_memory: u64,
    /// The most time that a case had taken when it was stopped for that.
    pub over_time: Option<Duration>,
    /// The same for memory, in bytes.
    pub over_memory: Option<u64>,
    /// Each way in which it failed a case.
    pub(crate) faults: Vec<Fault>,
}

/// What the runs so far have shown.
#[derive(Default)]
pub(crate) struct Record {
    pub(crate) usage: Usage,
    pub(crate) coverage: Coverage,
    /// The first case that failed once and then passed, and was not held against the program.
    pub(crate) forgiven: Option<(Origin, Fault)>,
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

    fn note_pass(&mut self, run: &Run, origin: &Origin) {
        let usage = &mut self.usage;
        usage.peak_memory = usage.peak_memory.max(run.memory);
        if usage.slowest.as_ref().is_none_or(|(time, _)| run.time > *time) {
            usage.slowest = Some((run.time, origin.clone()));
        }
    }

    fn note_failure(&mut self, failure: &FailedRun) {
        let usage = &mut self.usage;
        if !usage.faults.contains(&failure.fault) {
            usage.faults.push(failure.fault);
        }
        match failure.fault {
            Fault::Time => usage.over_time = usage.over_time.max(Some(failure.run.time)),
            Fault::Memory => usage.over_memory = usage.over_memory.max(Some(failure.run.memory)),
            Fault::Output => {}
            Fault::WrongAnswer | Fault::Crash => return,
        }
        self.overruns[usize::from(self.clock.stage().is_large())] += 1;
    }
}

impl Trial<'_> {
    pub(crate) fn hunt<E: Executor>(
        &self,
        stages: &[Stage<'_>],
        workers: &mut [E],
    ) -> Result<(Tally, Option<Finding<FailedRun>>)> {
        let contestants = workers.iter_mut().map(|worker| Contestant::new(self, worker));
        Hunt::new(self.oracle.problem(), self)
            .counting_all(self.counts_all)
            .shrinking(!self.shrinking.is_zero())
            .run(stages, &mut Vec::from_iter(contestants))
    }

    pub(crate) fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("no worker panics")
    }

    /// Runs an input in a fresh process, and gives the run back if it passed.
    pub(crate) fn attempt(
        &self,
        worker: &mut impl Executor,
        input: &str,
        expected: Option<&str>,
        hash_seed: u32,
    ) -> Result<Result<Run, Box<FailedRun>>> {
        let run = worker.run(input, expected, hash_seed)?;
        FailedRun::of(run, self.oracle, input, expected, self.limits)
    }

    fn is_official(&self) -> bool {
        self.oracle.problem().profile().has_official_tests
    }

    /// A full-size case is always timed in a fresh process.
    fn may_run_warm(&self) -> bool {
        let record = self.record();
        record.trusts_warm && !record.clock.stage().is_large()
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
        let has_overrun = !self.never_gives_up
            && self.record().overruns[usize::from(kind.is_large())] >= MOST_OVERRUNS;
        self.is_interrupted() || self.time_left().is_zero() || has_overrun
    }

    fn is_interrupted(&self) -> bool {
        interrupt::is_pending()
    }
}

#[cfg(test)]
mod tests;
