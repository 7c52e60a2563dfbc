//! Shrinking a failed case against the user's program, and confirming its answer.

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use gridjudge_harness::{Comparison, Origin, Problem, compare, shrink, shrink_recipe};

use super::program::Program;
use super::runner::Runner;
use super::verdict::{Attempt, Failure, Fault};
use crate::progress::Progress;

const SHRINK_TIME: Duration = Duration::from_secs(10);
/// The cells that a reference may look at to confirm an answer: about a second.
const CONFIRM_BUDGET: u64 = 400_000_000;

pub(super) struct Counterexample {
    /// The smallest failing case that can be named or made again by a command.
    pub(super) origin: Origin,
    pub(super) original: Failure,
    /// What editing that case came down to.
    pub(super) smallest: Failure,
    /// Whether a reference, too, gives the smallest case's expected answer.
    pub(super) confirmed: bool,
    pub(super) saved: Option<PathBuf>,
}

impl Counterexample {
    pub(super) fn shrink(
        problem: &'static Problem,
        program: &Program,
        runner: &mut Runner,
        mut origin: Origin,
        mut original: Failure,
    ) -> Result<Self> {
        let way = (original.fault, original.attempt.run.exit);
        // Every step would run into a limit again, and end at a case that only just breaks it.
        let shrinks = matches!(original.fault, Fault::WrongAnswer | Fault::Crash);
        let (deadline, progress, mut error) = (Instant::now() + SHRINK_TIME, Progress::new(), None);
        let mut retry = |input: &str| -> ControlFlow<(), Option<Failure>> {
            if !shrinks || Instant::now() > deadline || error.is_some() {
                return Break(());
            }
            progress.count("shrinking");
            let attempt = Attempt::make(problem, &program.job, runner, input.to_owned());
            let attempt =
                attempt.map_err(|cause| error = Some(cause)).map_or(Break(()), Continue)?;
            let failure = attempt.into_failure(&program.job);
            Continue(failure.filter(|failure| (failure.fault, failure.attempt.run.exit) == way))
        };

        // Each failure is kept as it was seen, since a flaky program may not repeat it.
        if let Origin::Generated(recipe) = &mut origin {
            *recipe = shrink_recipe(*recipe, |input| {
                let Some(failure) = retry(input)? else { return Continue(false) };
                if input.len() < original.attempt.input.len() {
                    original = failure;
                }
                Continue(true)
            });
        }
        let mut smallest = original.clone();
        shrink(problem, &original.attempt.input, |input| {
            Continue(retry(input)?.map(|failure| smallest = failure).is_some())
        });
        error.map_or(Ok(()), Err)?;

        let confirmed = match compare(problem, &smallest.attempt.input, None, CONFIRM_BUDGET) {
            Comparison::Agreed => true,
            Comparison::Skipped => false,
            Comparison::Disagreed(found) => {
                bail!(
                    "no verdict: gridjudge's own methods disagree on {origin}\n{}",
                    found.shrunk(problem, CONFIRM_BUDGET)
                )
            }
        };
        Ok(Self { origin, original, smallest, confirmed, saved: None })
    }
}
