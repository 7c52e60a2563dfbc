//! The bodies of fuzz targets. Each panics on a finding, with the shrunk input and both answers.

use crate::engine::fuzz::{self, Size};
use crate::{PROBLEMS, Problem, decode};

/// Makes a legal input of up to medium size from the bytes, and compares a function of your own
/// with the problem's references on it.
///
/// # Panics
///
/// On a wrong answer or a panic.
pub fn solver(problem: &'static Problem, bytes: &[u8], solve: impl Fn(&str) -> String) {
    fuzz::own(problem, Size::Small, bytes, &solve);
}

/// As [`solver`], on a large input that is still legal for the contest.
///
/// # Panics
///
/// On a wrong answer or a panic.
pub fn large_solver(problem: &'static Problem, bytes: &[u8], solve: impl Fn(&str) -> String) {
    fuzz::own(problem, Size::Contest, bytes, &solve);
}

/// Makes a legal input of up to medium size from the bytes, and compares every method on it.
///
/// # Panics
///
/// On a disagreement, a broken invariant or an illegal input.
pub fn small(problem: &'static Problem, bytes: &[u8]) {
    fuzz::methods(problem, Size::Small, bytes);
}

/// As [`small`], on a large input whose sides may pass the statement's limit.
///
/// # Panics
///
/// On a disagreement, a broken invariant or an illegal input.
pub fn large(problem: &'static Problem, bytes: &[u8]) {
    fuzz::methods(problem, Size::Stress, bytes);
}

/// The input that [`small`] and [`solver`] make from these bytes.
pub fn small_input(problem: &Problem, bytes: &[u8]) -> String {
    Size::Small.input(problem, bytes)
}

/// The input that [`large`] makes from these bytes.
pub fn large_input(problem: &Problem, bytes: &[u8]) -> String {
    Size::Stress.input(problem, bytes)
}

/// A large input with the statement's greatest side, for a search that mutates these bytes.
pub fn full_size_input(problem: &Problem, bytes: &[u8]) -> String {
    Size::Full.input(problem, bytes)
}

/// [`small`], for the built-in problem with this name.
///
/// # Panics
///
/// As [`small`], or if there is no such problem.
pub fn structured(problem: &str, bytes: &[u8]) {
    small(Problem::find(problem).expect("a known problem"), bytes);
}

/// Offers the bytes to the parser of every built-in problem. What one accepts must survive printing
/// and parsing again, and get the reference's answer.
///
/// # Panics
///
/// If it does not, or if a parser panics.
pub fn text(bytes: &[u8]) {
    let input = decode(bytes);
    PROBLEMS.iter().for_each(|problem| fuzz::text(problem, &input));
}
