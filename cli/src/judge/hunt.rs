//! Running cases in parallel, with the result that running them in order would give.

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use gridjudge_harness::{Origin, Problem};

use super::plan::{Plan, Stage};
use super::program::Program;
use super::runner::Runner;
use super::verdict::{Attempt, Failure, Fault};
use crate::progress::Progress;

/// What the cases so far have cost.
#[derive(Default)]
pub(super) struct Tally {
    /// Up to and including the one that failed.
    pub(super) cases: u64,
    /// Among those that passed.
    pub(super) slowest: Option<(Duration, Origin)>,
    /// In bytes, among those that passed.
    pub(super) peak_memory: u64,
}

pub(super) struct Hunt<'a> {
    problem: &'static Problem,
    program: &'a Program,
    tally: Mutex<Tally>,
    progress: Progress,
}

/// The cases of a stage that are left, and the earliest to have failed.
struct Queue {
    next: u64,
    /// A failure pulls this in to its own index.
    end: u64,
    failure: Option<(Origin, Failure)>,
}

const UNPOISONED: &str = "no worker panics";

impl<'a> Hunt<'a> {
    pub(super) fn new(problem: &'static Problem, program: &'a Program) -> Self {
        Self { problem, program, tally: Mutex::default(), progress: Progress::new() }
    }

    pub(super) fn into_tally(self) -> Tally {
        self.tally.into_inner().expect(UNPOISONED)
    }

    pub(super) fn first_failure(
        &mut self,
        plan: &Plan<'_>,
        runners: &mut [Runner],
    ) -> Result<Option<(Origin, Failure)>> {
        for mut stage in plan.stages() {
            while let Some((origin, failure)) = self.advance(&mut stage, runners)? {
                // A second try, alone, in case our own other jobs were the cause.
                let confirmed = match failure.fault {
                    Fault::Time => {
                        self.try_case(&origin, failure.attempt.input, &mut runners[0])?
                    }
                    _ => Some(failure),
                };
                if let Some(failure) = confirmed {
                    return Ok(Some((origin, failure)));
                }
            }
        }
        Ok(None)
    }

    /// Runs a stage up to its first failure, and leaves it just past that.
    fn advance(
        &mut self,
        stage: &mut Stage<'_>,
        runners: &mut [Runner],
    ) -> Result<Option<(Origin, Failure)>> {
        let queue =
            Mutex::new(Queue { next: stage.indices.start, end: stage.indices.end, failure: None });
        thread::scope(|scope| {
            let work = |runner| scope.spawn(|| self.work(stage, &queue, runner));
            let workers: Vec<_> = runners.iter_mut().map(work).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect(UNPOISONED))
        })?;
        let Queue { next, end, failure } = queue.into_inner().expect(UNPOISONED);
        let reached = if failure.is_some() { end + 1 } else { next };
        self.tally.get_mut().expect(UNPOISONED).cases += reached - stage.indices.start;
        stage.indices.start = reached;
        Ok(failure)
    }

    fn work(&self, stage: &Stage<'_>, queue: &Mutex<Queue>, runner: &mut Runner) -> Result<()> {
        let queue = || queue.lock().expect(UNPOISONED);
        while stage.deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let Some(index) = queue().take() else { break };
            let case = (stage.case)(index);
            let failure =
                self.try_case(&case.origin, case.input, runner).inspect_err(|_| queue().end = 0)?;
            if let Some(failure) = failure {
                queue().fail(index, (case.origin, failure));
            }
            self.progress.count(stage.name);
        }
        Ok(())
    }

    fn try_case(
        &self,
        origin: &Origin,
        input: String,
        runner: &mut Runner,
    ) -> Result<Option<Failure>> {
        let attempt = Attempt::make(self.problem, &self.program.job, runner, input)?;
        let (time, memory) = (attempt.run.time, attempt.run.memory);
        let failure = attempt.into_failure(&self.program.job);
        if failure.is_none() {
            let mut tally = self.tally.lock().expect(UNPOISONED);
            tally.peak_memory = tally.peak_memory.max(memory);
            if tally.slowest.as_ref().is_none_or(|slowest| time > slowest.0) {
                tally.slowest = Some((time, origin.clone()));
            }
        }
        Ok(failure)
    }
}

impl Queue {
    fn take(&mut self) -> Option<u64> {
        let index = (self.next < self.end).then_some(self.next)?;
        self.next += 1;
        Some(index)
    }

    fn fail(&mut self, index: u64, failure: (Origin, Failure)) {
        if index < self.end {
            (self.end, self.failure) = (index, Some(failure));
        }
    }
}
