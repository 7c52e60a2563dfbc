//! What libFuzzer asks of a sanitizer. Without these it warns three times at each start, in the middle of a report.

// SAFETY: each has the signature that libFuzzer calls it with, and no sanitizer is linked.
#[unsafe(no_mangle)]
extern "C" fn __sanitizer_acquire_crash_state() -> i32 {
    1
}

#[unsafe(no_mangle)]
extern "C" fn __sanitizer_print_stack_trace() {}

#[unsafe(no_mangle)]
extern "C" fn __sanitizer_set_death_callback(_: Option<extern "C" fn()>) {}
