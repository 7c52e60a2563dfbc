//! Judging from start to end: build, hunt, shrink, explain.

use std::sync::Mutex;
use std::thread::{self, ScopedJoinHandle};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, panic};

use anyhow::{Error, Result};
use gridjudge_differential::{
    AnyProblem, FailedCase, Note, NoteKind, Oracle, ProblemError, Stage, keep_input,
};

use crate::build::{Builder, Built, Program, Settings, Submission};
use crate::counterexample::Counterexample;
use crate::executor::Worker;
use crate::explain::{self, Prober, Sanitized};
use crate::fault::Fault;
use crate::judged::Judged;
use crate::language::Language;
use crate::options::{Options, Progress};
use crate::report::{Outcome, Report};
use crate::runner::Pool;
use crate::trial::{Record, TimeBound, Trial};
use crate::{cases, coverage, interrupt};

/// How a session divides its time.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    counts_all: bool,
    is_for_grade: bool,
    shrinking: Duration,
    /// With none there are no notes, and no other reference is asked, since it may be on trial itself.
    explaining: Option<Duration>,
}

const JUDGING: Pace = Pace {
    counts_all: false,
    is_for_grade: false,
    shrinking: Duration::from_secs(10),
    explaining: Some(Duration::from_millis(2500)),
};
pub(crate) const GRADING: Pace = Pace {
    counts_all: true,
    is_for_grade: true,
    shrinking: Duration::from_millis(500),
    explaining: Some(Duration::from_millis(1200)),
};
/// For a contest's own solutions, whose failing test says enough.
pub(crate) const VERIFYING_TESTS: Pace = Pace { shrinking: Duration::ZERO, ..VERIFYING };
/// The same, past the first failure.
pub(crate) const VERIFYING_ALL_TESTS: Pace = Pace { counts_all: true, ..VERIFYING_TESTS };
pub(crate) const VERIFYING: Pace = Pace {
    counts_all: false,
    is_for_grade: false,
    shrinking: Duration::from_millis(500),
    explaining: None,
};

/// Judges one program, up to its first failure.
///
/// # Errors
///
/// There is no verdict: a test is bad, a compiler is missing, one of the problem's own parts failed,
/// or the run was interrupted.
pub fn judge(
    judged: Judged<'_>,
    submission: &Submission,
    options: &Options,
    progress: Progress<'_>,
) -> Result<Report> {
    let oracle = cases::oracle(judged.problem, options)?;
    Session { judged, oracle, options, pace: JUDGING, progress }.run(submission, None)
}

/// If an error is about one input, writes that input to a file and adds the file's name.
pub fn keeping_input(error: Error) -> Error {
    let Some(ProblemError { input: Some(input), .. }) = error.downcast_ref() else { return error };
    if interrupt::is_pending() {
        return error;
    }
    let message = match keep_input(input) {
        Ok(path) => format!("{error:#}\nThe input is kept in {}", path.display()),
        Err(cause) => format!("{error:#}\nThe input could not be kept: {cause}"),
    };
    ProblemError { message, input: None }.into()
}

pub(crate) struct Session<'a> {
    pub(crate) judged: Judged<'a>,
    pub(crate) oracle: Oracle<'a>,
    pub(crate) options: &'a Options,
    pub(crate) pace: Pace,
    pub(crate) progress: Progress<'a>,
}

