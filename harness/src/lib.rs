//! Differential testing for grid problems: make legal inputs, compare answers, and shrink an input
//! on which they differ. Nothing here starts a process or reads a clock.
//!
//! Everything works on contest text. One call tests a solver of your own:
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

#![deny(unsafe_code)]

pub mod fuzzing;
pub mod problems;

mod engine;

pub use arbitrary::Unstructured;
pub use engine::case::{Case, Example, Origin, decode};
pub use engine::check::{Checked, Observer, assert_problem, assert_solver, check, check_solver};
pub use engine::differential::{Answer, Comparison, Disagreement, compare, cross_check};
pub use engine::draw;
pub use engine::feature::Feature;
pub use engine::finding::{Finding, fits_screen};
pub use engine::folder::{FolderError, MAX_FILE_BYTES};
pub use engine::method::{Failure, Method};
pub use engine::mistake::Mistake;
pub use engine::output::{Difference, first_difference, stored_difference};
pub use engine::parallel::first_found;
pub use engine::problem::{Problem, SourceFile};
pub use engine::recipe::{Recipe, Shape, UnknownShape};
pub use engine::schedule::{Schedule, Stage, StageKind};
pub use engine::shrink::{Shrinker, shrink, shrink_case, shrink_recipe};
pub use engine::spelling::Departure;
pub use problems::PROBLEMS;
