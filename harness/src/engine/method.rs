//! One way to answer a problem, and the ways in which that can fail.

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

    pub(crate) fn is_budgeted(&self) -> bool {
        matches!(self.run, Run::Budgeted(_))
    }

    pub(crate) fn confirms(&self, input: &str, output: &str) -> bool {
        self.confirm.is_some_and(|confirm| confirm(input, output))
    }
}

/// Why there is no output.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Failure {
    /// The input is not accepted, for this reason.
    #[error("{0}")]
    Rejected(String),
    /// The input is well formed, but no number answers it.
    #[error("there is no finite answer: the bees never reach M, so the bear can eat for ever")]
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
