//! The two ways in which a problem's own parts can fail. Neither is ever a verdict.

use std::fmt::Display;

use anyhow::Result;
use thiserror::Error;

/// Why a method gave no output.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Failure {
    /// The input is not accepted, for this reason.
    #[error("{0}")]
    Rejected(String),
    /// The input is well formed, but nothing answers it. Two methods may agree on that.
    #[error("there is no finite answer")]
    Unbounded,
    /// A reference cannot afford the input.
    #[error("the input is too costly to simulate")]
    OverBudget,
    /// A method panicked, with this message.
    #[error("panicked: {0}")]
    Panicked(String),
    /// A program did not build, crashed or broke a limit, as these words say.
    #[error("{0}")]
    Program(String),
}

impl Failure {
    /// A parser's error as a failure, for `map_err`.
    pub fn rejected(reason: impl Display) -> Self {
        Self::Rejected(reason.to_string())
    }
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

/// A generator, a reference, a validator or a checker did not do its job on one input. On a case
/// that ends the run, unless the case holds it as its defect. On an input that shrinking made, it
/// only drops that input.
#[derive(Clone, Debug, Error)]
#[error("{message}")]
pub struct ProblemError {
    /// What happened, and what to try next.
    pub message: String,
    /// The input, unless the message says where it is.
    pub input: Option<String>,
}

impl ProblemError {
    /// An error on this input.
    pub fn on(input: &str, message: String) -> Self {
        Self { message, input: Some(input.into()) }
    }

    /// Turns this kind of error into `None`, for an input that can be done without.
    ///
    /// # Errors
    ///
    /// Any other error.
    pub fn tolerated<T>(result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if error.is::<Self>() => Ok(None),
            result => result.map(Some),
        }
    }
}
