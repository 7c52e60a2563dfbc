//! The solvers against the references. Every failure prints the command that makes its input.

mod exhaustive;
mod laws;
mod scripts;
mod seeded;
mod spelling;

use std::fmt::Display;

use gridjudge_differential::{Problem, cross_check};

/// Enough for a full-size tornado.
const BUDGET: u64 = 8_000_000;

fn problem(name: &str) -> &'static Problem {
    gridjudge_problems::find(name).unwrap()
}

/// Fails on a disagreement. Returns whether a reference could afford the input.
fn agrees(problem: &'static Problem, input: &str, origin: impl Display) -> bool {
    let witness = cross_check(problem, input, BUDGET);
    witness.unwrap_or_else(|finding| panic!("{origin}\n{finding}")).is_some()
}
