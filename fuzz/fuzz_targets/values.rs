//! Numbers and cells that may break any limit, offered to `new`, `parse` and `parse_contest`.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_problems::scripts::VALUES;

gridjudge_fuzz::target! {
    text: |bytes| format!("{:?}", VALUES.fuzzed_input(bytes)),
    test: |bytes| VALUES.fuzz(bytes),
}
