//! Running the program on more inputs, within the time that explaining may take.

use std::cell::Cell;
use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use gridjudge_differential::{Feature, Origin, Recipe, first_found};
use gridjudge_formats::{Comparison, Fault};
use gridjudge_languages::{Builder, Program, WarmRun};
use gridjudge_runner::{Job, Run, interrupt};

use crate::case::Case;
use crate::data::Data;
use crate::error::ProblemError;
use crate::failure::fault_of;
use crate::note::{Note, NoteKind};
use crate::options::Progress;
use crate::problem::{Judged, Purpose};
use crate::rule::{Decision, Rule};
use crate::worker::{Executor, Worker};

/// No run's own cases have this seed, unless someone asks for it. It fits a generator's `int`.
const SEED: u64 = 0x3eed_5eed;
/// The first random cases of a run are all tiny, so these are passed over.
const TINY_CASES: u64 = 64;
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

pub(crate) struct Experiments<'a, 'w> {
    pub(super) problem: &'a dyn Judged,
    /// The rule of the failure that is being explained.
    pub(super) rule: Arc<Rule>,
    pub(super) builder: &'a Builder,
    /// Every observation so far, each of a different input.
    pub(super) seen: Vec<Observation>,
    workers: &'a mut [Worker<'w>],
    budget: Duration,
    deadline: Instant,
    /// Whether something was left undone for lack of time.
    is_cut_short: Cell<bool>,
    is_warm: bool,
    progress: Progress<'a>,
    inputs_made: u64,
}

impl<'a, 'w> Experiments<'a, 'w> {
    pub(crate) fn new(
        problem: &'a dyn Judged,
        builder: &'a Builder,
        workers: &'a mut [Worker<'w>],
        budget: Duration,
        progress: Progress<'a>,
    ) -> Self {
        Self {
            problem,
            rule: Arc::new(Rule::Chosen(Comparison::default())),
            builder,
            seen: Vec::new(),
            workers,
            budget,
            deadline: Instant::now() + budget,
            is_cut_short: Cell::new(false),
            is_warm: false,
            progress,
            inputs_made: 0,
        }
    }

    /// Has a program that can run warm do so, and gives it longer.
    pub(crate) fn use_warm_runs(&mut self) {
        self.is_warm = self.program().can_run_warm();
        if self.is_warm {
            self.deadline += self.budget * (WARM_SLOWNESS - 1);
        }
    }

    pub(super) fn program(&self) -> &'w Program {
        self.workers[0].program
    }

    pub(super) fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// Whether this moment is still to come. Ask only where a no leaves something undone.
    pub(super) fn is_before(&self, moment: Instant) -> bool {
        let is_before = Instant::now() < moment && !interrupt::is_pending();
        self.is_cut_short.set(self.is_cut_short.get() || !is_before);
        is_before
    }

    pub(super) fn has_time(&self) -> bool {
        self.is_before(self.deadline)
    }

    pub(super) fn cut_short_note(&self) -> Option<Note> {
        let seconds = self.budget.as_secs_f64();
        self.is_cut_short.get().then(|| {
            NoteKind::CutShort.note(format!(
                "The search for a cause ran out of time, so a note may be missing. Add \
                 --explain-seconds {:.0} to search for longer.",
                (8.0 * seconds).max(20.0)
            ))
        })
    }

    /// Random inputs that have not been made before.
    pub(super) fn new_inputs(&mut self, count: u64) -> Vec<String> {
        let indices = self.inputs_made..self.inputs_made + count;
        self.inputs_made += count;
        let in_time = indices.take_while(|_| self.has_time());
        in_time.map_while(|index| self.random_case(SEED, index)?.input.text().ok()).collect()
    }

    /// One of an endless list of small legal cases, of mixed sizes.
    pub(super) fn random_case(&self, seed: u64, index: u64) -> Option<Case> {
        legal_case(self.problem, &self.problem.random_recipe(seed, TINY_CASES + index)?)
    }

    /// Works on the items in parallel. Once `least` are begun, it begins none after the deadline.
    pub(super) fn each<Item: Sync, Output: Send>(
        &mut self,
        items: &[Item],
        least: u64,
        work: impl Fn(&mut Worker<'w>, &Item) -> Result<Option<Output>> + Sync,
    ) -> Result<Vec<Option<Output>>> {
        let Self { deadline, progress, .. } = *self;
        let outputs: Mutex<Vec<Option<Output>>> = Mutex::new(items.iter().map(|_| None).collect());
        let error = first_found(
            0..items.len() as u64,
            self.workers,
            || false,
            |worker, index| {
                if index >= least && Instant::now() > deadline {
                    return None;
                }
                progress("explaining");
                match work(worker, &items[index as usize]) {
                    Ok(output) => {
                        outputs.lock().expect("no worker panics")[index as usize] = output
                    }
                    Err(error) => return Some(error),
                }
                None
            },
        );
        let outputs = outputs.into_inner().expect("no worker panics");
        if outputs.iter().any(Option::is_none) {
            self.has_time();
        }
        error.map_or(Ok(outputs), Err)
    }

    /// Runs variations on the program's job. The first is run however late it is.
    pub(super) fn run_jobs(&mut self, jobs: &[(Job, Data)]) -> Result<Vec<Option<Run>>> {
        self.each(jobs, 1, |worker, (job, input)| worker.program.run(job, input).map(Some))
    }

    pub(super) fn run_job(&mut self, job: Job, input: &Data) -> Result<Option<Run>> {
        Ok(self.run_jobs(&[(job, input.clone())])?.remove(0))
    }

    /// Runs the legal inputs that are new, while time lasts, and returns what was seen of them.
    pub(super) fn observe(&mut self, mut inputs: Vec<String>) -> Result<Vec<Observation>> {
        let Self { problem, deadline, is_warm, .. } = *self;
        let rule = Arc::clone(&self.rule);
        let mut known: HashSet<String> = self.seen.iter().map(|seen| seen.input.clone()).collect();
        inputs.retain(|input| known.insert(input.clone()));
        let seen = self.each(&inputs, 0, |worker, input| {
            Ok(ProblemError::tolerated(observe(
                problem,
                worker,
                Case::new(Origin::Given, input.as_str().into(), &rule),
                is_warm,
                deadline,
            ))?
            .flatten())
        });
        let new: Vec<Observation> = seen?.into_iter().flatten().collect();
        self.seen.extend(new.iter().cloned());
        Ok(new)
    }
}

