//! Judging answers to one input by every reference that can afford it.

use crate::comparison::first_difference;
use crate::guard::caught;
use crate::method::{Answer, Refusal, Source};
use crate::output::stored_difference;
use crate::problem::Problem;

/// A budgeted reference does at least so much work for each byte, so a longer input is not offered.
const LEAST_WORK: u64 = 8;

/// The work that a reference may do. It is counted, not timed, so every machine chooses alike.
#[derive(Clone, Copy, Debug)]
pub enum Budget {
    /// For each of them.
    Each(u64),
    /// The last is not limited, so every input is judged.
    AllButLast(u64),
}

/// An input and two answers to it that differ.
#[derive(Clone, Debug)]
pub struct Disagreement {
    /// The input.
    pub input: String,
    /// The more trusted answer: a reference's, where one could afford the input.
    pub expected: Answer,
    /// The other.
    pub actual: Answer,
}

/// Whether an output is right, given one that is.
pub fn accepts(problem: &dyn Problem, input: &str, expected: &str, actual: &str) -> bool {
    first_difference(expected, actual).is_none()
        || caught("the checker", || problem.is_also_right(input, expected, actual)) == Ok(true)
}

/// A problem's references, and their budget.
#[derive(Clone, Copy)]
pub struct Oracle<'a> {
    problem: &'a dyn Problem,
    budget: Budget,
}

impl<'a> Oracle<'a> {
    /// Joins the two.
    pub fn new(problem: &'a dyn Problem, budget: Budget) -> Self {
        Self { problem, budget }
    }

    /// Compares one or more answers with the references'. Names the most trusted source that they
    /// agree with, or nothing if they could be compared only with each other.
    pub(crate) fn judge(
        &self,
        input: &str,
        given: Vec<Answer>,
    ) -> Result<Option<Source>, Box<Disagreement>> {
        let mut answers = self.answers(input, given[0].output.as_deref().ok());
        let stored = given.iter().find(|answer| answer.source == Source::Stored);
        let witness = answers.first().or(stored).map(|answer| answer.source.clone());
        answers.extend(given);
        // The first answer meets itself too, so that a lone panic is not a skip.
        let expected = &answers[0];
        match answers.iter().rfind(|actual| !self.agree(input, expected, actual)).cloned() {
            None => Ok(witness),
            Some(actual) => Err(Box::new(Disagreement {
                input: input.into(),
                expected: expected.clone(),
                actual,
            })),
        }
    }

    fn answers(&self, input: &str, claim: Option<&str>) -> Vec<Answer> {
        let references = self.problem.references();
        let last = references.len().saturating_sub(1);
        let answers = references.into_iter().enumerate().filter_map(|(place, reference)| {
            let is_long = |work| reference.is_budgeted() && input.len() as u64 * LEAST_WORK > work;
            let work = match self.budget {
                Budget::AllButLast(_) if place == last => u64::MAX,
                Budget::AllButLast(work) if is_long(work) => return None,
                Budget::AllButLast(work) | Budget::Each(work) => work,
            };
            let confirms =
                |claim: &&str| caught(reference.name(), || reference.confirms(input, claim));
            Some(match claim.filter(|claim| confirms(claim) == Ok(true)) {
                Some(claim) => Answer::by(reference, Ok(claim.to_owned())),
                None => Answer::of(reference, input, work),
            })
        });
        answers.filter(|answer| answer.output != Err(Refusal::OverBudget)).collect()
    }

    fn agree(&self, input: &str, expected: &Answer, actual: &Answer) -> bool {
        match (&expected.output, &actual.output) {
            (Ok(right), Ok(output)) => {
                actual.source == Source::Stored && stored_difference(right, output).is_none()
                    || accepts(self.problem, input, right, output)
            }
            (right, output) => *right == Err(Refusal::Unbounded) && right == output,
        }
    }
}
