//! Running the program on more inputs, within the time that explaining may take.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use gridjudge_differential::{accepts, first_found};

use crate::build::Program;
use crate::executor::{Executor, Screened, Worker};
use crate::problem::Problem;
use crate::runner::Job;
use crate::trial::SMALL_BYTES;
use crate::{Fault, Progress, Run};

/// No run's own cases have this seed, unless someone asks for it.
const SEED: u64 = 0xfeed_5eed;
/// An interpreter needs this many times as long for the same evidence.
const WARM_SLOWNESS: u32 = 3;

/// What the program did with one input.
#[derive(Clone)]
pub(super) struct Observation {
    pub(super) input: String,
    pub(super) expected: String,
    /// `None` if it did not end well.
    pub(super) output: Option<String>,
    pub(super) failed: bool,
}

pub(crate) struct Prober<'a, 'w> {
    pub(super) problem: &'a dyn Problem,
    /// Every observation so far, each of a different input.
    pub(super) seen: Vec<Observation>,
    workers: &'a mut [Worker<'w>],
    deadline: Instant,
    is_warm: bool,
    progress: Progress<'a>,
    inputs_made: u64,
}

impl<'a, 'w> Prober<'a, 'w> {
    pub(crate) fn new(
        problem: &'a dyn Problem,
        workers: &'a mut [Worker<'w>],
        budget: Duration,
        is_warm: bool,
        progress: Progress<'a>,
    ) -> Self {
        let deadline = Instant::now() + budget * if is_warm { WARM_SLOWNESS } else { 1 };
        Self { problem, seen: Vec::new(), workers, deadline, is_warm, progress, inputs_made: 0 }
    }

    pub(super) fn program(&self) -> &'w Program {
        self.workers[0].program
    }

    pub(super) fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// Random inputs that have not been made before.
    pub(super) fn fresh_inputs(&mut self, count: u64) -> Vec<String> {
        let indices = self.inputs_made..self.inputs_made + count;
        self.inputs_made += count;
        indices.map(|index| self.problem.random(SEED, index).input).collect()
    }

    /// Runs variations on the program's job in parallel, and gives up on new ones at the deadline.
    pub(super) fn run_jobs(&mut self, jobs: &[(Job, &str)]) -> Result<Vec<Option<Run>>> {
        let (runs, deadline) = (Mutex::new(vec![None; jobs.len()]), self.deadline);
        let (_, error) = first_found(
            0..jobs.len() as u64,
            self.workers,
            || false,
            |worker, index| {
                let (job, input) = &jobs[index as usize];
                if index > 0 && Instant::now() > deadline {
                    return None;
                }
                (self.progress)("explaining");
                let run = worker.run_job(job, input);
                run.map(|run| runs.lock().expect("no worker panics")[index as usize] = Some(run))
                    .err()
            },
        );
        error.map_or(Ok(runs.into_inner().expect("no worker panics")), Err)
    }

    pub(super) fn run_job(&mut self, job: Job, input: &str) -> Result<Option<Run>> {
        Ok(self.run_jobs(&[(job, input)])?.remove(0))
    }

    /// Runs the legal inputs that are new, while time lasts, and returns what was seen of them.
    pub(super) fn observe(&mut self, inputs: Vec<String>) -> Result<Vec<Observation>> {
        let Self { problem, deadline, is_warm, progress, .. } = *self;
        let mut known: HashSet<&str> = self.seen.iter().map(|seen| seen.input.as_str()).collect();
        let inputs: Vec<&str> =
            inputs.iter().map(String::as_str).filter(|input| known.insert(input)).collect();
        let size = if is_warm { inputs.len().div_ceil(self.workers.len()).max(1) } else { 1 };
        let batches: Vec<&[&str]> = inputs.chunks(size).collect();
        let found = Mutex::new(Vec::new());

        let is_over = || Instant::now() > deadline;
        let (_, error) =
            first_found(0..batches.len() as u64, self.workers, is_over, |worker, index| {
                progress("explaining");
                let seen =
                    observe_batch(problem, worker, batches[index as usize], is_warm, deadline);
                seen.map(|seen| found.lock().expect("no worker panics").push((index, seen))).err()
            });
        error.map_or(Ok(()), Err)?;
        let mut found = found.into_inner().expect("no worker panics");
        found.sort_by_key(|batch| batch.0);
        let new: Vec<Observation> = found.into_iter().flat_map(|batch| batch.1).collect();
        self.seen.extend(new.iter().cloned());
        Ok(new)
    }
}

fn observe_batch(
    problem: &dyn Problem,
    worker: &mut Worker<'_>,
    inputs: &[&str],
    is_warm: bool,
    deadline: Instant,
) -> Result<Vec<Observation>> {
    let left = || deadline.saturating_duration_since(Instant::now());
    let (small, large): (Vec<&str>, Vec<&str>) =
        inputs.iter().copied().partition(|input| is_warm && input.len() <= SMALL_BYTES);
    let mut results = Vec::new();
    if !small.is_empty() {
        for (input, screened) in small.iter().zip(worker.screen(&small, left())?) {
            match screened {
                Screened::Printed(output) => results.push((*input, Some(output))),
                Screened::Crashed => results.push((*input, None)),
                Screened::Unsure => {}
            }
        }
    }
    for input in large.into_iter().take_while(|_| !left().is_zero()) {
        let mut job = worker.program.job.clone();
        job.limits.time = job.limits.time.min(left());
        let run = worker.run_job(&job, input)?;
        // A broken limit is another failure than the one being explained.
        match Fault::of(&run, job.limits) {
            None => results.push((input, Some(run.stdout))),
            Some(Fault::Crash) => results.push((input, None)),
            Some(_) => {}
        }
    }
    let observation = |(input, output): (&str, Option<String>)| {
        let expected = problem.solve(input)?;
        let failed =
            output.as_ref().is_none_or(|output| !accepts(problem.core(), input, &expected, output));
        Ok(Observation { input: input.to_owned(), expected, output, failed })
    };
    results.into_iter().map(observation).collect()
}
