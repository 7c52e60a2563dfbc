//! The three problems, as users of [`gridjudge_differential`].
//!
//! Each has a folder, which declares it as a [`Problem`]. `grid/` has what grids have in common.
//! Programs should use these through `gridjudge-harness`, whose names are the stable ones.

#![forbid(unsafe_code)]

pub mod fuzzing;
pub mod scripts;

mod bomberman;
mod declare;
mod grid;
mod mecho;
mod mistakes;
mod program;
mod stray;
mod tornado;
mod values;

use gridjudge_differential::{Shrinker, draw};
use gridjudge_naive::Refusal;
use gridjudge_solvers::ParseError;

pub use declare::case::{Case, Origin};
pub use declare::feature::Feature;
pub use declare::folder::{FolderError, MAX_FILE_BYTES};
pub use declare::method::{Failure, Method};
pub use declare::mistake::Mistake;
pub use declare::problem::{Example, Problem, SourceFile};
pub use declare::recipe::{Recipe, UnknownShape};
pub use declare::schedule::{Schedule, Stage};
pub use declare::shape::Shape;
pub use declare::simplify::shrink_recipe;
pub use declare::spelling::{Departure, decode};
pub use program::name_program;

/// Every built-in problem.
pub static PROBLEMS: &[Problem] = &[mecho::PROBLEM, tornado::PROBLEM, bomberman::PROBLEM];

/// Mecho the bear (BOJ 5465).
pub static MECHO: Problem = mecho::PROBLEM;
/// The sand tornado (BOJ 20057).
pub static TORNADO: Problem = tornado::PROBLEM;
/// Bomberman 2 (BOJ 16919).
pub static BOMBERMAN: Problem = bomberman::PROBLEM;

/// A letter of a grid, and the digit that people take it for.
pub const LOOKALIKE: (char, char) = ('O', '0');

/// What reports call a function that a caller gives.
pub const OWN: &str = "your solver";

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
