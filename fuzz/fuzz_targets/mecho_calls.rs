//! Calls on `Bees` in any order, on tiles and on cells, on maps that may break the guarantees.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_problems::scripts::MECHO_CALLS;

gridjudge_fuzz::target! {
    text: |bytes| format!("{:?}", MECHO_CALLS.fuzzed_input(bytes)),
    test: |bytes| MECHO_CALLS.fuzz(bytes),
}
