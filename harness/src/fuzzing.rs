//! The bodies of the fuzz targets. Each panics on a finding, with a report ready for `corpus/`.

use arbitrary::Unstructured;

use crate::panics::caught;
use crate::{Comparison, Failure, PROBLEMS, Problem, compare, decode};

/// Cells a reference may look at: about a millisecond.
const BUDGET: u64 = 300_000;
/// The same for raw text, where a header can ask for a billion seconds in ten bytes.
const TEXT_BUDGET: u64 = 20_000;

/// Makes a legal input from the bytes, compares every method on it, and builds it from values too.
///
/// # Panics
///
/// On a disagreement or an illegal input, or if there is no such problem.
pub fn structured(problem: &str, bytes: &[u8]) {
    let problem = Problem::find(problem).expect("a known problem");
    let input = (problem.generate)(&mut Unstructured::new(bytes), problem.medium_side);
    expect_agreement(problem, &input, BUDGET);
    assert_eq!(problem.validate(&input), Ok(()), "the generator made this:\n{input}");
    assert_eq!((problem.from_values)(&input).as_ref(), Some(&input), "built from values");
}

/// Offers the bytes to every parser. What one accepts must survive printing and parsing again,
/// and get the reference's answer.
///
/// # Panics
///
/// If it does not, or if a parser panics.
pub fn text(bytes: &[u8]) {
    let input = decode(bytes);
    for problem in PROBLEMS {
        let printed = match caught(|| problem.reprint(&input)) {
            Ok(printed) => printed,
            Err(Failure::Rejected(_)) => {
                assert!(problem.validate(&input).is_err(), "legal but not parsed: {input:?}");
                continue;
            }
            Err(failure) => panic!("{}: {failure}\n--- input\n{input:?}", problem.name),
        };
        assert_eq!(problem.reprint(&printed).as_ref(), Ok(&printed), "from {input:?}");
        expect_agreement(problem, &input, TEXT_BUDGET);
        assert_eq!(problem.solve(&printed), problem.solve(&input), "from {input:?}");
        assert_eq!(problem.validate(&printed).is_ok(), problem.validate(&input).is_ok());
    }
}

fn expect_agreement(problem: &'static Problem, input: &str, budget: u64) {
    if let Comparison::Disagreed(found) = compare(problem, input, None, budget) {
        let (name, found) = (problem.name, found.shrunk(problem, budget));
        panic!(
            "{name}: two methods disagree\n{found}--- To keep the case, save the input as \
             corpus/{name}/NAME.in and the right answer as NAME.out."
        );
    }
}
