//! Comparing and shrinking one input.

use std::ops::ControlFlow;

use gridjudge_differential::{
    self as differential, Budget, Case, Confirmation, Finding, Functions, Oracle, Subject,
};

use crate::finding::{Disagreement, name};
use crate::{Method, Origin, Problem};

const GIVEN: &str = "the input given";

/// The result of [`compare`].
#[derive(Clone, Debug)]
pub enum Comparison {
    /// The solvers match a reference or the stored answer, and nothing contradicts them.
    Agreed,
    /// The solvers match each other, but no reference could afford the input.
    Skipped,
    /// Two answers differ, or a method panicked.
    Disagreed(Box<Disagreement>),
}

fn solvers(problem: &Problem, budget: Budget) -> Functions<'_, Method> {
    Functions::new(Oracle::new(problem, budget), problem.solvers)
}

/// Runs every method of a problem on one input. Each budgeted reference gets `budget`.
pub fn compare(problem: &Problem, input: &str, stored: Option<&str>, budget: u64) -> Comparison {
    match solvers(problem, Budget::Each(budget)).compare(input, stored) {
        Ok(Some(_)) => Comparison::Agreed,
        Ok(None) => Comparison::Skipped,
        Err(found) => Comparison::Disagreed(Box::new(Disagreement::of(problem, *found))),
    }
}

/// Runs every method of a problem on one input, and names the most literal reference that agreed.
/// The last reference may do any amount of work, and the others look at up to `budget` cells. So
/// the name is missing only for a problem whose last reference refuses some inputs outright.
///
/// # Errors
///
/// Two answers differ, or a method panicked.
pub fn cross_check(
    problem: &Problem,
    input: &str,
    budget: u64,
) -> Result<Option<&'static str>, Box<Disagreement>> {
    let witness = solvers(problem, Budget::AllButLast(budget)).compare(input, None);
    let witness = witness.map_err(|found| Box::new(Disagreement::of(problem, *found)))?;
    Ok(witness.map(|source| name(problem, &source)))
}

impl Disagreement {
    /// The smallest input found on which two of the problem's methods still differ. A stored answer
    /// that only its own input contradicts stays as it is.
    #[must_use]
    pub fn shrunk(self, problem: &'static Problem, budget: u64) -> Self {
        let mut subject = solvers(problem, Budget::AllButLast(budget));
        let case = Case::new(GIVEN.to_owned(), self.input.clone());
        let Ok(Confirmation::Stands(fault)) = subject.confirm(&case, self.in_core(), false) else {
            return self;
        };
        let finding = Finding::shrink(problem, &mut subject, &case, fault, &|| {});
        finding.map_or(self, |finding| Self::of(problem, finding.smallest))
    }
}

/// The smallest legal input found for which `still_fails` says `Continue(true)`, or `input` itself.
/// `Break` ends the search early, which is how a caller sets a budget.
///
/// Smaller means shorter, then earlier in byte order: so lower numbers, grass and empty cells.
pub fn shrink(
    problem: &'static Problem,
    input: &str,
    still_fails: impl FnMut(&str) -> ControlFlow<(), bool>,
) -> String {
    shrink_case(problem, Origin::Described(GIVEN.into()), input, still_fails).1
}

/// Shrinks a case's recipe if it has one, and then its text. Returns the smallest failing case that
/// can be named, and the smallest input. `still_fails` is as for [`shrink`].
pub fn shrink_case(
    problem: &'static Problem,
    origin: Origin,
    input: &str,
    still_fails: impl FnMut(&str) -> ControlFlow<(), bool>,
) -> (Origin, String) {
    let shrunk =
        differential::shrink(problem, &Case::new(origin, input.to_owned()), None, still_fails);
    (Origin::from(&*shrunk.named.0), shrunk.smallest)
}
