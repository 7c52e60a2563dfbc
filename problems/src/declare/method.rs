//! One way to answer a problem, and the ways in which that can fail.

use gridjudge_differential::{self as differential, Refusal};
use thiserror::Error;

/// One way to answer a problem.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// As `--with` spells it.
    pub name: &'static str,
    run: Run,
    confirm: Option<fn(&str, &str) -> bool>,
}

#[derive(Clone, Copy, Debug)]
enum Run {
    Plain(fn(&str) -> Result<String, Failure>),
    Budgeted(fn(&str, u64) -> Result<String, Failure>),
}

impl Method {
    /// A function from an input to the judge's output.
    pub const fn new(name: &'static str, run: fn(&str) -> Result<String, Failure>) -> Self {
        Self { name, run: Run::Plain(run), confirm: None }
    }

    /// A reference that cannot afford every input. It is given the number of cells that it may look
    /// at, and answers [`Failure::OverBudget`] if it needs more.
    pub const fn budgeted(
        name: &'static str,
        run: fn(&str, u64) -> Result<String, Failure>,
    ) -> Self {
        Self { name, run: Run::Budgeted(run), confirm: None }
    }

    /// Gives a reference a quick test of whether an output is right for an input. The reference
    /// then runs in full only when that test says no.
    #[must_use]
    pub const fn with_confirmation(self, confirm: fn(&str, &str) -> bool) -> Self {
        Self { confirm: Some(confirm), ..self }
    }

    /// The judge's output. A budgeted method looks at no more than `budget` cells.
    ///
    /// # Errors
    ///
    /// Any [`Failure`] but a panic, which is not caught here.
    pub fn run(&self, input: &str, budget: u64) -> Result<String, Failure> {
        match self.run {
            Run::Plain(run) => run(input),
            Run::Budgeted(run) => run(input, budget),
        }
    }
}

impl differential::Method for Method {
    fn name(&self) -> &str {
        self.name
    }

    fn run(&self, input: &str, budget: u64) -> Result<String, Refusal> {
        Ok(self.run(input, budget)?)
    }

    fn is_budgeted(&self) -> bool {
        matches!(self.run, Run::Budgeted(_))
    }

    fn confirms(&self, input: &str, output: &str) -> bool {
        self.confirm.is_some_and(|confirm| confirm(input, output))
    }
}

/// Why there is no output. It is the core's `Refusal`, as a type that the solvers' errors convert to.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Failure {
    /// The input is not accepted, for this reason.
    #[error("{0}")]
    Rejected(String),
    /// The input is well formed, but no number answers it.
    #[error("there is no finite answer")]
    Unbounded,
    /// A reference cannot afford the input.
    #[error("the input is too costly to simulate")]
    OverBudget,
    /// A method panicked during a comparison, with this message.
    #[error("panicked: {0}")]
    Panicked(String),
}

impl From<String> for Failure {
    fn from(reason: String) -> Self {
        Self::Rejected(reason)
    }
}

impl From<&str> for Failure {
    fn from(reason: &str) -> Self {
        Self::Rejected(reason.to_owned())
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Rejected(reason) => Self::Rejected(reason),
            Failure::Unbounded => Self::Unbounded,
            Failure::OverBudget => Self::OverBudget,
            Failure::Panicked(message) => Self::Panicked(message),
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Rejected(reason) => Self::Rejected(reason),
            Refusal::Unbounded => Self::Unbounded,
            Refusal::OverBudget => Self::OverBudget,
            Refusal::Panicked(message) => Self::Panicked(message),
        }
    }
}