impl Session<'_> {
    /// Without cases that are held already, it prepares the problem while the program is built.
    pub(crate) fn run(
        &self,
        submission: &Submission,
        held: Option<&[Stage<'_>]>,
    ) -> Result<Report> {
        let builder = self.builder(submission)?;
        let report = thread::scope(|scope| {
            let preparing = scope.spawn(|| match held {
                Some(_) => Ok(Vec::new()),
                None => cases::stages(self.oracle, self.options),
            });
            let sanitizing = scope.spawn(|| match self.pace.explaining {
                Some(_) if self.judged.interactor().is_none() => Sanitized::build(&builder),
                _ => Ok(None),
            });
            (self.progress)("compiling");
            let built = builder.build()?;
            let prepared = joined(preparing)?;

            let mut report = Report::new(builder.language, builder.limits);
            report.is_sandboxed = builder.is_confined();
            match built {
                Built::Refused { words, hint } => {
                    if builder.is_confined() {
                        report.notes.extend(explain::sandbox::of_compiler(&words));
                    }
                    report.outcome = Outcome::CompileError(words);
                    report.notes.extend(hint);
                }
                Built::Program(program) => {
                    report.language = program.language;
                    report.uses = program.uses.clone();
                    let stages = held.unwrap_or(&prepared);
                    self.try_out(&builder, &program, stages, || joined(sanitizing), &mut report)?;
                }
            }
            report.notes.sort_by_key(|note| note.kind);
            Ok(report)
        });
        report.map_err(keeping_input)
    }

    fn builder(&self, submission: &Submission) -> Result<Builder> {
        let options = self.options;
        let problem = self.oracle.problem();
        let language = match submission {
            _ if options.language.is_some() => options.language,
            Submission::Command(words) => words.first().and_then(|word| Language::of_command(word)),
            Submission::Source(source) => self.judged.language_of(source),
        };
        let limits = self.judged.limits(language, options)?;
        let settings = Settings {
            may_be_newer: problem.profile().takes_newest_cpp && options.language.is_none(),
            files: options.files.clone(),
            output_limit: self.judged.output_limit(),
            ..Settings::default()
        };
        Builder::new(
            submission,
            language,
            limits,
            settings,
            options.compilers.clone(),
            Pool::new()?,
        )
    }

    /// Runs a program that was built, and fills in its report.
    fn try_out(
        &self,
        builder: &Builder,
        program: &Program,
        stages: &[Stage<'_>],
        sanitized: impl FnOnce() -> Result<Option<Sanitized>>,
        report: &mut Report,
    ) -> Result<()> {
        let Self { judged, oracle, options, pace, progress } = *self;
        let problem = oracle.problem();
        let start = Instant::now();
        let started_at = SystemTime::now();
        let mut workers: Vec<Worker<'_>> =
            (0..options.jobs).map(|_| Worker::new(program, judged.interactor())).collect();
        let trial = Trial {
            oracle,
            limits: program.job.limits,
            bound: match (options.seconds, options.cases) {
                (Some(seconds), _) => TimeBound::Total(seconds),
                (None, Some(_)) => TimeBound::None,
                (None, None) => TimeBound::EachSize(problem.profile().random_time),
            },
            counts_all: pace.counts_all,
            never_gives_up: pace.is_for_grade && problem.profile().has_official_tests,
            shrinking: options.shrinking.unwrap_or(pace.shrinking),
            elapsed: &|| start.elapsed(),
            may_collide: &|| !program.job.in_own_folder && current_folder_changed_since(started_at),
            progress,
            record: Mutex::new(Record::new(options.seed)),
        };
        trial.record().coverage.bounds = problem.bounds();
        let (tally, finding) = trial.hunt(stages, &mut workers)?;
        interrupt::check()?;
        report.tally = tally;
        report.usage = trial.record().usage.clone();
        let explaining = pace.explaining.map(|usual| options.explaining.unwrap_or(usual));

        let Some(finding) = finding else {
            report.bounds = trial.record().coverage.bounds.clone();
            let Some(explaining) = explaining else { return Ok(()) };
            report.notes =
                coverage::notes(&tally, &trial.record(), trial.limits, options, problem.profile());
            report.notes.extend(problem.notes_on_acceptance(&trial.record().coverage)?);
            if let Some(sanitized) = sanitized()? {
                let mut prober =
                    Prober::new(oracle, builder, &mut workers, explaining, false, progress);
                report.notes.extend(sanitized.on_sample(&mut prober, options.seed)?);
            }
            return Ok(());
        };

        let mut found = Counterexample::of(&trial, &mut workers[0], finding)?;
        if let Some(explaining) = explaining {
            found.confirm(oracle)?;
            report.comparison = found.finding.smallest.broken_rule(oracle);
            let is_slow_python = found.finding.smallest.fault == Fault::Time
                && program.language == Some(Language::Python);
            if is_slow_python && judged.is_contest() {
                let text = "It was run with CPython, and contests run Python with PyPy. Add --language pypy for that.";
                report.notes.push(NoteKind::Hint.note(text));
            }
            if !found.repeats {
                let is_python = program.language == Some(Language::Python);
                report.notes.push(found.flaky_note(&trial, &mut workers[0], is_python)?);
            }
            let jobs = if (trial.may_collide)() { 1 } else { workers.len() };
            let is_warm = program.warm.is_some() && trial.record().trusts_warm;
            let mut prober =
                Prober::new(oracle, builder, &mut workers[..jobs], explaining, is_warm, progress);
            report.notes.extend(explain::failure(&mut prober, &found, sanitized)?);
            report.notes.extend(problem_notes(problem, &found)?);
        }
        report.outcome = Outcome::Failed(Box::new(found));
        Ok(())
    }
}

/// What the checker and the problem say of a counterexample.
fn problem_notes(problem: &dyn AnyProblem, found: &Counterexample) -> Result<Vec<Note>> {
    let finding = &found.finding;
    let mut notes = Vec::new();
    if !finding.smallest.reason.is_empty() {
        notes.push(NoteKind::Checker.note(&finding.smallest.reason));
    }
    notes.extend(problem.notes_on_failure(&FailedCase {
        origin: &finding.origin,
        has_answer: finding.smallest.has_answer,
        input: &finding.original.input,
        ways: &finding.ways,
        is_wrong_answer: finding.smallest.fault == Fault::WrongAnswer,
    })?);
    Ok(notes)
}

fn joined<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}

fn current_folder_changed_since(time: SystemTime) -> bool {
    // File times come from a coarser clock.
    let time = time - Duration::from_millis(10);
    let entries = fs::read_dir(".").into_iter().flatten().flatten().map(|entry| entry.metadata());
    let mut files = entries.chain([fs::metadata(".")]).flatten();
    files.any(|file| file.modified().is_ok_and(|changed| changed >= time))
}
