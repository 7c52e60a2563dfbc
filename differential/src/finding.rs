//! From the first failure on a text input to the smallest.

use std::cell::Cell;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::case::{Case, Origin};
use crate::observer::Observer;
use crate::oracle::Disagreement;
use crate::problem::{AnyProblem, Edits};
use crate::shrink::shrink;
use crate::shrinker::{Way, is_smaller};

/// What any candidate counts as, however short.
const CANDIDATE_BYTES: usize = 2000;

/// How much shrinking a fault is worth.
#[derive(Clone, Copy)]
pub enum Effort {
    /// So long.
    Time(Duration),
    /// So many bytes of candidates, which is the same on every machine.
    Bytes(usize),
}

/// A failure, shrunk. Each fault is kept as it was seen, since a subject may not repeat it.
#[derive(Clone)]
pub struct Finding<Fault = Disagreement> {
    /// The smallest failing case that has a name, or a command that makes it.
    pub origin: Origin,
    /// The failure on that case.
    pub original: Fault,
    /// The failure on the smallest input.
    pub smallest: Fault,
    /// The failure as it was first met, and where.
    pub first: (Origin, Fault),
    /// Whether shrinking ran out of its budget, so that a smaller input may fail too.
    pub cut_short: bool,
    /// The ways of shrinking that were used.
    pub ways: Vec<Way>,
}

impl<Fault: Clone> Finding<Fault> {
    /// A failure as it was met.
    pub fn unshrunk(origin: Origin, fault: Fault) -> Self {
        let first = (origin.clone(), fault.clone());
        Self {
            origin,
            original: fault.clone(),
            smallest: fault,
            first,
            cut_short: false,
            ways: Vec::new(),
        }
    }

    /// Shrinks the input on which it was met. `retest` runs a candidate, and gives the fault on it if
    /// that is of a kind to move to. An error from that ends the shrinking.
    pub fn shrunk(
        mut self,
        problem: &dyn AnyProblem,
        input: String,
        effort: Effort,
        observer: &dyn Observer,
        mut retest: impl FnMut(&Case) -> Result<Option<Fault>>,
    ) -> Result<Self> {
        let case = Case::new(self.origin.clone(), input);
        let (deadline, most_bytes) = match effort {
            Effort::Time(most) => {
                // A first recording may be slow to set up, which is not shrinking.
                if matches!(problem.edits(), Edits::None | Edits::Generic) {
                    problem.record(&case.origin);
                }
                (Some(Instant::now() + most), usize::MAX)
            }
            Effort::Bytes(most) => (None, most),
        };
        let bytes = Cell::new(0);
        let has_failed = Cell::new(false);
        let is_spent = || {
            bytes.get() > most_bytes || deadline.is_some_and(|deadline| Instant::now() >= deadline)
        };
        let is_over = || is_spent() || has_failed.get() || observer.is_interrupted();

        let mut candidate = Case::new(Origin::Shrunk(Box::new(case.origin.clone())), String::new());
        let mut smallest_input = case.input.clone();
        let mut error = None;
        let mut fails = |input: &str, origin: Option<&Origin>| {
            bytes.set(bytes.get() + problem.cost(input).max(CANDIDATE_BYTES));
            observer.progress("shrinking");
            input.clone_into(&mut candidate.input);
            let other = retest(&candidate).unwrap_or_else(|cause| {
                error = Some(cause);
                has_failed.set(true);
                None
            });
            let Some(other) = other else { return false };
            if is_smaller(input, &smallest_input) {
                input.clone_into(&mut smallest_input);
                if let Some(origin) = origin {
                    self.origin = origin.clone();
                    self.original = other.clone();
                }
                self.smallest = other;
            }
            true
        };
        self.ways = shrink(problem, &case, &mut fails, &is_over);
        self.cut_short = is_spent();
        error.map_or(Ok(self), Err)
    }
}
