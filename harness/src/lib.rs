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
//! [`Problem::new`] declares a problem of your own. The built-in ones are in [`problems`].

#![forbid(unsafe_code)]

pub use gridjudge_differential::{
    Answer, Checked, Disagreement, Example, Failure, Feature, Finding, Method, Mistake, Problem,
    Shape, Shrinker, SourceFile, Unstructured, assert_problem, assert_solver, check_solver,
    check_solver_on, draw,
};

/// Which cases a run tries, and in what order.
pub type Schedule = gridjudge_differential::Schedule<'static>;

/// The bodies of fuzz targets.
pub mod fuzzing {
    pub use gridjudge_differential::fuzzing::{large, large_solver, small, solver};
}

/// The built-in problems. They need the default feature `problems`.
#[cfg(feature = "problems")]
pub mod problems {
    pub use gridjudge_problems::{BOMBERMAN, MECHO, PROBLEMS, TORNADO};
}
