//! Large inputs with a structure, past the contest's sides too: every fast method against the references.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_differential::fuzzing;
use gridjudge_problems::BOMBERMAN;

gridjudge_fuzz::target! {
    text: |bytes| fuzzing::large_input(&BOMBERMAN, bytes),
    test: |bytes| fuzzing::large(&BOMBERMAN, bytes),
}
