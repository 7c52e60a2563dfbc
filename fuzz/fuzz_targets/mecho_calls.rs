//! Calls on `Bees` in any order, on tiles and on cells, on maps that may break the guarantees.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_differential::fuzzing;
use gridjudge_problems::scripts::MECHO_CALLS;

gridjudge_fuzz::target! {
    text: |bytes| fuzzing::small_input(&MECHO_CALLS, bytes),
    test: |bytes| fuzzing::small(&MECHO_CALLS, bytes),
}
