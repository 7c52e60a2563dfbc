//! Functions in this process, as a subject.

use anyhow::Result;

use crate::case::Case;
use crate::guard::naming;
use crate::oracle::{Disagreement, Oracle};
use crate::solver::{Answer, Purpose, Solver, Source};
use crate::subject::{Confirmation, Effort, Subject, Verdict};

/// A few seconds of work at any size.
const SHRINK_BYTES: usize = 40_000_000;

/// One or more solvers, each of which must agree with the oracle and with a case's stored answer.
pub(crate) struct Functions<'a, S> {
    pub(crate) oracle: Oracle<'a>,
    pub(crate) solvers: &'a [S],
}

impl<S: Solver> Functions<'_, S> {
    /// Names the most trusted source that the solvers agree with, if any could judge the input.
    pub(crate) fn compare(
        &self,
        input: &str,
        stored: Option<&str>,
    ) -> Result<Option<Source>, Box<Disagreement>> {
        let answer = |solver: &S| Answer::of(solver, input, u64::MAX, Purpose::Case);
        let mut answers: Vec<Answer> = self.solvers.iter().map(answer).collect();
        if let Some(text) = stored {
            answers.push(Answer { source: Source::Stored, output: Ok(text.into()) });
        }
        self.oracle.compare(input, answers)
    }
}

impl<S: Solver> Subject for Functions<'_, S> {
    type Fault = Disagreement;

    fn test(&mut self, case: &Case) -> Result<Verdict<Disagreement>> {
        let compare = || self.compare(&case.input, case.answer.as_deref());
        Ok(match naming(&case.origin, &case.input, compare) {
            Ok(Some(_)) => Verdict::Right,
            Ok(None) => Verdict::Unknown,
            Err(found) => Verdict::Wrong(*found),
        })
    }

    /// A stored answer is about one input only.
    fn effort(&self, fault: &Disagreement) -> Effort {
        if fault.actual.source == Source::Stored {
            Effort::Nothing
        } else {
            Effort::Bytes(SHRINK_BYTES)
        }
    }

    /// A stored answer is called wrong only if the solvers agree without it.
    fn confirm(
        &mut self,
        case: &Case,
        fault: Disagreement,
        _: bool,
    ) -> Result<Confirmation<Disagreement>> {
        if fault.actual.source == Source::Stored
            && let Err(found) = self.compare(&case.input, None)
        {
            return Ok(Confirmation::Stands(*found));
        }
        Ok(Confirmation::Stands(fault))
    }

    fn is_like(&self, first: &Disagreement, other: &Disagreement) -> bool {
        first.actual.source == other.actual.source
    }
}
