//! What is under test: anything that can fail a case.

use anyhow::Result;

/// How a subject did on one case.
pub enum Verdict<Fault> {
    /// It is known to be right.
    Right,
    /// Nothing can tell. That is a skip, and never an agreement.
    Unknown,
    /// It failed.
    Wrong(Fault),
}

/// What a second look makes of a fault.
pub enum Confirmation<Fault> {
    /// It is the finding.
    Stands(Fault),
    /// It did not happen again, and the case counts as passed.
    Dismissed,
    /// The same, and the other copies of the subject caused it. The search goes on without them.
    Interference,
}

/// One copy of what is under test. A search has a copy for each thread.
///
/// An error from any method means that the subject could not be run at all, and ends the search.
pub trait Subject {
    /// What it is given.
    type Case: Send;
    /// All that is known of a failure.
    type Fault: Send;

    /// Runs one case, and has it judged.
    fn test(&mut self, case: &Self::Case) -> Result<Verdict<Self::Fault>>;

    /// Takes a second look at the first fault, while the others of so many `copies` are idle.
    fn confirm(
        &mut self,
        _case: &Self::Case,
        fault: Self::Fault,
        _copies: usize,
    ) -> Result<Confirmation<Self::Fault>> {
        Ok(Confirmation::Stands(fault))
    }
}
