//! The solvers' and the references' errors, as the core's.

use gridjudge_differential::Failure;
use gridjudge_naive::Refusal;
use gridjudge_solvers::ParseError;

/// A result whose error can be told as a [`Failure`].
pub(crate) trait OrFailure<T> {
    fn or_failure(self) -> Result<T, Failure>;
}

impl<T> OrFailure<T> for Result<T, ParseError> {
    fn or_failure(self) -> Result<T, Failure> {
        self.map_err(Failure::rejected)
    }
}

impl<T> OrFailure<T> for Result<T, Refusal> {
    fn or_failure(self) -> Result<T, Failure> {
        self.map_err(|refusal| match refusal {
            Refusal::OverBudget => Failure::OverBudget,
            Refusal::Unbounded => Failure::Unbounded,
            other => Failure::rejected(other),
        })
    }
}
