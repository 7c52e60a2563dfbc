//! Raw bytes, offered to every parser.

#![cfg_attr(fuzzing, no_main)]

use std::alloc::System;

use gridjudge_differential::{decode, fuzzing};
use gridjudge_problems::PROBLEMS;

/// libFuzzer's own limit on allocations works only under a sanitizer. This one always does.
#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, 8 << 20);

gridjudge_fuzz::target! {
    text: |bytes| decode(bytes).into_owned(),
    test: |bytes| {
        let input = decode(bytes);
        for problem in PROBLEMS {
            fuzzing::text(problem, &input);
        }
    },
}
