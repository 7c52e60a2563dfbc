//! `cargo fuzz run -s none --fuzz-dir examples/own-solver/fuzz own_solver`

#![cfg_attr(fuzzing, no_main)]

fn test(bytes: &[u8]) {
    gridjudge_harness::fuzzing::solver(
        &gridjudge_harness::problems::BOMBERMAN,
        bytes,
        own_solver::solve,
    );
}

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| test(bytes));

/// Any other build only tries the simplest input.
#[cfg(not(fuzzing))]
fn main() {
    test(&[]);
}
