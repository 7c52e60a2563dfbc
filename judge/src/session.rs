//! Judging from start to end: build, hunt, shrink, explain.

use std::fs;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use gridjudge_differential::Stage;

use crate::build::{Builder, Built, Program};
use crate::executor::Worker;
use crate::explain::{self, Prober, Sanitized};
use crate::problem::Problem;
use crate::runner::Pool;
use crate::trial::{Record, TimeBound, Trial};
use crate::{
    Counterexample, Language, Note, Options, Outcome, Progress, Report, Submission, Tally, coverage,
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
        let builder = Builder::new(self.problem.limits(), submission, self.options, Pool::new()?)?;
        thread::scope(|scope| {
            let sanitizing = scope.spawn(|| Sanitized::build(&builder));
            (self.progress)("compiling");
            let (mut language, mut uses) = (builder.language, Vec::new());
            let (outcome, tally, mut notes) = match builder.build()? {
                Built::Refused { words, hint } => {
                    (Outcome::CompileError(words), Tally::default(), Vec::from_iter(hint))
                }
                Built::Program(program) => {
                    (language, uses) = (program.language, program.uses.clone());
                    let sanitized = || sanitizing.join().expect("building does not panic");
                    self.try_out(&builder, &program, sanitized)?
                }
            };
            notes.sort_by_key(|note| note.kind);
            Ok(Report { outcome, language, limits: builder.limits, tally, notes, uses })
        })
    }

    fn try_out(
        &self,
        builder: &Builder,
        program: &Program,
        sanitized: impl FnOnce() -> Result<Option<Sanitized>>,
    ) -> Result<(Outcome, Tally, Vec<Note>)> {
        let Self { problem, options, progress, pace, .. } = *self;
        let (start, started_at) = (Instant::now(), SystemTime::now());
        let workers = &mut Vec::from_iter((0..options.job_count()).map(|_| Worker::new(program)));
        let (limits, shares_folder) = (program.job.limits, !program.job.in_own_folder);
        let trial = Trial {
            problem,
            limits,
            bound: match (options.seconds, options.cases) {
                (Some(seconds), _) => TimeBound::Total(seconds),
                (None, Some(_)) => TimeBound::None,
                (None, None) => TimeBound::Patience,
            },
            counts_all: pace.counts_all,
            shrinking: options.shrinking.unwrap_or(pace.shrinking),
            elapsed: &|| start.elapsed(),
            may_collide: &|| shares_folder && current_folder_changed_since(started_at),
            progress,
            record: Mutex::new(Record::new(options.seed)),
        };
        let hunted = trial.hunt(self.stages, workers)?;
        let tally = Tally::of(hunted.tally, &trial.record());
        let explaining = options.explaining.unwrap_or(pace.explaining);

        let Some(finding) = hunted.finding else {
            let mut notes = coverage::notes(&tally, &trial.record(), limits, options);
            if let Some(sanitized) = sanitized()? {
                let mut prober =
                    Prober::new(problem, builder, workers, explaining, false, progress);
                notes.extend(sanitized.on_sample(&mut prober, options.seed)?);
            }
            return Ok((Outcome::Accepted, tally, notes));
        };
        let found = Counterexample::of(&trial, &mut workers[0], finding)?;
        let is_python = program.language == Some(Language::Python);
        let flaky = (!found.repeats).then(|| found.flaky_note(&trial, &mut workers[0], is_python));
        let jobs = if (trial.may_collide)() { 1 } else { workers.len() };
        let is_warm = program.warm.is_some() && trial.record().trusts_warm;
        let mut prober =
            Prober::new(problem, builder, &mut workers[..jobs], explaining, is_warm, progress);
        let mut notes = explain::failure(&mut prober, &found, sanitized)?;
        notes.extend(flaky.transpose()?);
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
