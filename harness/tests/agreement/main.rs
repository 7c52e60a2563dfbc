//! The solvers against the references. Every failure prints the command that makes its input.

mod exhaustive;
mod laws;
mod scripts;
mod seeded;

use std::fmt::Display;

use gridjudge_harness::{Comparison, Problem, compare};

/// Enough for a full-size tornado.
const BUDGET: u64 = 8_000_000;

fn problem(name: &str) -> &'static Problem {
    Problem::find(name).unwrap()
}

/// Fails on a disagreement. Returns whether a reference could afford the input.
fn agrees(problem: &'static Problem, input: &str, origin: impl Display) -> bool {
    match compare(problem, input, None, BUDGET) {
        Comparison::Agreed => true,
        Comparison::Skipped => false,
        Comparison::Disagreed(found) => panic!("{origin}\n{}", found.shrunk(problem, BUDGET)),
    }
}
