//! Numbers and cells that may break any limit, offered to `new`, `parse` and `parse_contest`.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_differential::fuzzing;
use gridjudge_problems::scripts::VALUES;

gridjudge_fuzz::target! {
    text: |bytes| fuzzing::small_input(&VALUES, bytes),
    test: |bytes| fuzzing::small(&VALUES, bytes),
}
