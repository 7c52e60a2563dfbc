//! Judging from start to end: build, hunt, shrink, explain.

use std::fs;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use gridjudge_differential::Stage;
use tempfile::TempDir;

use crate::build::{Builder, Built};
use crate::executor::Worker;
use crate::explain::{self, Prober, Sanitized};
use crate::problem::Problem;
use crate::runner::Runner;
use crate::trial::{TimeBound, Trial};
use crate::{
    Counterexample, NoteKind, Options, Outcome, Progress, Report, Submission, Tally, coverage,
};

/// How a session divides its time.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    counts_all: bool,
    shrinking: Duration,
    explaining: Duration,
}

pub(crate) const JUDGING: Pace = Pace {
    counts_all: false,
    shrinking: Duration::from_secs(10),
    explaining: Duration::from_millis(2500),
};
pub(crate) const GRADING: Pace = Pace {
    counts_all: true,
    shrinking: Duration::from_millis(500),
    explaining: Duration::from_millis(1200),
};

pub(crate) struct Session<'a> {
    pub(crate) problem: &'a dyn Problem,
    pub(crate) options: &'a Options,
    /// Each case has its answer.
    pub(crate) stages: &'a [Stage<'a>],
    pub(crate) pace: Pace,
    pub(crate) progress: Progress<'a>,
}

impl Session<'_> {
    pub(crate) fn run(&self, submission: &Submission) -> Result<Report> {
        // Declared before the runners, so that it outlives every program that works in it.
        let folder =
            TempDir::with_prefix("gridjudge-").context("cannot make a temporary folder")?;
        let builder = Builder::new(self.problem.limits(), submission, self.options, folder.path())?;
        // The spare job fills the moments in which the others are handing over.
        let jobs = self
            .options
            .jobs
            .unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from) + 1);
        let mut runners =
            (0..jobs.max(1)).map(|_| Runner::start(folder.path())).collect::<Result<Vec<_>>>()?;

        thread::scope(|scope| {
            let sanitizing = scope.spawn(|| Sanitized::build(&builder));
            (self.progress)("compiling");
            let (outcome, tally, mut notes) = match builder.build(&mut runners[0])? {
                Built::Refused { words, hint } => {
                    (Outcome::CompileError(words), Tally::default(), Vec::from_iter(hint))
                }
                Built::Program(program) => {
                    let workers =
                        runners.iter_mut().map(|runner| Worker { program: &program, runner });
                    let sanitized = || sanitizing.join().expect("building does not panic");
                    self.try_out(&mut workers.collect::<Vec<_>>(), sanitized)?
                }
            };
            notes.sort_by_key(|note| note.kind);
            Ok(Report { outcome, language: builder.language, limits: builder.limits, tally, notes })
        })
    }

    fn try_out(
        &self,
        workers: &mut [Worker<'_>],
        sanitized: impl FnOnce() -> Result<Option<Sanitized>>,
    ) -> Result<(Outcome, Tally, Vec<crate::Note>)> {
        let Self { problem, options, progress, pace, .. } = *self;
        let (program, start, started_at) = (workers[0].program, Instant::now(), SystemTime::now());
        let (limits, shares_folder) = (program.job.limits, !program.job.in_own_folder);
        let trial = Trial {
            problem: problem.core(),
            solve: &|input| problem.solve(input),
            limits,
            bound: match (options.seconds, options.cases) {
                (Some(seconds), _) => TimeBound::Total(seconds),
                (None, Some(_)) => TimeBound::None,
                (None, None) => TimeBound::Patience,
            },
            counts_all: pace.counts_all,
            shrinking: pace.shrinking,
            elapsed: &|| start.elapsed(),
            may_collide: &|| shares_folder && current_folder_changed_since(started_at),
            progress,
            record: Mutex::default(),
        };
        let hunted = trial.hunt(self.stages, workers)?;
        let record = std::mem::take(&mut *trial.record());
        let tally = Tally::of(hunted.tally, &record);
        let explaining = options.explaining.unwrap_or(pace.explaining);

        let Some(finding) = hunted.finding else {
            let mut notes = coverage::notes(&tally, &record, limits, options);
            let mut prober = Prober::new(problem, workers, explaining, false, progress);
            notes.extend(explain::acceptance(&mut prober, sanitized()?, options.seed)?);
            return Ok((Outcome::Accepted, tally, notes));
        };
        let fails = |input: &str| Ok(trial.attempt(&mut workers[0], input)?.is_some());
        let found = Counterexample::of(problem, finding, fails)?;
        let jobs = if (trial.may_collide)() { 1 } else { workers.len() };
        let mut prober =
            Prober::new(problem, &mut workers[..jobs], explaining, record.trusts_warm, progress);
        let mut notes = explain::failure(&mut prober, &found, sanitized)?;
        if !found.repeats {
            notes.push(NoteKind::Flaky.note(
                "It passed this input when it was run again. Look for a variable that is never set, \
                 a race or a random choice.",
            ));
        }
        Ok((Outcome::Failed(Box::new(found)), tally, notes))
    }
}

fn current_folder_changed_since(time: SystemTime) -> bool {
    // File times come from a coarser clock.
    let time = time - Duration::from_millis(10);
    let entries = fs::read_dir(".").into_iter().flatten().flatten().map(|entry| entry.metadata());
    entries
        .chain([fs::metadata(".")])
        .flatten()
        .any(|file| file.modified().is_ok_and(|changed| changed >= time))
}
