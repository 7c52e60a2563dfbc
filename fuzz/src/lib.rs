//! What every fuzz target starts with.

/// A libFuzzer target under `cargo fuzz`. In any other build the body is only type-checked, so
/// that workspace-wide commands neither start fuzzing nor let the targets rot.
#[macro_export]
macro_rules! target {
    (|$bytes:ident| $body:expr) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|$bytes: &[u8]| { $body });

        #[cfg(not(fuzzing))]
        fn main() -> Result<(), &'static str> {
            let _ = |$bytes: &[u8]| $body;
            Err(concat!("run this with: cargo fuzz run -s none ", env!("CARGO_BIN_NAME")))
        }
    };
}
