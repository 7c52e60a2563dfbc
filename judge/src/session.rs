//! Judging from start to end: build, hunt, shrink, explain.

use std::fs;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use gridjudge_harness::Problem;
use tempfile::TempDir;

use crate::build::{Builder, Built};
use crate::counterexample::Shrinking;
use crate::executor::Worker;
use crate::explain::{self, Prober, Sanitized};
use crate::hunt::{Hunt, TimeBound};
use crate::plan::{self, Group};
use crate::runner::Runner;
use crate::{NoteKind, Options, Outcome, Progress, Report, Submission, Tally, coverage};

/// How a session divides its time.
#[derive(Clone, Copy)]
struct Pace {
    counts_all: bool,
    shrinking: Duration,
    explaining: Duration,
}

const JUDGING: Pace = Pace {
    counts_all: false,
    shrinking: Duration::from_secs(10),
    explaining: Duration::from_millis(2500),
};
const GRADING: Pace = Pace {
    counts_all: true,
    shrinking: Duration::from_millis(500),
    explaining: Duration::from_millis(1200),
};

/// Judges one program, up to its first failure.
///
/// # Errors
///
/// There is no verdict: a test is bad, a tool is missing, or the run was interrupted.
pub fn judge(
    problem: &'static Problem,
    submission: &Submission,
    options: &Options,
    progress: Progress<'_>,
) -> Result<Report> {
    let schedule = plan::schedule(problem, options)?;
    Session { problem, options, groups: &plan::groups(&schedule), pace: JUDGING, progress }
        .run(submission)
}

/// Judges many programs on cases that are made once, and counts the cases that each one passes.
pub struct Grader {
    problem: &'static Problem,
    options: Options,
    groups: Vec<Group<'static>>,
}

impl Grader {
    /// How many small random cases there are by default.
    pub const DEFAULT_CASES: u64 = 1500;

    /// Makes the cases. Every program gets the same ones, so `seconds` is ignored.
    ///
    /// # Errors
    ///
    /// A test is illegal or has a wrong answer.
    pub fn new(problem: &'static Problem, mut options: Options) -> Result<Self> {
        (options.cases, options.seconds) = (options.cases.or(Some(Self::DEFAULT_CASES)), None);
        let schedule = plan::schedule(problem, &options)?;
        let groups = plan::groups(&schedule).iter().map(Group::kept).collect::<Result<_>>()?;
        Ok(Self { problem, options, groups })
    }

    /// Runs every case, but gives up on a size of case after two broken limits.
    ///
    /// # Errors
    ///
    /// As [`judge`].
    pub fn grade(&self, submission: &Submission, progress: Progress<'_>) -> Result<Report> {
        let Self { problem, options, groups } = self;
        Session { problem, options, groups, pace: GRADING, progress }.run(submission)
    }
}

struct Session<'a> {
    problem: &'static Problem,
    options: &'a Options,
    groups: &'a [Group<'a>],
    pace: Pace,
    progress: Progress<'a>,
}

impl Session<'_> {
    fn run(&self, submission: &Submission) -> Result<Report> {
        // Declared before the runners, so that it outlives every program that works in it.
        let folder =
            TempDir::with_prefix("gridjudge-").context("cannot make a temporary folder")?;
        let builder = Builder::new(self.problem, submission, self.options, folder.path())?;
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
        let hunt = Hunt {
            limits,
            bound: match (options.seconds, options.cases) {
                (Some(seconds), _) => TimeBound::Total(seconds),
                (None, Some(_)) => TimeBound::None,
                (None, None) => TimeBound::Patience,
            },
            counts_all: pace.counts_all,
            elapsed: &|| start.elapsed(),
            may_collide: &|| shares_folder && current_folder_changed_since(started_at),
            progress,
        };
        let hunted = hunt.run(self.groups, workers)?;
        let explaining = options.explaining.unwrap_or(pace.explaining);

        let Some((origin, failure)) = hunted.failure else {
            let mut notes = coverage::notes(&hunted.tally, limits, options);
            let mut prober = Prober::new(problem, workers, explaining, false, progress);
            notes.extend(explain::acceptance(&mut prober, sanitized()?, options.seed)?);
            return Ok((Outcome::Accepted, hunted.tally, notes));
        };
        let found = Shrinking { problem, limits, budget: pace.shrinking, progress }.run(
            &mut workers[0],
            origin,
            failure,
        )?;
        let jobs = if (hunt.may_collide)() { 1 } else { workers.len() };
        let mut prober =
            Prober::new(problem, &mut workers[..jobs], explaining, hunted.trusts_warm, progress);
        let mut notes = explain::failure(&mut prober, &found, sanitized)?;
        if !found.repeats {
            notes.push(NoteKind::Flaky.note(
                "It passed this input when it was run again. Look for a variable that is never set, \
                 a race or a random choice.",
            ));
        }
        Ok((Outcome::Failed(Box::new(found)), hunted.tally, notes))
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
