//! The differential check: every solver and every reference that can afford the input.

use std::fmt;
use std::ops::ControlFlow;

use crate::panics::caught;
use crate::{Failure, Method, Problem, first_difference, shrink};

/// How many candidates shrinking a disagreement may try.
const SHRINK_ATTEMPTS: usize = 20_000;

/// The result of [`compare`].
#[derive(Clone, Debug)]
pub enum Comparison {
    /// The solvers match a reference or the stored answer, and nothing contradicts them.
    Agreed,
    /// The solvers match each other, but no reference could afford the input.
    Skipped,
    /// Two answers differ, or a method panicked.
    Disagreed(Box<Disagreement>),
}

/// What one method made of an input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The method's name, or [`Answer::STORED`].
    pub method: &'static str,
    /// Its output.
    pub output: Result<String, Failure>,
}

impl Answer {
    /// Stands for the method when the answer is a `.out` file.
    pub const STORED: &'static str = "stored";

    fn of(method: &Method, input: &str, budget: u64) -> Self {
        Self { method: method.name, output: caught(|| method.run(input, budget)) }
    }

    fn matches(&self, other: &Self) -> bool {
        match (&self.output, &other.output) {
            (Ok(ours), Ok(theirs)) => first_difference(ours, theirs).is_none(),
            (ours, theirs) => *ours == Err(Failure::Unbounded) && ours == theirs,
        }
    }

    /// The output, or a line that says why there is none.
    pub fn text(&self) -> String {
        self.output.clone().unwrap_or_else(|failure| format!("{failure}\n"))
    }
}

/// An input and two answers to it that differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Disagreement {
    /// The input.
    pub input: String,
    /// The more trusted answer: a reference's, where one could afford the input.
    pub expected: Answer,
    /// The other.
    pub actual: Answer,
}

/// Runs every method of a problem on one input. References get `budget`.
pub fn compare(problem: &Problem, input: &str, stored: Option<&str>, budget: u64) -> Comparison {
    let answer = |method| Answer::of(method, input, budget);
    let mut answers: Vec<Answer> = problem.references.iter().map(answer).collect();
    answers.retain(|answer| answer.output != Err(Failure::OverBudget));
    let witnessed = !answers.is_empty() || stored.is_some();
    answers.extend(problem.solvers.iter().map(answer));
    answers.extend(stored.map(|text| Answer { method: Answer::STORED, output: Ok(text.into()) }));

    // The first answer meets itself too, so that a lone panic is not a skip.
    match answers.iter().rfind(|answer| !answer.matches(&answers[0])) {
        None if witnessed => Comparison::Agreed,
        None => Comparison::Skipped,
        Some(actual) => Comparison::Disagreed(Box::new(Disagreement {
            input: input.to_owned(),
            expected: answers[0].clone(),
            actual: actual.clone(),
        })),
    }
}

impl Disagreement {
    /// The smallest input found on which two of the problem's methods still differ. A stored answer
    /// that only its own input contradicts stays as it is.
    #[must_use]
    pub fn shrunk(self, problem: &'static Problem, budget: u64) -> Self {
        let disagreement = |input: &str| match compare(problem, input, None, budget) {
            Comparison::Disagreed(found) => Some(*found),
            _ => None,
        };
        let Some(first) = disagreement(&self.input) else {
            return self;
        };
        let mut attempts = 0..SHRINK_ATTEMPTS;
        let input = shrink(problem, &self.input, |input| match attempts.next() {
            None => ControlFlow::Break(()),
            Some(_) => ControlFlow::Continue(disagreement(input).is_some_and(|found| {
                found.actual.method == first.actual.method
                    && found.actual.output.is_ok() == first.actual.output.is_ok()
            })),
        });
        disagreement(&input).unwrap_or(first)
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "--- input\n{}", self.input.trim_end())?;
        for answer in [&self.expected, &self.actual] {
            writeln!(f, "--- {}\n{}", answer.method, answer.text().trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bomberman::PROBLEM;

    const BUDGET: u64 = 10_000;

    /// Bomberman, with a solver that goes wrong in the given way on boards of three rows or more.
    macro_rules! broken {
        ($wrong:expr) => {
            &Problem {
                solvers: &[Method {
                    name: "broken",
                    run: |input, _| match input.lines().count() {
                        ..4 => PROBLEM.solve(input),
                        _ => $wrong,
                    },
                }],
                ..PROBLEM
            }
        };
    }

    fn found(problem: &'static Problem, stored: Option<&str>, budget: u64) -> Disagreement {
        match compare(problem, "4 3 999\nO..\n.O.\n...\n..O\n", stored, budget) {
            Comparison::Disagreed(found) => found.shrunk(problem, budget),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_wrong_solver_is_shrunk_and_printed_as_contest_text_with_both_answers() {
        assert_eq!(
            found(broken!(Ok("O\n".into())), None, BUDGET).to_string(),
            "--- input\n3 1 1\n.\n.\n.\n--- naive\n.\n.\n.\n--- broken\nO\n"
        );
    }

    #[test]
    fn a_panic_is_a_disagreement_even_when_no_reference_can_afford_the_input() {
        let found = found(broken!(panic!("out of bounds")), None, 0);
        assert_eq!(found.input, "3 1 1\n.\n.\n.\n");
        assert_eq!(found.actual.text(), "panicked: out of bounds\n");
    }

    #[test]
    fn a_wrong_stored_answer_is_blamed_and_its_input_is_kept() {
        let found = found(&PROBLEM, Some("O\n"), BUDGET);
        assert_eq!(found.actual.method, Answer::STORED);
        assert!(found.input.starts_with("4 3 999\n"));
    }

    #[test]
    fn an_input_that_no_reference_can_afford_is_skipped_and_not_agreed() {
        assert!(matches!(compare(&PROBLEM, "1 1 9\nO\n", None, 0), Comparison::Skipped));
        assert!(matches!(compare(&PROBLEM, "1 1 9\nO\n", None, BUDGET), Comparison::Agreed));
    }
}
