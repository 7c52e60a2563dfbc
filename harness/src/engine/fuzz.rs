//! One execution of a fuzz target.

use arbitrary::Unstructured;

use super::case::{Case, Origin};
use super::differential::{Budget, Oracle, Subject};
use super::draw;
use super::finding::Finding;
use super::method::Failure;
use super::panics::{caught, naming};
use super::problem::Problem;

/// The cells that a literal simulation may look at. Past that, the last reference judges alone.
const BUDGET: Budget = Budget::AllButLast(8_000);

/// Which generator reads the bytes, and how far its sides go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Size {
    Small,
    Contest,
    Full,
    Stress,
}

impl Size {
    pub(crate) fn input(self, problem: &Problem, bytes: &[u8]) -> String {
        let source = &mut Unstructured::new(bytes);
        let side = match self {
            Self::Small => return (problem.generate)(source, problem.medium_side),
            Self::Full => problem.full_side(),
            Self::Contest => large_side(source, problem, problem.full_side()),
            Self::Stress => large_side(source, problem, problem.stress_side),
        };
        problem.generate_large.unwrap_or(problem.generate)(source, side)
    }
}

/// The work grows with the square of the side, so each doubling of it is two fifths as likely.
fn large_side(source: &mut Unstructured<'_>, problem: &Problem, most: u32) -> u32 {
    let [octave, low, high] = draw::bytes(source);
    let shares = [102, 41, 16, 7, 3, 2, 1, 1];
    let doublings = shares.iter().filter(|&&share| draw::among(octave, share)).count();
    let least = (problem.medium_side / 2).max(*problem.sides.start());
    let bottom = (least << doublings).min(most / 2).max(least);
    let top = if least << doublings >= most / 2 { most } else { 2 * bottom };
    bottom + u32::from(u16::from_le_bytes([low, high])) % (top - bottom + 1)
}

pub(crate) fn own(
    problem: &'static Problem,
    size: Size,
    bytes: &[u8],
    solve: &dyn Fn(&str) -> String,
) {
    let oracle = Oracle { problem, subject: Subject::Own(solve), budget: BUDGET };
    expect_agreement(&oracle, bytes, &size.input(problem, bytes));
}

pub(crate) fn methods(problem: &'static Problem, size: Size, bytes: &[u8]) {
    let input = size.input(problem, bytes);
    expect_agreement(&Oracle { problem, subject: Subject::Solvers, budget: BUDGET }, bytes, &input);
    naming(&Origin::Fuzzer(Vec::new()), &input, || {
        if size == Size::Small {
            assert_eq!(problem.validate(&input), Ok(()), "the generator made this:\n{input}");
        }
        (problem.invariant)(&input);
    });
}

pub(crate) fn text(problem: &'static Problem, input: &str) {
    let printed = match caught("the printer", || problem.reprint(input)) {
        Ok(printed) => printed,
        Err(Failure::Rejected(_)) => {
            return assert!(problem.validate(input).is_err(), "legal but not parsed: {input:?}");
        }
        Err(failure) => panic!("{}: {failure}\n--- input\n{input:?}", problem.name),
    };
    assert_eq!(problem.reprint(&printed).as_ref(), Ok(&printed), "from {input:?}");
    expect_agreement(&Oracle { problem, subject: Subject::Solvers, budget: BUDGET }, &[], input);
    assert_eq!(problem.solve(&printed), problem.solve(input), "from {input:?}");
    assert_eq!(problem.validate(&printed).is_ok(), problem.validate(input).is_ok());
}

fn expect_agreement(oracle: &Oracle<'_>, bytes: &[u8], input: &str) {
    let name = oracle.problem.name;
    match naming(&Origin::Fuzzer(Vec::new()), input, || oracle.examine(input, None)) {
        Ok(witness) => assert!(witness.is_some(), "{name}: no reference can afford\n{input}"),
        Err(found) => {
            let case = Case::new(Origin::Fuzzer(bytes.to_vec()), input.to_owned());
            panic!("{name}: {}", Finding::shrink(oracle, case, *found, &|| {}).report());
        }
    }
}
