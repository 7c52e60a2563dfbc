//! From a subject's first failure to its smallest.

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use crate::case::{Case, Origin};
use crate::observer::Observer;
use crate::oracle::Disagreement;
use crate::problem::{AnyProblem, Edits};
use crate::schedule::Schedule;
use crate::shrink::shrink;
use crate::shrinker::{Way, is_smaller};
use crate::subject::{Effort, Subject, Verdict};

/// What any candidate counts as, however short.
const CANDIDATE_BYTES: usize = 2000;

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

    /// Shrinks a case on which the subject had this fault.
    pub(crate) fn shrink(
        problem: &dyn AnyProblem,
        subject: &mut impl Subject<Fault = Fault>,
        case: &Case,
        fault: Fault,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let mut finding = Self::unshrunk(case.origin.clone(), fault.clone());
        let mut case = Cow::Borrowed(case);
        if problem.profile().has_official_tests
            && let Some((test, other)) =
                shortest_failing_test(problem, subject, &case, &fault, observer)?
        {
            finding = Self { first: finding.first, ..Self::unshrunk(test.origin.clone(), other) };
            case = Cow::Owned(test);
        }
        let (deadline, most_bytes) = match subject.effort(&finding.smallest) {
            Effort::Nothing => return Ok(finding),
            Effort::Time(most) => {
                // A first recording may have to build the generator again, which is not shrinking.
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
            let other = match subject.retest(&candidate) {
                Ok(Verdict::Wrong(other)) if subject.is_like(&fault, &other) => other,
                Ok(_) => return false,
                Err(cause) => {
                    error = Some(cause);
                    has_failed.set(true);
                    return false;
                }
            };
            if is_smaller(input, &smallest_input) {
                input.clone_into(&mut smallest_input);
                if let Some(origin) = origin {
                    finding.origin = origin.clone();
                    finding.original = other.clone();
                }
                finding.smallest = other;
            }
            true
        };
        finding.ways = shrink(problem, &case, &mut fails, &is_over);
        finding.cut_short = is_spent();
        error.map_or(Ok(finding), Err)
    }
}

/// Of the stored tests that come after the first failure and are shorter. Those before it have passed.
fn shortest_failing_test<S: Subject>(
    problem: &dyn AnyProblem,
    subject: &mut S,
    first: &Case,
    fault: &S::Fault,
    observer: &dyn Observer,
) -> Result<Option<(Case, S::Fault)>> {
    let tests = Schedule::new(problem, 0).stored();
    let mut shorter = Vec::new();
    for place in (0..tests.len).rev().take_while(|_| !observer.is_interrupted()) {
        let test = tests.case(place)?;
        if test.input == first.input {
            break;
        }
        if test.input.len() < first.input.len() {
            shorter.push((test.input.len(), place));
        }
    }
    shorter.sort_unstable();
    for (_, place) in shorter {
        observer.progress("looking for a shorter test");
        let test = Arc::unwrap_or_clone(tests.case(place)?);
        if let Verdict::Wrong(other) = subject.retest(&test)?
            && subject.is_like(fault, &other)
        {
            return Ok(Some((test, other)));
        }
    }
    Ok(None)
}
