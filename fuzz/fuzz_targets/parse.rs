//! Raw bytes, offered to every parser.

#![cfg_attr(fuzzing, no_main)]

use std::alloc::System;

/// libFuzzer's own limit on allocations works only under a sanitizer. This one always does.
#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, 8 << 20);

gridjudge_fuzz::target! {
    text: |bytes| gridjudge_problems::decode(bytes).into_owned(),
    test: gridjudge_problems::fuzzing::text,
}
