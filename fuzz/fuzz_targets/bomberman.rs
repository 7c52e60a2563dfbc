//! Legal inputs of up to medium size: every fast method against the references.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_differential::fuzzing;
use gridjudge_problems::BOMBERMAN;

gridjudge_fuzz::target! {
    text: |bytes| fuzzing::small_input(&BOMBERMAN, bytes),
    test: |bytes| fuzzing::small(&BOMBERMAN, bytes),
}
