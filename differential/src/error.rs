//! Why a method gave no output.

use std::error::Error;
use std::fmt::{self, Display};

/// Why a method gave no output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// The input is not accepted, for this reason.
    Rejected(String),
    /// The input is well formed, but nothing answers it. Two methods may agree on that.
    Unbounded,
    /// A reference cannot afford the input.
    OverBudget,
    /// A method panicked, with this message.
    Panicked(String),
}

impl Failure {
    /// A parser's error as a failure, for `map_err`.
    pub fn rejected(reason: impl Display) -> Self {
        Self::Rejected(reason.to_string())
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rejected(reason) => f.write_str(reason),
            Self::Unbounded => f.write_str("there is no finite answer"),
            Self::OverBudget => f.write_str("the input is too costly to simulate"),
            Self::Panicked(message) => write!(f, "panicked: {message}"),
        }
    }
}

impl Error for Failure {}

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
