//! Legal inputs of up to medium size: every fast method against the references.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_differential::fuzzing;
use gridjudge_problems::TORNADO;

gridjudge_fuzz::target! {
    text: |bytes| fuzzing::small_input(&TORNADO, bytes),
    test: |bytes| fuzzing::small(&TORNADO, bytes),
}
