//! A few cells that matter, anywhere on a grid with sides up to 10,000. The first byte picks the problem.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_differential::{Problem, fuzzing};
use gridjudge_problems::scripts::HUGE;

fn with_problem<T>(bytes: &[u8], run: fn(&'static Problem, &[u8]) -> T) -> T {
    let (&first, rest) = bytes.split_first().unwrap_or((&0, &[]));
    run(&HUGE[usize::from(first) % HUGE.len()], rest)
}

gridjudge_fuzz::target! {
    text: |bytes| with_problem(bytes, fuzzing::small_input),
    test: |bytes| with_problem(bytes, fuzzing::small),
}
