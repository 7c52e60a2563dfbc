//! A few cells that matter, anywhere on a grid with sides up to 10,000. It tests all three problems.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_differential::{Problem, fuzzing};
use gridjudge_problems::scripts::HUGE;

fn with_problem<T>(bytes: &[u8], run: fn(&'static Problem, &[u8]) -> T) -> T {
    // One byte chooses the problem, and a script's first four choose its side.
    let bytes = gridjudge_fuzz::after_hash(5, bytes);
    run(&HUGE[usize::from(bytes[0]) % HUGE.len()], &bytes[1..])
}

gridjudge_fuzz::target! {
    text: |bytes| with_problem(bytes, fuzzing::small_input),
    test: |bytes| with_problem(bytes, fuzzing::small),
}
