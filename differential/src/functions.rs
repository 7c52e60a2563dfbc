//! Functions from text to text, as a subject.

use anyhow::Result;

use crate::case::Case;
use crate::finding::{Effort, Finding};
use crate::guard::naming;
use crate::observer::Observer;
use crate::oracle::{Disagreement, Oracle};
use crate::solver::{Answer, Author, Solver};
use crate::subject::{Confirmation, Subject, Verdict};

/// A few seconds of work at any size.
const SHRINKING: Effort = Effort::Bytes(40_000_000);

/// One or more solvers, each of which must agree with the oracle and with a case's stored answer.
pub(crate) struct Functions<'a, S> {
    pub(crate) oracle: Oracle<'a>,
    pub(crate) solvers: &'a [S],
}

impl<S: Solver> Functions<'_, S> {
    /// Names the most trusted source that the solvers agree with, if any could judge the input.
    pub(crate) fn compare(&self, case: &Case) -> Result<Option<Author>, Box<Disagreement>> {
        naming(&case.origin, &case.input, || {
            let answer = |solver: &S| Answer::of(solver, &case.input, u64::MAX);
            let mut answers: Vec<Answer> = self.solvers.iter().map(answer).collect();
            if let Some(text) = &case.answer {
                answers.push(Answer { source: Author::Stored, output: Ok(text.clone()) });
            }
            self.oracle.compare(&case.input, answers)
        })
    }

    pub(crate) fn shrink(
        &self,
        case: Case,
        fault: Disagreement,
        observer: &dyn Observer,
    ) -> Finding {
        let culprit = fault.actual.source.clone();
        let finding = Finding::unshrunk(case.origin, fault);
        // A stored answer is about one input only.
        if culprit == Author::Stored {
            return finding;
        }
        let retest = |candidate: &Case| {
            Ok(self
                .compare(candidate)
                .err()
                .map(|found| *found)
                .filter(|found| found.actual.source == culprit))
        };
        finding
            .shrunk(self.oracle.problem, case.input, SHRINKING, observer, retest)
            .expect("a function can always be run")
    }
}

impl<S: Solver> Subject for Functions<'_, S> {
    type Case = Case;
    type Fault = Disagreement;

    fn test(&mut self, case: &Case) -> Result<Verdict<Disagreement>> {
        Ok(match self.compare(case) {
            Ok(Some(_)) => Verdict::Right,
            Ok(None) => Verdict::Unknown,
            Err(found) => Verdict::Wrong(*found),
        })
    }

    /// A stored answer is called wrong only if the solvers agree without it.
    fn confirm(
        &mut self,
        case: &Case,
        fault: Disagreement,
        _: usize,
    ) -> Result<Confirmation<Disagreement>> {
        if fault.actual.source == Author::Stored
            && let Err(found) = self.compare(&Case { answer: None, ..case.clone() })
        {
            return Ok(Confirmation::Stands(*found));
        }
        Ok(Confirmation::Stands(fault))
    }
}
