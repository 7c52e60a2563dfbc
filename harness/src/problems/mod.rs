//! The built-in problems. Each folder holds all that one of them declares.

#[doc(hidden)]
pub mod scripts;

mod bomberman;
mod mecho;
mod mistakes;
mod stray;
mod tornado;
mod values;

use gridjudge_naive::Refusal;
use gridjudge_solvers::ParseError;

use crate::{Example, Failure, Problem};

/// Every built-in problem.
pub static PROBLEMS: &[Problem] = &[mecho::PROBLEM, tornado::PROBLEM, bomberman::PROBLEM];

/// Mecho the bear (BOJ 5465).
pub static MECHO: Problem = mecho::PROBLEM;
/// The sand tornado (BOJ 20057).
pub static TORNADO: Problem = tornado::PROBLEM;
/// Bomberman 2 (BOJ 16919).
pub static BOMBERMAN: Problem = bomberman::PROBLEM;

const COMMAND: &str = "gridjudge";

impl Problem {
    /// The built-in problem with this name or BOJ number.
    pub fn find(name: &str) -> Option<&'static Self> {
        PROBLEMS.iter().find(|problem| problem.is_called(name))
    }
}

/// A problem's corpus, with the worked example first.
fn corpus(problem: &str) -> Vec<Example> {
    let mut cases = gridjudge_corpus::cases(problem);
    cases.sort_by_key(|case| case.name != "worked-example");
    cases
        .iter()
        .map(|case| Example { name: case.name, input: case.input, output: case.output })
        .collect()
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self::Rejected(error.to_string())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::OverBudget => Self::OverBudget,
            Refusal::Unbounded => Self::Unbounded,
            other => Self::Rejected(other.to_string()),
        }
    }
}
