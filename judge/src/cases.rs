//! The schedule's cases, each with the answer that a program is held to.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use gridjudge_differential::{AnyProblem, Oracle, Schedule, Stage, StageKind};

use crate::interrupt;
use crate::options::{Options, Progress};

/// The cells that a simulation may look at to confirm an answer: under a second.
const CONFIRM_BUDGET: u64 = 100_000_000;
/// Where making cases is bounded, no more random ones are made once this many bytes are held.
const MOST_HELD_BYTES: usize = 1 << 30;

pub(crate) fn oracle<'a>(problem: &'a dyn AnyProblem, options: &Options) -> Result<Oracle<'a>> {
    Oracle::new(problem, CONFIRM_BUDGET).with_comparison(options.comparison)
}

/// Prepares the problem, and returns its stages. A case that has no answer must be skipped.
pub(crate) fn stages<'a>(oracle: Oracle<'a>, options: &Options) -> Result<Vec<Stage<'a>>> {
    let problem = oracle.problem();
    problem.prepare(options.seed)?;
    let schedule = Schedule::new(problem, options.seed)
        .with_length(options.cases, options.seconds.is_some())
        .with_tests(options.tests.clone());
    let mut stages = Vec::new();
    for stage in schedule.stages()? {
        let stage = stage.map(move |case| oracle.answered(case));
        // A bad test is an error even if the program fails before it.
        if stage.kind != StageKind::Stored {
            stages.push(stage);
        } else if problem.profile().has_official_tests {
            // They may be too large to hold.
            (0..stage.len).try_for_each(|place| {
                interrupt::check().and_then(|()| stage.case(place).map(drop))
            })?;
            stages.push(stage);
        } else {
            stages.push(stage.made_now(options.jobs, |_| true)?);
        }
    }
    Ok(stages)
}

/// Makes every generated case now, for several programs. A bound on time cuts the random ones short.
pub(crate) fn held<'a>(
    stages: Vec<Stage<'a>>,
    jobs: usize,
    time: Option<Duration>,
    progress: Progress<'_>,
) -> Result<Vec<Stage<'a>>> {
    let start = Instant::now();
    let bytes = AtomicUsize::new(0);
    let is_spent =
        || time.is_some_and(|time| start.elapsed() > time || bytes.load(Relaxed) > MOST_HELD_BYTES);
    let mut held = Vec::new();
    for stage in stages {
        if stage.kind == StageKind::Stored {
            held.push(stage);
            continue;
        }
        let is_over = || stage.kind.is_random() && is_spent() || interrupt::is_pending();
        if is_over() {
            continue;
        }
        held.push(stage.made_now(jobs, |case| {
            progress("making cases");
            bytes
                .fetch_add(case.input.len() + case.answer.as_ref().map_or(0, String::len), Relaxed);
            !is_over()
        })?);
    }
    interrupt::check()?;
    Ok(held)
}
