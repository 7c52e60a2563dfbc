//! `cargo fuzz run -s none --fuzz-dir examples/own-problem/fuzz own_problem`

#![cfg_attr(fuzzing, no_main)]

fn test(bytes: &[u8]) {
    gridjudge_harness::fuzzing::small(&own_problem::PICTURES, bytes);
}

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| test(bytes));

/// Any other build only tries the simplest input.
#[cfg(not(fuzzing))]
fn main() {
    test(&[]);
}
