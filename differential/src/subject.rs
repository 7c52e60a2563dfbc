//! What is under test: a function, a program, or anything else that can fail a case.

use std::time::Duration;

use anyhow::Result;

use crate::case::Case;

/// How a subject did on one case.
pub enum Verdict<Fault> {
    /// The oracle agrees.
    Right,
    /// The oracle cannot tell. That is a skip, and never an agreement.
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
    /// The same, and the other copies of the subject caused it. The hunt goes on without them.
    Interference,
}

/// How much shrinking a fault is worth.
pub enum Effort {
    /// None.
    Nothing,
    /// So long.
    Time(Duration),
    /// So many bytes of candidates, which is the same on every machine.
    Bytes(usize),
}

/// One copy of what is under test. A hunt has a copy for each thread.
///
/// An error from any method means that the subject could not be run at all, and ends the hunt.
#[allow(clippy::missing_errors_doc, reason = "it is said once, above")]
pub trait Subject {
    /// All that is known of a failure.
    type Fault: Clone + Send;

    /// Runs one case, and has it judged.
    fn test(&mut self, case: &Case) -> Result<Verdict<Self::Fault>>;

    /// The same for a candidate in shrinking, which is no case of the hunt's.
    fn retest(&mut self, candidate: &Case) -> Result<Verdict<Self::Fault>> {
        self.test(candidate)
    }

    /// How much shrinking this fault is worth.
    fn effort(&self, fault: &Self::Fault) -> Effort;

    /// Takes a second look at the hunt's first fault, while the other copies are idle.
    fn confirm(
        &mut self,
        _case: &Case,
        fault: Self::Fault,
        _had_company: bool,
    ) -> Result<Confirmation<Self::Fault>> {
        Ok(Confirmation::Stands(fault))
    }

    /// Whether shrinking may move from the first fault to this one.
    fn is_like(&self, _first: &Self::Fault, _other: &Self::Fault) -> bool {
        true
    }
}
