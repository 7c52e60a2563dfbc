//! The differential check of one input: every solver, and every reference that can afford it.

use std::fmt;

use super::case::{Case, Origin};
use super::finding::Finding;
use super::method::{Failure, Method};
use super::output::{first_difference, stored_difference};
use super::panics::caught;
use super::problem::Problem;

/// A simulation looks at each byte's cell at least this often, so a longer input is not offered.
const LEAST_LOOKS: u64 = 8;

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
    /// The method's name, [`Answer::STORED`] or [`Answer::OWN`].
    pub method: &'static str,
    /// Its output.
    pub output: Result<String, Failure>,
}

impl Answer {
    /// Stands for the method when the answer is a `.out` file.
    pub const STORED: &'static str = "stored";
    /// Stands for the method when the answer is from a caller's own function.
    pub const OWN: &'static str = "your solver";

    /// Whether this is as good an answer as the `expected` one.
    fn matches(&self, expected: &Self) -> bool {
        let difference =
            if self.method == Self::STORED { stored_difference } else { first_difference };
        match (&expected.output, &self.output) {
            (Ok(expected), Ok(actual)) => difference(expected, actual).is_none(),
            (expected, actual) => *expected == Err(Failure::Unbounded) && expected == actual,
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

/// What is compared with the references, and how much work they may do.
#[derive(Clone, Copy)]
pub(crate) struct Oracle<'a> {
    pub(crate) problem: &'static Problem,
    pub(crate) subject: Subject<'a>,
    pub(crate) budget: Budget,
}

#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    Solvers,
    Own(&'a dyn Fn(&str) -> String),
}

/// The cells that a reference may look at.
#[derive(Clone, Copy)]
pub(crate) enum Budget {
    Each(u64),
    /// The last reference is not limited, so every input gets a witness.
    AllButLast(u64),
}

/// The most literal reference that agreed, if any could afford the input.
pub(crate) type Outcome = Result<Option<&'static str>, Box<Disagreement>>;

impl Oracle<'_> {
    pub(crate) fn examine(&self, input: &str, stored: Option<&str>) -> Outcome {
        examine(self.problem, self.subject, self.budget, input, stored)
    }
}

fn examine(
    problem: &Problem,
    subject: Subject<'_>,
    budget: Budget,
    input: &str,
    stored: Option<&str>,
) -> Outcome {
    let run = |method: &Method, budget| Answer {
        method: method.name,
        output: caught(method.name, || method.run(input, budget)),
    };
    let solved: Vec<Answer> = match subject {
        Subject::Solvers => problem.solvers.iter().map(|solver| run(solver, u64::MAX)).collect(),
        Subject::Own(solve) => {
            vec![Answer { method: Answer::OWN, output: caught(Answer::OWN, || Ok(solve(input))) }]
        }
    };

    let mut answers = Vec::new();
    for (reference, later) in problem.references.iter().zip((0..problem.references.len()).rev()) {
        let cells = match budget {
            Budget::AllButLast(_) if later == 0 => u64::MAX,
            Budget::AllButLast(cells)
                if reference.is_budgeted() && input.len() as u64 * LEAST_LOOKS > cells =>
            {
                continue;
            }
            Budget::AllButLast(cells) | Budget::Each(cells) => cells,
        };
        let answer = match &solved[0].output {
            Ok(claim)
                if caught(reference.name, || Ok(reference.confirms(input, claim))) == Ok(true) =>
            {
                Answer { method: reference.name, output: Ok(claim.clone()) }
            }
            _ => run(reference, cells),
        };
        answers.extend((answer.output != Err(Failure::OverBudget)).then_some(answer));
    }
    let witness = answers.first().map(|answer| answer.method).or(stored.map(|_| Answer::STORED));
    answers.extend(solved);
    answers.extend(stored.map(|text| Answer { method: Answer::STORED, output: Ok(text.into()) }));

    // The first answer meets itself too, so that a lone panic is not a skip.
    match answers.iter().rfind(|answer| !answer.matches(&answers[0])) {
        None => Ok(witness),
        Some(actual) => Err(Box::new(Disagreement {
            input: input.to_owned(),
            expected: answers[0].clone(),
            actual: actual.clone(),
        })),
    }
}

/// Runs every method of a problem on one input. Each budgeted reference gets `budget`.
pub fn compare(problem: &Problem, input: &str, stored: Option<&str>, budget: u64) -> Comparison {
    match examine(problem, Subject::Solvers, Budget::Each(budget), input, stored) {
        Ok(Some(_)) => Comparison::Agreed,
        Ok(None) => Comparison::Skipped,
        Err(found) => Comparison::Disagreed(found),
    }
}

/// Runs every method of a problem on one input, and names the most literal reference that agreed.
/// The last reference may do any amount of work, and the others look at up to `budget` cells. So
/// the name is missing only for a problem whose last reference refuses some inputs outright.
///
/// # Errors
///
/// Two answers differ, or a method panicked.
pub fn cross_check(
    problem: &Problem,
    input: &str,
    budget: u64,
) -> Result<Option<&'static str>, Box<Disagreement>> {
    examine(problem, Subject::Solvers, Budget::AllButLast(budget), input, None)
}

impl Disagreement {
    /// The smallest input found on which two of the problem's methods still differ. A stored answer
    /// that only its own input contradicts stays as it is.
    #[must_use]
    pub fn shrunk(self, problem: &'static Problem, budget: u64) -> Self {
        let oracle =
            Oracle { problem, subject: Subject::Solvers, budget: Budget::AllButLast(budget) };
        let case = Case::new(Origin::Corpus(problem.name), self.input.clone());
        Finding::shrink(&oracle, case, self, &|| {}).smallest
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
