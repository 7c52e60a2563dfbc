//! What every fuzz target starts with.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Puts five bytes of a hash before the fuzzer's own, for a generator whose first choices are a problem
/// and a size. No branch depends on a size, so coverage gives the fuzzer no reason to keep a large one,
/// and it would stay with the problem that has the most branches. Now each mutation chooses both anew.
pub fn after_hash(bytes: &[u8]) -> Vec<u8> {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes);
    [&hash.to_le_bytes()[..5], bytes].concat()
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
