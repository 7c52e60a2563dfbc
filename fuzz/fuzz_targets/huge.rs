//! A few cells that matter, anywhere on a grid with sides up to 10,000. It tests all three problems.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_problems::scripts::{HUGE_BOMBERMAN, HUGE_MECHO, HUGE_TORNADO};

/// One byte chooses the problem, four say how long lists are, and the next four choose the side.
fn split(bytes: &[u8]) -> (u8, Vec<u8>) {
    let bytes = gridjudge_fuzz::after_hash(9, bytes);
    (bytes[0] % 3, bytes[1..].into())
}

gridjudge_fuzz::target! {
    text: |bytes| match split(bytes) {
        (0, bytes) => format!("{:?}", HUGE_MECHO.fuzzed_input(&bytes)),
        (1, bytes) => format!("{:?}", HUGE_TORNADO.fuzzed_input(&bytes)),
        (_, bytes) => format!("{:?}", HUGE_BOMBERMAN.fuzzed_input(&bytes)),
    },
    test: |bytes| match split(bytes) {
        (0, bytes) => HUGE_MECHO.fuzz(&bytes),
        (1, bytes) => HUGE_TORNADO.fuzz(&bytes),
        (_, bytes) => HUGE_BOMBERMAN.fuzz(&bytes),
    },
}
