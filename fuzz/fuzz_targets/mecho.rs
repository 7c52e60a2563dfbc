//! Legal inputs of up to medium size: every fast method against the references.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_differential::fuzzing;
use gridjudge_problems::MECHO;

gridjudge_fuzz::target! {
    text: |bytes| fuzzing::small_input(&MECHO, bytes),
    test: |bytes| fuzzing::small(&MECHO, bytes),
}
