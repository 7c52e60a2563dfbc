//! The failure of a problem's own part, which is never a verdict.

use anyhow::Result;
use thiserror::Error;

use crate::data::Data;

/// A generator, a reference, a validator or a checker did not do its job on one input. On a case
/// that ends the run, unless the case is skipped for it. On an input that shrinking made, it only
/// drops that input.
#[derive(Clone, Debug, Error)]
#[error("{message}")]
pub struct ProblemError {
    /// What happened, and what to try next.
    pub(crate) message: String,
    /// The input, unless the message says where it is.
    pub(crate) input: Option<Data>,
}

impl ProblemError {
    pub(crate) fn on(input: &Data, message: String) -> Self {
        // A temporary file may be gone when the error is shown.
        Self { message, input: input.bytes().ok().map(Data::Memory) }
    }

    /// Turns this kind of error into `None`, for an input that can be done without.
    pub(crate) fn tolerated<T>(result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if error.is::<Self>() => Ok(None),
            result => result.map(Some),
        }
    }
}

/// If an error is about one input, writes that input to a file and adds the file's name.
#[cfg(unix)]
pub fn keeping_input(error: anyhow::Error) -> anyhow::Error {
    let Some(ProblemError { input: Some(Data::Memory(input)), .. }) = error.downcast_ref() else {
        return error;
    };
    if gridjudge_runner::interrupt::is_pending() {
        return error;
    }
    let message = match gridjudge_differential::keep_input(&**input) {
        Ok(path) => format!("{error:#}\nThe input is kept in {}", path.display()),
        Err(cause) => format!("{error:#}\nThe input could not be kept: {cause}"),
    };
    ProblemError { message, input: None }.into()
}
