//! The bodies of fuzz targets. Each panics on a finding, with the shrunk input and both answers.

use arbitrary::Unstructured;

use crate::case::{Case, FuzzSize, Origin};
use crate::declared::Problem;
use crate::error::Failure;
use crate::functions::Functions;
use crate::guard::{caught, naming};
use crate::oracle::Oracle;
use crate::solver::{OwnSolver, Solver};

/// The cells that a literal simulation may look at. Past that, the last reference judges alone.
const BUDGET: u64 = 8_000;

/// Makes a legal input of up to medium size from the bytes, and compares a function of your own
/// with the problem's references on it.
///
/// # Panics
///
/// On a wrong answer or a panic.
pub fn solver(problem: &Problem, bytes: &[u8], solve: impl Fn(&str) -> String) {
    expect_agreement(problem, &[OwnSolver(solve)], &case(problem, FuzzSize::Small, bytes));
}

/// As [`solver`], on a large input that is still legal for the contest.
///
/// # Panics
///
/// On a wrong answer or a panic.
pub fn large_solver(problem: &Problem, bytes: &[u8], solve: impl Fn(&str) -> String) {
    expect_agreement(problem, &[OwnSolver(solve)], &case(problem, FuzzSize::Contest, bytes));
}

/// Makes a legal input of up to medium size from the bytes, and compares every method on it.
///
/// # Panics
///
/// On a disagreement, a broken invariant or an illegal input.
pub fn small(problem: &Problem, bytes: &[u8]) {
    every_method(problem, FuzzSize::Small, bytes);
}

/// As [`small`], on a large input whose sides may pass the statement's limit.
///
/// # Panics
///
/// On a disagreement or a broken invariant.
pub fn large(problem: &Problem, bytes: &[u8]) {
    every_method(problem, FuzzSize::PastContest, bytes);
}

/// The input that [`small`] and [`solver`] make from these bytes.
pub fn small_input(problem: &Problem, bytes: &[u8]) -> String {
    input(problem, FuzzSize::Small, bytes)
}

/// The input that [`large`] makes from these bytes.
pub fn large_input(problem: &Problem, bytes: &[u8]) -> String {
    input(problem, FuzzSize::PastContest, bytes)
}

/// The input of this size that these bytes make.
pub fn input(problem: &Problem, size: FuzzSize, bytes: &[u8]) -> String {
    drawn_input(problem, size, &mut Unstructured::new(&problem.fuzzed_bytes(size, bytes)))
}

/// The same from the next choices of a generator that builds on another.
pub fn drawn_input(problem: &Problem, size: FuzzSize, source: &mut Unstructured<'_>) -> String {
    problem.fuzzed(size, source)
}

/// Offers any text to a problem's parser. What it accepts must survive printing and parsing again,
/// and get the reference's answer.
///
/// # Panics
///
/// If it does not, or if the parser panics.
pub fn text(problem: &Problem, input: &str) {
    let printed = match caught("the printer", || problem.reprint(input)) {
        Ok(Ok(printed)) => printed,
        Ok(Err(Failure::Rejected(_))) => {
            assert!(problem.validate(input).is_err(), "legal but not parsed: {input:?}");
            return;
        }
        failure => panic!("{}: {failure:?}\n--- input\n{input:?}", problem.name),
    };
    assert_eq!(problem.reprint(&printed).as_ref(), Ok(&printed), "from {input:?}");
    expect_agreement(problem, problem.solvers, &Case::new(Origin::Given, input.into()));
    assert_eq!(problem.solve(&printed), problem.solve(input), "from {input:?}");
    assert_eq!(problem.validate(&printed).is_ok(), problem.validate(input).is_ok());
}

fn case(problem: &Problem, size: FuzzSize, bytes: &[u8]) -> Case {
    let bytes = problem.fuzzed_bytes(size, bytes);
    let input = drawn_input(problem, size, &mut Unstructured::new(&bytes));
    Case::new(Origin::Fuzzer { bytes, size }, input)
}

fn every_method(problem: &Problem, size: FuzzSize, bytes: &[u8]) {
    let case = case(problem, size, bytes);
    expect_agreement(problem, problem.solvers, &case);
    let input = &case.input;
    naming(&case.origin, input, || {
        if size == FuzzSize::Small {
            assert_eq!(problem.validate(input), Ok(()), "the generator made this:\n{input}");
        }
        (problem.invariant)(input);
    });
}

/// The fuzzer is the loop here, so this takes a search's two steps for one case.
fn expect_agreement(problem: &Problem, solvers: &[impl Solver], case: &Case) {
    let subject = Functions { oracle: Oracle::new(problem, BUDGET), solvers };
    match subject.compare(case) {
        Ok(Some(_)) => {}
        Ok(None) => panic!("{}: no reference can afford\n{}", problem.name, case.input),
        Err(fault) => {
            let finding = subject.shrink(case.clone(), *fault, &());
            panic!("{}: {finding}{}", problem.name, finding.replay());
        }
    }
}
