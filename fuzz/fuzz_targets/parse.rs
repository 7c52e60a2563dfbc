//! Raw bytes, offered to every parser.

#![cfg_attr(fuzzing, no_main)]

use std::alloc::System;

use encoding_rs::UTF_8;
use gridjudge_differential::fuzzing;
use gridjudge_problems::PROBLEMS;

/// libFuzzer's own limit on allocations works only under a sanitizer. This one always does.
#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, 8 << 20);

gridjudge_fuzz::target! {
    text: |bytes| UTF_8.decode(bytes).0.into_owned(),
    test: |bytes| {
        let input = UTF_8.decode(bytes).0;
        for problem in PROBLEMS {
            fuzzing::text(problem, &input);
        }
    },
}
