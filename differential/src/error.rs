//! Why a method gave no output.

use std::fmt::Display;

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
