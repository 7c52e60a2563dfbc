//! An input of any size and of any problem, respelled or broken at one place.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_differential::fuzzing;
use gridjudge_fuzz::after_hash;
use gridjudge_problems::scripts::{SPELLING, SPELLING_CHOICE_BYTES};

gridjudge_fuzz::target! {
    text: |bytes| fuzzing::small_input(&SPELLING, &after_hash(SPELLING_CHOICE_BYTES, bytes)),
    test: |bytes| fuzzing::small(&SPELLING, &after_hash(SPELLING_CHOICE_BYTES, bytes)),
}
