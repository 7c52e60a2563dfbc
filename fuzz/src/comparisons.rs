//! Turns off the tracing of comparisons, which a plain `cargo fuzz run` turns on.
//!
//! It slows a run severalfold, and the solvers hide no magic numbers for it to find. These functions take the
//! place of libFuzzer's, and optimising at link time then removes the calls.

macro_rules! ignore {
    ($($hook:ident($operand:ty)),* $(,)?) => {$(
        // SAFETY: it has the signature that the compiler calls it with.
        #[unsafe(no_mangle)]
        extern "C" fn $hook(_: $operand, _: $operand) {}
    )*};
}

ignore!(
    __sanitizer_cov_trace_cmp1(u8),
    __sanitizer_cov_trace_cmp2(u16),
    __sanitizer_cov_trace_cmp4(u32),
    __sanitizer_cov_trace_cmp8(u64),
    __sanitizer_cov_trace_const_cmp1(u8),
    __sanitizer_cov_trace_const_cmp2(u16),
    __sanitizer_cov_trace_const_cmp4(u32),
    __sanitizer_cov_trace_const_cmp8(u64),
    __sanitizer_cov_trace_switch(u64),
);
