//! Differential testing in one call: make legal inputs, compare answers, and shrink an input on
//! which they differ. These are the stable names for the core and the built-in problems.
//!
//! Everything works on contest text. This tests a solver of your own:
//!
//! ```
//! use gridjudge_harness::{check_solver, problems::BOMBERMAN};
//!
//! // A wrong solver: it thinks that the board never changes.
//! let unchanged = |input: &str| input.split_once('\n').unwrap().1.to_owned();
//! let finding = check_solver(&BOMBERMAN, unchanged).unwrap_err();
//! assert_eq!(finding.smallest.input, "1 1 2\n.\n");
//! ```
//!
//! [`assert_solver`] is the same for a `#[test]`, and [`fuzzing::solver`] for a fuzz target.
//! [`Problem::new`] declares a problem of your own. The built-in ones are in [`PROBLEMS`].

#![forbid(unsafe_code)]

mod check;
mod compare;
mod finding;

/// The built-in problems.
pub mod problems {
    pub use gridjudge_problems::{BOMBERMAN, MECHO, PROBLEMS, TORNADO};
}

pub use check::{Checked, assert_problem, assert_solver, check, check_solver, check_solver_on};
pub use compare::{Comparison, compare, cross_check, shrink};
pub use finding::{Answer, Disagreement, Finding};
pub use gridjudge_differential::{
    Difference, Observer, Shrinker, StageKind, Unstructured, draw, first_difference,
    stored_difference,
};
pub use gridjudge_problems::{
    Case, Departure, Example, Failure, Feature, FolderError, MAX_FILE_BYTES, Method, Mistake,
    Origin, PROBLEMS, Problem, Recipe, Schedule, Shape, SourceFile, Stage, UnknownShape, decode,
    fuzzing,
};

// These are for the judge and the command line. Those that were released still work.
#[doc(hidden)]
pub use {
    compare::shrink_case,
    gridjudge_differential::{first_found, fits_screen},
    gridjudge_problems::{LOOKALIKE, name_program, shrink_recipe},
};
