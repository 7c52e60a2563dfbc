//! The corpus as each problem's examples.

use gridjudge_differential::Example;

/// A problem's corpus, with the worked example first.
pub(crate) fn corpus(problem: &str) -> Vec<Example> {
    let mut cases = gridjudge_corpus::cases(problem);
    cases.sort_by_key(|case| case.name != "worked-example");
    cases
        .iter()
        .map(|case| Example { name: case.name, input: case.input, output: case.output })
        .collect()
}
