//! The bodies of fuzz targets. Each panics on a finding, with the shrunk input and both answers.

use arbitrary::Unstructured;

use crate::case::{Case, FuzzSize, Origin};
use crate::declared::Problem;
use crate::error::Failure;
use crate::finding::Finding;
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
    expect(problem, compare(problem, &[OwnSolver(solve)], &case(problem, FuzzSize::Small, bytes)));
}

/// As [`solver`], on a large input that is still legal for the contest.
///
/// # Panics
///
/// On a wrong answer or a panic.
pub fn large_solver(problem: &Problem, bytes: &[u8], solve: impl Fn(&str) -> String) {
    expect(
        problem,
        compare(problem, &[OwnSolver(solve)], &case(problem, FuzzSize::Contest, bytes)),
    );
}

/// Makes a legal input of up to medium size from the bytes, and compares every method on it.
///
/// # Panics
///
/// On a disagreement, a broken invariant or an illegal input.
pub fn small(problem: &Problem, bytes: &[u8]) {
    expect(problem, check(problem, &case(problem, FuzzSize::Small, bytes)));
}

/// As [`small`], on a large input whose sides may pass the statement's limit.
///
/// # Panics
///
/// On a disagreement or a broken invariant.
pub fn large(problem: &Problem, bytes: &[u8]) {
    expect(problem, check(problem, &case(problem, FuzzSize::PastContest, bytes)));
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
    expect(problem, check_text(problem, input));
}

/// As [`text`], but a wrong answer is returned.
///
/// # Panics
///
/// On any other fault.
pub fn check_text(problem: &Problem, input: &str) -> Result<(), Box<Finding>> {
    let printed = match caught("the printer", || problem.reprint(input)) {
        Ok(Ok(printed)) => printed,
        Ok(Err(Failure::Rejected(_))) => {
            assert!(problem.validate(input).is_err(), "legal but not parsed: {input:?}");
            return Ok(());
        }
        failure => panic!("{}: {failure:?}\n--- input\n{input:?}", problem.name),
    };
    assert_eq!(problem.reprint(&printed).as_ref(), Ok(&printed), "from {input:?}");
    compare(problem, problem.solvers, &Case::new(Origin::Given, input.into()))?;
    assert_eq!(problem.solve(&printed), problem.solve(input), "from {input:?}");
    assert_eq!(problem.validate(&printed).is_ok(), problem.validate(input).is_ok());
    Ok(())
}

/// The case of this size that these bytes make.
pub fn case(problem: &Problem, size: FuzzSize, bytes: &[u8]) -> Case {
    let bytes = problem.fuzzed_bytes(size, bytes);
    let input = drawn_input(problem, size, &mut Unstructured::new(&bytes));
    Case::new(Origin::Fuzzer { bytes, size }, input)
}

/// What [`small`] and [`large`] assert of a case.
///
/// # Panics
///
/// If the usual generator made an illegal input.
pub fn check(problem: &Problem, case: &Case) -> Result<(), Box<Finding>> {
    let (input, invariant) = (&case.input, problem.invariant);
    compare(problem, problem.solvers, case)?;
    if let Err(message) =
        naming(&case.origin, input, || caught("the invariant", || invariant(input)))
    {
        compare(problem, &[Invariant(problem)], case)?;
        panic!("{}: the invariant broke, and then held: {message}", problem.name);
    }
    if let Origin::Fuzzer { size: FuzzSize::Small, .. } = case.origin {
        assert_eq!(problem.validate(input), Ok(()), "the generator made this:\n{input}");
    }
    Ok(())
}

/// Panics with a finding, and the way to see it again.
///
/// # Panics
///
/// If there is one.
pub fn expect(problem: &Problem, result: Result<(), Box<Finding>>) {
    if let Err(finding) = result {
        panic!("{}: {finding}{}", problem.name, finding.replay());
    }
}

/// A problem's invariant as a solver, so that an input which breaks it is shrunk too.
struct Invariant<'a>(&'a Problem);

impl Solver for Invariant<'_> {
    fn name(&self) -> &str {
        "the invariant"
    }

    fn solve(&self, input: &str, _: u64) -> Result<String, Failure> {
        (self.0.invariant)(input);
        self.0.solve(input)
    }
}

/// The fuzzer is the loop here, so this takes a search's two steps for one case.
fn compare(problem: &Problem, solvers: &[impl Solver], case: &Case) -> Result<(), Box<Finding>> {
    let subject = Functions { oracle: Oracle::new(problem, BUDGET), solvers };
    match subject.compare(case) {
        Ok(Some(_)) => Ok(()),
        Ok(None) => panic!("{}: no reference can afford\n{}", problem.name, case.input),
        Err(fault) => Err(Box::new(subject.shrink(case.clone(), *fault, &()))),
    }
}
