//! The bodies of fuzz targets. Each panics on a finding, with the shrunk input and both answers.

mod size;

use gridjudge_differential::{
    Budget, Case, Finding, Function, Functions, Method, Oracle, Subject, Verdict, caught, naming,
};

use crate::{Failure, OWN, Origin, PROBLEMS, Problem, decode};
use size::Size;

/// The cells that a literal simulation may look at. Past that, the last reference judges alone.
const BUDGET: Budget = Budget::AllButLast(8_000);

/// Makes a legal input of up to medium size from the bytes, and compares a function of your own
/// with the problem's references on it.
///
/// # Panics
///
/// On a wrong answer or a panic.
pub fn solver(problem: &'static Problem, bytes: &[u8], solve: impl Fn(&str) -> String) {
    expect_agreement(
        problem,
        &[Function::new(OWN, solve)],
        bytes,
        &Size::Small.input(problem, bytes),
    );
}

/// As [`solver`], on a large input that is still legal for the contest.
///
/// # Panics
///
/// On a wrong answer or a panic.
pub fn large_solver(problem: &'static Problem, bytes: &[u8], solve: impl Fn(&str) -> String) {
    expect_agreement(
        problem,
        &[Function::new(OWN, solve)],
        bytes,
        &Size::Contest.input(problem, bytes),
    );
}

/// Makes a legal input of up to medium size from the bytes, and compares every method on it.
///
/// # Panics
///
/// On a disagreement, a broken invariant or an illegal input.
pub fn small(problem: &'static Problem, bytes: &[u8]) {
    methods(problem, Size::Small, bytes);
}

/// As [`small`], on a large input whose sides may pass the statement's limit.
///
/// # Panics
///
/// On a disagreement, a broken invariant or an illegal input.
pub fn large(problem: &'static Problem, bytes: &[u8]) {
    methods(problem, Size::Stress, bytes);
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
#[doc(hidden)]
pub fn full_size_input(problem: &Problem, bytes: &[u8]) -> String {
    Size::Full.input(problem, bytes)
}

/// [`small`], for the built-in problem with this name.
///
/// # Panics
///
/// As [`small`], or if there is no such problem.
#[doc(hidden)]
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
    PROBLEMS.iter().for_each(|problem| parse(problem, &input));
}

fn methods(problem: &Problem, size: Size, bytes: &[u8]) {
    let input = size.input(problem, bytes);
    expect_agreement(problem, problem.solvers, bytes, &input);
    naming(&Origin::Fuzzer(Vec::new()), &input, || {
        if size == Size::Small {
            assert_eq!(problem.validate(&input), Ok(()), "the generator made this:\n{input}");
        }
        (problem.invariant)(&input);
    });
}

fn parse(problem: &Problem, input: &str) {
    let printed = match caught("the printer", || problem.reprint(input)) {
        Ok(Ok(printed)) => printed,
        Ok(Err(Failure::Rejected(_))) => {
            return assert!(problem.validate(input).is_err(), "legal but not parsed: {input:?}");
        }
        failure => panic!("{}: {failure:?}\n--- input\n{input:?}", problem.name),
    };
    assert_eq!(problem.reprint(&printed).as_ref(), Ok(&printed), "from {input:?}");
    expect_agreement(problem, problem.solvers, &[], input);
    assert_eq!(problem.solve(&printed), problem.solve(input), "from {input:?}");
    assert_eq!(problem.validate(&printed).is_ok(), problem.validate(input).is_ok());
}

/// The fuzzer is the loop here, so this takes the hunt's two steps for one case.
fn expect_agreement(problem: &Problem, methods: &[impl Method], bytes: &[u8], input: &str) {
    const RUNS: &str = "a function can always be run";
    let mut subject = Functions::new(Oracle::new(problem, BUDGET), methods);
    let case = Case::new(Origin::Fuzzer(bytes.to_vec()), input.to_owned());
    match subject.test(&case).expect(RUNS) {
        Verdict::Right => {}
        Verdict::Unknown => panic!("{}: no reference can afford\n{input}", problem.name),
        Verdict::Wrong(fault) => {
            let finding = Finding::shrink(problem, &mut subject, &case, fault, &|| {}).expect(RUNS);
            panic!("{}: {}{}", problem.name, finding.report(), finding.report().replay());
        }
    }
}