pub(super) fn legal_case(problem: &dyn Judged, recipe: &Recipe) -> Option<Case> {
    let case = problem.generate(recipe, Purpose::Candidate).ok()?;
    problem.is_legal(&case.input.text().ok()?).then_some(case)
}

/// The input with one feature changed, if that is legal.
pub(super) fn with_feature(
    problem: &dyn Judged,
    feature: &Feature,
    input: &str,
    value: i64,
) -> Option<String> {
    feature.set(input, value).filter(|changed| problem.is_legal(changed))
}

fn observe(
    problem: &dyn Judged,
    worker: &mut Worker<'_>,
    case: Case,
    is_warm: bool,
    deadline: Instant,
) -> Result<Option<Observation>> {
    let Some(answer) = problem.answer(&case.input, Purpose::Candidate)? else { return Ok(None) };
    let warm_run = if is_warm { worker.run_warm(&case, 0)? } else { WarmRun::Unusable };
    let output = match warm_run {
        WarmRun::Printed(output) => Some(output.stdout),
        WarmRun::Crashed => None,
        WarmRun::Unsure | WarmRun::Unusable => {
            let mut job = worker.program.job.for_answer(answer.size());
            job.limits.time =
                job.limits.time.min(deadline.saturating_duration_since(Instant::now()));
            let run = worker.program.run(&job, &case.input)?;
            match fault_of(&run, job.limits) {
                None => Some(run.stdout),
                Some(Fault::Crash) => None,
                // A broken limit is another failure than the one being explained.
                Some(_) => return Ok(None),
            }
        }
    };
    let failed = match &output {
        Some(output) => {
            !matches!(case.rule.decide(&case.input, &answer, output)?, Decision::Right(_))
        }
        None => true,
    };
    let output = output.map(|output| String::from_utf8_lossy(&output).into_owned());
    Ok(Some(Observation { input: case.input.text()?, expected: answer.text()?, output, failed }))
}
