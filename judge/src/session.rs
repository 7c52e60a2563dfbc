//! Judging from start to end: build, hunt, shrink, explain.

use std::fs;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use gridjudge_differential::Stage;

use crate::blame::keeping_input;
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
    /// With none, there are no notes.
    explaining: Option<Duration>,
}

pub(crate) const JUDGING: Pace = Pace {
    counts_all: false,
    shrinking: Duration::from_secs(10),
    explaining: Some(Duration::from_millis(2500)),
};
pub(crate) const GRADING: Pace = Pace {
    counts_all: true,
    shrinking: Duration::from_millis(500),
    explaining: Some(Duration::from_millis(1200)),
};
pub(crate) const VERIFYING: Pace =
    Pace { counts_all: false, shrinking: Duration::from_millis(500), explaining: None };

pub(crate) struct Session<'a> {
    pub(crate) problem: &'a dyn Problem,
    pub(crate) options: &'a Options,
    /// A case with no answer is skipped.
    pub(crate) stages: &'a [Stage<'a>],
    pub(crate) pace: Pace,
    pub(crate) progress: Progress<'a>,
}

impl Session<'_> {
    pub(crate) fn run(&self, submission: &Submission) -> Result<Report> {
        let Self { problem, options, .. } = *self;
        let language = match submission {
            Submission::Source(source) => problem.language_of(source),
            Submission::Command(_) => None,
        };
        let mut builder =
            Builder::new(problem.limits(), submission, language, options, Pool::new()?)?;
        builder.settings.may_be_newer = problem.takes_newest_cpp() && options.language.is_none();
        self.build_and_try(&builder).map_err(keeping_input)
    }

    fn build_and_try(&self, builder: &Builder) -> Result<Report> {
        thread::scope(|scope| {
            let sanitizing = scope
                .spawn(|| self.pace.explaining.map_or(Ok(None), |_| Sanitized::build(builder)));
            let preparing = scope.spawn(|| self.problem.prepare(self.options));
            (self.progress)("compiling");
            let built = builder.build()?;
            preparing.join().expect("building does not panic")?;
            let (mut language, mut uses) = (builder.language, Vec::new());
            let (mut outcome, tally, mut notes) = match built {
                Built::Refused { words, hint } => {
                    (Outcome::CompileError(words), Tally::default(), Vec::from_iter(hint))
                }
                Built::Program(program) => {
                    (language, uses) = (program.language, program.uses.clone());
                    let sanitized = || sanitizing.join().expect("building does not panic");
                    self.try_out(builder, &program, sanitized)?
                }
            };
            if self.pace.explaining.is_some() {
                notes.extend(self.problem.conclude(&mut outcome, &tally)?);
            }
            notes.sort_by_key(|note| note.kind);
            Ok(Report {
                comparison: self.problem.comparison(),
                outcome,
                language,
                limits: builder.limits,
                tally,
                notes,
                uses,
            })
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
                (None, None) => problem.usual_run().1,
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
        let explaining = options.explaining.or(pace.explaining).unwrap_or_default();

        let Some(finding) = hunted.finding else {
            let mut notes =
                coverage::notes(&tally, &trial.record(), limits, options, problem.usual_run());
            if let Some(sanitized) = sanitized()? {
                let mut prober =
                    Prober::new(problem, builder, workers, explaining, false, progress);
                notes.extend(sanitized.on_sample(&mut prober, options.seed)?);
            }
            return Ok((Outcome::Accepted, tally, notes));
        };
        let found = Counterexample::of(&trial, &mut workers[0], finding)?;
        if pace.explaining.is_none() {
            return Ok((Outcome::Failed(Box::new(found)), tally, Vec::new()));
        }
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
