//! Checks of all that the solvers offer beyond one answer to one legal input.
//!
//! Each is a problem whose input is a short script, so it is fuzzed, shrunk and reported like any
//! other. They test this project's solvers.

use gridjudge_differential::Problem;

pub use crate::spelling::{
    CHOICE_BYTES as SPELLING_CHOICE_BYTES, Spelling, each_change, generate as spelling,
};
use crate::{bomberman, mecho, spelling, tornado, values};

/// Calls on `Bees` in any order, in any form, on a map that may break the statement's guarantees.
pub static MECHO_CALLS: Problem = mecho::calls::NEARBY;
/// Numbers and cells that may break any limit, offered to `new`, `parse` and `parse_contest`.
pub static VALUES: Problem = values::PROBLEM;
/// A few cells that matter, anywhere on a grid with sides up to 10,000.
pub static HUGE: [Problem; 3] =
    [mecho::calls::ANYWHERE, tornado::sparse::PROBLEM, bomberman::patch::PROBLEM];
/// Inputs of any size that are respelled, or broken at one place, offered to `parse` and `parse_contest`.
pub static SPELLING: Problem = spelling::PROBLEM;
