//! An input of any size and of any problem, respelled or broken at one place.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_differential::fuzzing;
use gridjudge_problems::scripts::SPELLING;

gridjudge_fuzz::target! {
    text: |bytes| fuzzing::small_input(&SPELLING, bytes),
    test: |bytes| fuzzing::small(&SPELLING, bytes),
}
