//! Failures of the programs that a problem is made of. None is ever a verdict.

use anyhow::{Error, Result};
use gridjudge_differential::keep_input;

/// A generator, a reference, a validator or a checker did not do its job on one input.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Blame {
    pub(crate) message: String,
    pub(crate) input: Option<String>,
    pub(crate) is_time_out: bool,
}

pub(crate) fn blame(message: String, input: &str) -> Error {
    Blame { message, input: Some(input.into()), is_time_out: false }.into()
}

/// For an input of our own making, which can be done without.
pub(crate) fn unless_blamed<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<Blame>() => Ok(None),
        result => result.map(Some),
    }
}

/// Writes the input of a failure that is about to be reported to a file, and adds its name.
pub(crate) fn keeping_input(error: Error) -> Error {
    let Some(Blame { input: Some(input), .. }) = error.downcast_ref() else { return error };
    let message = match keep_input(input) {
        Ok(path) => format!("{error:#}\nThe input is kept in {}", path.display()),
        Err(cause) => format!("{error:#}\nThe input could not be kept: {cause}"),
    };
    Blame { message, input: None, is_time_out: false }.into()
}
