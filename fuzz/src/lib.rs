//! What every fuzz target starts with.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Puts so many bytes of a hash before the fuzzer's own, so that each mutation makes a generator's first
/// choices anew. That suits choices on which no branch depends, such as a size or a place. Coverage
/// gives the fuzzer no reason to vary those, so it would leave them at their simplest.
pub fn after_hash(count: usize, bytes: &[u8]) -> Vec<u8> {
    let hash = |round: u64| BuildHasherDefault::<DefaultHasher>::new().hash_one((round, bytes));
    let hashes = (0..).flat_map(|round| hash(round).to_le_bytes());
    hashes.take(count).chain(bytes.iter().copied()).collect()
}

/// A libFuzzer target under `cargo fuzz`: how its bytes become text, and what is asserted of them.
/// The text is what `cargo fuzz fmt` prints.
///
/// In any other build both are only type-checked, so that workspace-wide commands neither start
/// fuzzing nor let the targets rot.
#[macro_export]
macro_rules! target {
    (text: $text:expr, test: $test:expr $(,)?) => {
        const TEXT: fn(&[u8]) -> String = $text;
        const TEST: fn(&[u8]) = $test;

        #[cfg(fuzzing)]
        mod libfuzzer {
            use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};

            struct Input<'a>(&'a [u8]);

            impl<'a> Arbitrary<'a> for Input<'a> {
                fn arbitrary(source: &mut Unstructured<'a>) -> Result<Self> {
                    source.bytes(source.len()).map(Self)
                }
            }

            impl std::fmt::Debug for Input<'_> {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    f.write_str(super::TEXT(self.0).trim_end_matches('\n'))
                }
            }

            libfuzzer_sys::fuzz_target!(|input: Input<'_>| super::TEST(input.0));
        }

        #[cfg(not(fuzzing))]
        fn main() -> Result<(), &'static str> {
            let _ = (TEXT, TEST);
            Err(concat!("run this with: cargo fuzz run -s none ", env!("CARGO_BIN_NAME")))
        }
    };
}
