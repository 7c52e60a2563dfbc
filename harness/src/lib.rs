//! Differential testing for three grid problems: make legal inputs, compare answers, and shrink
//! an input on which they differ. Nothing here starts a process or reads a clock.
//!
//! Everything works on contest text, through one table, [`PROBLEMS`].
//!
//! ```
//! use std::ops::ControlFlow;
//! use gridjudge_harness::{Problem, Recipe, shrink};
//!
//! // A wrong solver: it fills the board whenever N is not 1.
//! let wrong = |input: &str| !input.lines().next().unwrap().ends_with(" 1");
//! let problem = Problem::find("bomberman").unwrap();
//! let fails = |input: &str| wrong(input) && problem.solve(input).unwrap().contains('.');
//!
//! let mut inputs = (0..).map(|index| Recipe::nth_random(problem, 0, index).build());
//! let input = inputs.find(|input| fails(input)).unwrap();
//! let small = shrink(problem, &input, |input| ControlFlow::Continue(fails(input)));
//! assert_eq!(small.len(), "1 1 3\nO\n".len());
//! ```

#![forbid(unsafe_code)]

pub mod fuzzing;

mod bomberman;
mod case;
mod differential;
mod draw;
mod grid;
mod mecho;
mod output;
mod panics;
mod problem;
mod recipe;
mod reduce;
mod shrink;
mod tornado;

pub use case::{Case, FolderError, Origin, decode};
pub use differential::{Answer, Comparison, Disagreement, compare};
pub use output::{Difference, first_difference};
pub use problem::{Failure, Method, PROBLEMS, Problem, Shape};
pub use recipe::Recipe;
pub use shrink::{shrink, shrink_recipe};
