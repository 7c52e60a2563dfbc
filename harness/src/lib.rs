//! Differential testing in one call: make legal inputs, compare a fast implementation with a plain one,
//! and shrink an input on which they differ.
//!
//! [`compare`] tests a function, on values of any type:
//!
//! ```
//! use gridjudge_harness::compare;
//!
//! // A wrong maximum: it starts from zero.
//! let test = compare("maximum", |source| source.vec(1..=1000, |source| source.int(-99..=99)))
//!     .fast(|values| values.iter().fold(0, |most, &value| most.max(value)))
//!     .reference(|values| *values.iter().max().unwrap());
//! assert_eq!(test.check().unwrap_err().input, [-1]);
//! ```
//!
//! [`compare_calls`] tests a data structure. Both make a [`Comparison`], which serves a `#[test]` and a
//! fuzz target.
//!
//! A contest problem works on text. This tests a solver of your own:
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
    Answer, Calls, Checked, Comparison, Covered, Disagreement, Example, Failure, Fast, FastCalls,
    Feature, Finding, Float, Inputs, Integer, Method, Mismatch, Mistake, Problem, Shape, Shrinker,
    Source, SourceFile, Unstructured, assert_problem, assert_solver, check_solver, check_solver_on,
    compare, compare_calls, draw,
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
