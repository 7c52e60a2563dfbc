//! Shrinking a failed case against the user's program, and confirming its answer.

use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use gridjudge_harness::{Origin, Problem, cross_check, fits_screen, shrink_case};

use crate::executor::Executor;
use crate::{Failure, Fault, Limits, Progress};

/// A time-out on a longer input is not shrunk. Each step would take the whole limit, and end at a
/// case that only just breaks it.
const SLOW_BYTES: usize = 64 << 10;
/// The cells that a simulation may look at to confirm an answer: under a second.
const CONFIRM_BUDGET: u64 = 100_000_000;

/// A failing case, shrunk.
#[non_exhaustive]
pub struct Counterexample {
    /// The smallest failing case that can be named or made again by a command.
    pub origin: Origin,
    /// The failure on that case.
    pub original: Failure,
    /// The failure on the smallest input, whose fault is the verdict.
    pub smallest: Failure,
    /// The reference that gives the expected answer too.
    pub confirmed_by: Option<&'static str>,
    /// Whether shrinking ran out of time, so that a smaller input may fail too.
    pub cut_short: bool,
    /// Whether the program failed the smallest input each time that it was run again.
    pub repeats: bool,
}

pub(crate) struct Shrinking<'a> {
    pub(crate) problem: &'static Problem,
    pub(crate) limits: Limits,
    pub(crate) budget: Duration,
    pub(crate) progress: Progress<'a>,
}

impl Shrinking<'_> {
    /// Follows the failure through any change of fault. Each failure is kept as it was seen, since
    /// a flaky program may not repeat it.
    pub(crate) fn run(
        &self,
        worker: &mut impl Executor,
        first_origin: Origin,
        first: Failure,
    ) -> Result<Counterexample> {
        let Self { problem, limits, .. } = *self;
        let mut attempt = |input: &str| -> Result<Option<Failure>> {
            (self.progress)("shrinking");
            Ok(Failure::of(worker.run(input)?, input, &problem.solve(input)?, limits))
        };
        let shrinks = first.fault != Fault::Time || first.input.len() <= SLOW_BYTES;
        let (deadline, mut error, mut cut_short) = (Instant::now() + self.budget, None, false);
        let mut failures = vec![first.clone()];
        let (mut origin, input) =
            shrink_case(problem, first_origin.clone(), &first.input, |input| {
                cut_short = shrinks && Instant::now() > deadline;
                if !shrinks || cut_short || error.is_some() {
                    return Break(());
                }
                let failure = attempt(input).unwrap_or_else(|cause| {
                    error = Some(cause);
                    None
                });
                Continue(failure.map(|failure| failures.push(failure)).is_some())
            });
        error.map_or(Ok(()), Err)?;

        let failure_on = |input: &str| {
            failures.iter().find(|failure| failure.input == input).unwrap_or(&first).clone()
        };
        let mut original = if let Origin::Generated(recipe) = &origin {
            failure_on(&recipe.build())
        } else {
            first.clone()
        };
        let mut smallest = failure_on(&input);
        // The hunt has run a time-out twice already, and a broken limit is slow to repeat.
        let is_cheap = matches!(smallest.fault, Fault::WrongAnswer | Fault::Crash);
        let tries = if is_cheap { 3 } else { usize::from(smallest.input != first.input) };
        let mut repeats = (0..tries)
            .try_fold(true, |all, _| anyhow::Ok(all && attempt(&smallest.input)?.is_some()))?;
        if !repeats && !is_cheap {
            // Shrinking has found the very edge of a limit, which shows nothing.
            (origin, original, smallest, repeats) = (first_origin, first.clone(), first, true);
        }

        let confirm = |input: &str| {
            cross_check(problem, input, CONFIRM_BUDGET).map_err(|found| {
                anyhow!(
                    "no verdict: the judge's own methods disagree on {origin}\n{}",
                    found.shrunk(problem, CONFIRM_BUDGET)
                )
            })
        };
        let mut confirmed_by = confirm(&smallest.input)?;
        // A long input is shown by its origin, so that answer must hold too.
        if !fits_screen(&smallest.input) && original.input != smallest.input {
            confirmed_by = confirm(&original.input)?;
        }
        Ok(Counterexample { origin, original, smallest, confirmed_by, cut_short, repeats })
    }
}
