//! Comparing answers with those of a problem's references.

use crate::declared::{Method, Problem};
use crate::error::Failure;
use crate::output::stored_difference;
use crate::solver::{Answer, Author};

/// A budgeted reference does at least so much work for each byte, so a longer input is not offered.
const LEAST_WORK: u64 = 8;

/// An input and two answers to it that differ.
#[derive(Clone, Debug)]
pub struct Disagreement {
    /// The input.
    pub input: String,
    /// The more trusted answer: a reference's, where one could afford the input.
    pub expected: Answer,
    /// The other.
    pub actual: Answer,
    /// Whether a checker decided, so that a right output need not be like `expected`.
    pub is_by_checker: bool,
}

/// A problem's references, and the work that they may do.
#[derive(Clone, Copy)]
pub struct Oracle<'a> {
    pub(crate) problem: &'a Problem,
    budget: u64,
}

impl<'a> Oracle<'a> {
    /// `budget` is the work that each reference but the last may do on one input. It is counted and
    /// not timed, so every machine chooses alike.
    pub fn new(problem: &'a Problem, budget: u64) -> Self {
        Self { problem, budget }
    }

    /// Compares one or more answers with the references'. Names the most trusted source that they
    /// agree with, or nothing if they could be compared only with each other.
    pub fn compare(
        &self,
        input: &str,
        given: Vec<Answer>,
    ) -> Result<Option<Author>, Box<Disagreement>> {
        let mut answers = self.reference_answers(input, given[0].output.as_deref().ok());
        let stored = given.iter().find(|answer| answer.source == Author::Stored);
        let witness = answers.first().or(stored).map(|answer| answer.source.clone());
        answers.extend(given);
        // The first answer meets itself too, so that a lone panic is not a skip.
        let expected = &answers[0];
        let Some(actual) = answers.iter().rfind(|actual| !self.agree(input, expected, actual))
        else {
            return Ok(witness);
        };
        Err(Box::new(Disagreement {
            input: input.into(),
            expected: expected.clone(),
            actual: actual.clone(),
            is_by_checker: self.problem.has_checker(),
        }))
    }

    /// What each reference that can afford the input makes of it. `claim` may save one its work.
    fn reference_answers(&self, input: &str, claim: Option<&str>) -> Vec<Answer> {
        let references: &[Method] = self.problem.references;
        let mut answers = Vec::new();
        for (place, reference) in references.iter().enumerate() {
            let is_last = place + 1 == references.len();
            let budget = if is_last { u64::MAX } else { self.budget };
            if reference.is_budgeted() && input.len() as u64 * LEAST_WORK > budget {
                continue;
            }
            let answer = match claim.filter(|claim| reference.confirms(input, claim)) {
                Some(claim) => Answer::by(reference.name, Ok(claim.to_owned())),
                None => Answer::of(reference, input, budget),
            };
            if answer.output != Err(Failure::OverBudget) {
                answers.push(answer);
            }
        }
        answers
    }

    fn agree(&self, input: &str, expected: &Answer, actual: &Answer) -> bool {
        match (&expected.output, &actual.output) {
            (Ok(right), Ok(output)) => {
                let is_untidy =
                    actual.source == Author::Stored && stored_difference(right, output).is_none();
                is_untidy || self.problem.accepts(input, right, output)
            }
            (right, output) => *right == Err(Failure::Unbounded) && right == output,
        }
    }
}
