//! From a subject's first failure to its smallest.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use crate::case::{Case, Origin};
use crate::problem::{Problem, Shrunk, shrink};
use crate::subject::{Effort, Subject, Verdict};

/// What any candidate counts as, however short.
const CANDIDATE_BYTES: usize = 2000;

/// A fault on a case that has an origin.
#[derive(Clone)]
pub struct Found<Fault> {
    /// How to get its input again.
    pub origin: Arc<dyn Origin>,
    /// The fault.
    pub fault: Fault,
}

/// A failure, shrunk. Each fault is kept as it was seen, since a subject may not repeat it.
#[derive(Clone)]
pub struct Finding<Fault> {
    /// The failure as it was first met.
    pub first: Found<Fault>,
    /// The smallest that can still be named.
    pub named: Found<Fault>,
    /// The smallest.
    pub smallest: Fault,
    /// Whether shrinking ran out of its budget, so that a smaller input may fail too.
    pub cut_short: bool,
    /// The ways of shrinking that the problem named.
    pub ways: Vec<&'static str>,
}

impl<Fault: Clone> Finding<Fault> {
    /// Shrinks a case on which the subject had this fault. `on_attempt` is called for each run.
    ///
    /// # Errors
    ///
    /// The subject cannot be run.
    pub fn shrink(
        problem: &dyn Problem,
        subject: &mut impl Subject<Fault = Fault>,
        case: &Case,
        fault: Fault,
        on_attempt: &dyn Fn(),
    ) -> Result<Self> {
        let (deadline, most_bytes) = match subject.effort(&fault) {
            Effort::Nothing => (Some(Instant::now()), None),
            Effort::Time(most) => (Some(Instant::now() + most), Some(usize::MAX)),
            Effort::Bytes(most) => (None, Some(most)),
        };
        let origin = format!("an input that was being shrunk from {}", case.origin);
        let (mut candidate, mut faults) = (Case::new(origin, String::new()), Vec::new());
        let (mut bytes, mut error) = (0, None);
        let Shrunk { named, smallest, ways } = shrink(problem, case, deadline, |input| {
            bytes += problem.cost(input).max(CANDIDATE_BYTES);
            if Some(bytes) > most_bytes {
                return Break(());
            }
            on_attempt();
            input.clone_into(&mut candidate.input);
            match subject.retest(&candidate) {
                Ok(Verdict::Wrong(other)) if subject.is_like(&fault, &other) => {
                    faults.push((input.to_owned(), other));
                    Continue(true)
                }
                Ok(_) => Continue(false),
                Err(cause) => {
                    error = Some(cause);
                    Break(())
                }
            }
        });
        error.map_or(Ok(()), Err)?;
        let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let cut_short = most_bytes.is_some_and(|most| is_late || bytes > most);

        let fault_on = |input: &str| {
            faults.iter().find(|seen| seen.0 == input).map_or(&fault, |seen| &seen.1).clone()
        };
        let (named, smallest) =
            (Found { fault: fault_on(&named.1), origin: named.0 }, fault_on(&smallest));
        Ok(Self {
            first: Found { origin: Arc::clone(&case.origin), fault },
            named,
            smallest,
            cut_short,
            ways,
        })
    }
}
