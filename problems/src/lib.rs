//! The three problems, as users of [`gridjudge_differential`].
//!
//! Each has a folder, which declares it as a [`Problem`]. `grid/` has what grids have in common.
//! Programs should use these through `gridjudge-harness`, whose names are the stable ones.

#![forbid(unsafe_code)]

pub mod scripts;

mod bomberman;
mod examples;
mod failure;
mod grid;
mod mecho;
mod mistakes;
mod random;
mod script;
mod spelling;
mod tornado;
mod values;

use gridjudge_differential::Problem;

/// Every built-in problem.
pub static PROBLEMS: &[Problem] = &[mecho::PROBLEM, tornado::PROBLEM, bomberman::PROBLEM];

/// Mecho the bear (BOJ 5465).
pub static MECHO: Problem = mecho::PROBLEM;
/// The sand tornado (BOJ 20057).
pub static TORNADO: Problem = tornado::PROBLEM;
/// Bomberman 2 (BOJ 16919).
pub static BOMBERMAN: Problem = bomberman::PROBLEM;

/// The built-in problem with this name or BOJ number.
pub fn find(name: &str) -> Option<&'static Problem> {
    PROBLEMS.iter().find(|problem| problem.is_called(name))
}
