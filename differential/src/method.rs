//! Functions from an input to an answer.

use thiserror::Error;

use crate::guard::caught;

/// One way to answer a problem.
pub trait Method {
    /// What reports call it.
    fn name(&self) -> &str;

    /// The output. One that [is budgeted](Self::is_budgeted) does no more work than `budget`.
    ///
    /// # Errors
    ///
    /// Why there is none.
    fn run(&self, input: &str, budget: u64) -> Result<String, Refusal>;

    /// Whether it counts its work, and gives up on a costly input.
    fn is_budgeted(&self) -> bool {
        false
    }

    /// A quick test that an output is right. A reference runs in full only when this says no.
    fn confirms(&self, _input: &str, _output: &str) -> bool {
        false
    }
}

/// A closure as a [`Method`].
pub struct Function<F> {
    name: String,
    run: F,
}

impl<F: Fn(&str) -> String> Function<F> {
    /// Gives it a name.
    pub fn new(name: impl Into<String>, run: F) -> Self {
        Self { name: name.into(), run }
    }
}

impl<F: Fn(&str) -> String> Method for Function<F> {
    fn name(&self) -> &str {
        &self.name
    }

    fn run(&self, input: &str, _: u64) -> Result<String, Refusal> {
        Ok((self.run)(input))
    }
}

/// Why a method gave no output.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Refusal {
    /// The input is not accepted, for this reason.
    #[error("{0}")]
    Rejected(String),
    /// The input is well formed, but nothing answers it. Two methods may agree on that.
    #[error("there is no finite answer")]
    Unbounded,
    /// It cannot afford the input.
    #[error("the input is too costly to simulate")]
    OverBudget,
    /// It panicked, with this message.
    #[error("panicked: {0}")]
    Panicked(String),
}

/// Who gave an answer.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Source {
    /// The method with this name.
    #[error("{0}")]
    Method(String),
    /// It came with the case.
    #[error("stored")]
    Stored,
}

/// What one source made of an input.
#[derive(Clone, Debug)]
pub struct Answer {
    /// Who gave it.
    pub source: Source,
    /// The output.
    pub output: Result<String, Refusal>,
}

impl Answer {
    pub(crate) fn of(method: &dyn Method, input: &str, budget: u64) -> Self {
        let output = caught(method.name(), || method.run(input, budget));
        Self::by(method, output.unwrap_or_else(|message| Err(Refusal::Panicked(message))))
    }

    pub(crate) fn by(method: &dyn Method, output: Result<String, Refusal>) -> Self {
        Self { source: Source::Method(method.name().to_owned()), output }
    }

    /// The output, or a line that says why there is none.
    pub fn text(&self) -> String {
        self.output.clone().unwrap_or_else(|refusal| format!("{refusal}\n"))
    }
}
