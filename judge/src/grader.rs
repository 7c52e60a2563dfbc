//! Judging many programs on cases that are made once.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use gridjudge_differential::{Stage, first_found};

use crate::blame::keeping_input;
use crate::problem::Problem;
use crate::session::{GRADING, Session};
use crate::{Options, Programs, Progress, Report, Submission};

/// Where making cases is bounded, no more random ones are made once this many bytes are held.
const MOST_BYTES: usize = 1 << 30;

/// Judges many programs on cases that are made once, and counts the cases that each one passes.
pub struct Grader {
    pub(crate) problem: Box<dyn Problem + Send>,
    pub(crate) options: Options,
    pub(crate) stages: Vec<Stage<'static>>,
}

impl Grader {
    /// How many small random cases there are by default.
    pub const DEFAULT_CASES: u64 = 1500;

    /// Makes the cases of a problem of programs. Unless their number is given, it stops making random
    /// ones after [`Programs::DEFAULT_TIME`].
    ///
    /// # Errors
    ///
    /// One of the problem's programs fails.
    pub fn of_programs(
        problem: Programs,
        options: Options,
        progress: Progress<'_>,
    ) -> Result<Self> {
        progress("compiling");
        problem.prepare(&options).map_err(keeping_input)?;
        let (time, options) =
            (options.cases.is_none().then_some(Programs::DEFAULT_TIME), Self::settled(options));
        let stages = kept(problem.stages(&options), options.job_count(), time, progress);
        Ok(Self { stages: stages.map_err(keeping_input)?, problem: Box::new(problem), options })
    }

    /// Every program gets the same cases, however slow it is.
    pub(crate) fn settled(options: Options) -> Options {
        Options { cases: options.cases.or(Some(Self::DEFAULT_CASES)), seconds: None, ..options }
    }

    /// How many small random cases were made.
    pub fn random_cases(&self) -> u64 {
        let is_random = |stage: &&Stage<'_>| stage.kind.is_random() && !stage.kind.is_large();
        self.stages.iter().filter(is_random).map(|stage| stage.len).sum()
    }

    /// Runs every case, but gives up on a size of case after two broken limits.
    ///
    /// # Errors
    ///
    /// As [`judge`](crate::judge).
    pub fn grade(&self, submission: &Submission, progress: Progress<'_>) -> Result<Report> {
        let Self { problem, options, stages } = self;
        Session { problem: &**problem, options, stages, pace: GRADING, progress }.run(submission)
    }
}

/// Makes every case now. A bound on time cuts the random ones short.
pub(crate) fn kept(
    stages: Vec<Stage<'_>>,
    jobs: usize,
    time: Option<Duration>,
    progress: Progress<'_>,
) -> Result<Vec<Stage<'static>>> {
    let (start, bytes) = (Instant::now(), AtomicUsize::new(0));
    let keep = |stage: Stage<'_>| {
        let is_spent = |time| start.elapsed() > time || bytes.load(Relaxed) > MOST_BYTES;
        let is_over = || stage.kind.is_random() && time.is_some_and(is_spent);
        let (cases, jobs) = (Mutex::new(BTreeMap::new()), &mut vec![(); jobs]);
        let (_, error) = first_found(0..stage.len, jobs, is_over, |(), place| {
            progress("making cases");
            let kept = stage.case(place).map(|case| {
                bytes.fetch_add(
                    case.input.len() + case.answer.as_ref().map_or(0, String::len),
                    Relaxed,
                );
                cases.lock().expect("no job panics").insert(place, case);
            });
            kept.err()
        });
        error.map_or(Ok(()), Err)?;
        let cases: Vec<_> = cases.into_inner().expect("no job panics").into_values().collect();
        Ok(Stage::new(stage.kind, cases.len() as u64, move |place| {
            Ok(Arc::clone(&cases[place as usize]))
        }))
    };
    stages.into_iter().map(keep).collect()
}
