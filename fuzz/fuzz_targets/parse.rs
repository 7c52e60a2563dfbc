//! Raw bytes, offered to every parser.

#![cfg_attr(fuzzing, no_main)]

use std::alloc::System;

use gridjudge_fuzz::{Raw, target};

/// libFuzzer's own limit on allocations works only under a sanitizer. This one always does.
#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, 8 << 20);

target!(Raw::boxed);
