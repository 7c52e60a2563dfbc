//! `cargo fuzz run -s none --fuzz-dir examples/own-code/fuzz own_code`

#![cfg_attr(fuzzing, no_main)]

use own_code::comparisons;

fn test(bytes: &[u8]) {
    comparisons::window().fuzz(bytes);
    comparisons::sums().fuzz(bytes);
}

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| test(bytes));

/// Any other build only tries the simplest input.
#[cfg(not(fuzzing))]
fn main() {
    test(&[]);
}
