//! A finding, tried again and with its answer confirmed.

use std::sync::Arc;

use anyhow::Result;
use gridjudge_differential::{self as differential, Finding, Found, fits_screen};

use crate::problem::Problem;
use crate::released::Origin;
use crate::{Failure, Fault};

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
    /// `origin`, as the problem knows it.
    pub(crate) source: Arc<dyn differential::Origin>,
}

impl Counterexample {
    /// `fails` runs the program on an input once more.
    pub(crate) fn of(
        problem: &dyn Problem,
        Finding { first, mut named, mut smallest, cut_short }: Finding<Failure>,
        mut fails: impl FnMut(&str) -> Result<bool>,
    ) -> Result<Self> {
        // The hunt has run a time-out twice already, and a broken limit is slow to repeat.
        let is_cheap = matches!(smallest.fault, Fault::WrongAnswer | Fault::Crash);
        let tries = if is_cheap { 3 } else { usize::from(smallest.input != first.fault.input) };
        let mut repeats =
            (0..tries).try_fold(true, |all, _| anyhow::Ok(all && fails(&smallest.input)?))?;
        if !repeats && !is_cheap {
            // Shrinking has found the very edge of a limit, which shows nothing.
            (smallest, named, repeats) = (first.fault.clone(), first, true);
        }

        let Found { origin: source, fault: original } = named;
        let mut confirmed_by = problem.confirm(&smallest.input, &*source)?;
        // A long input is shown by its origin, so that answer must hold too.
        if !fits_screen(&smallest.input) && original.input != smallest.input {
            confirmed_by = problem.confirm(&original.input, &*source)?;
        }
        let origin = Origin::from(&*source);
        Ok(Self { origin, original, smallest, confirmed_by, cut_short, repeats, source })
    }
}
