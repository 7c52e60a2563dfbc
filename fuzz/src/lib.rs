//! What the fuzz targets share: what they assert, and showing or keeping an input that fails.

pub mod commands;

#[cfg(all(fuzzing, target_os = "linux"))]
mod comparisons;
mod execution;
#[cfg(unix)]
mod flags;
mod found;
#[cfg(no_sanitizer)]
mod no_sanitizer;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

pub use execution::{Execution, Generated, Raw, Typed, replay};
#[cfg(unix)]
pub use flags::add_flags;

/// Puts so many bytes of a hash before the fuzzer's own, so that each mutation makes a generator's first
/// choices anew. That suits choices on which no branch depends, such as a size or a place. Coverage
/// gives the fuzzer no reason to vary those, so it would leave them at their simplest.
pub fn after_hash(count: usize, bytes: &[u8]) -> Vec<u8> {
    let hash = |round: u64| BuildHasherDefault::<DefaultHasher>::new().hash_one((round, bytes));
    let hashes = (0..).flat_map(|round| hash(round).to_le_bytes());
    hashes.take(count).chain(bytes.iter().copied()).collect()
}

/// A libFuzzer target under `cargo fuzz`, given the [`Execution`] that its bytes stand for.
///
/// In any other build it has only its [`commands`], so that workspace-wide commands neither start fuzzing
/// nor let the targets rot.
#[macro_export]
macro_rules! target {
    ($execution:expr) => {
        const TARGET: $crate::commands::Target =
            $crate::commands::Target { name: env!("CARGO_BIN_NAME"), execution: $execution };

        #[cfg(fuzzing)]
        mod libfuzzer {
            use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};

            use super::TARGET;

            struct Input<'a>(&'a [u8]);

            impl<'a> Arbitrary<'a> for Input<'a> {
                fn arbitrary(source: &mut Unstructured<'a>) -> Result<Self> {
                    source.bytes(source.len()).map(Self)
                }
            }

            /// cargo-fuzz prints this for `fmt`, and at the end of a run that fails.
            impl std::fmt::Debug for Input<'_> {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    f.write_str(TARGET.describe_last_argument().trim_end())
                }
            }

            libfuzzer_sys::fuzz_target!(
                init: {
                    TARGET.serve_command();
                    #[cfg(unix)]
                    $crate::add_flags(TARGET.name);
                },
                |input: Input<'_>| (TARGET.execution)(input.0).test()
            );
        }

        #[cfg(not(fuzzing))]
        fn main() -> Result<(), String> {
            TARGET.serve_command();
            Err(format!("run this with: fuzz/run {} SECONDS", TARGET.name))
        }
    };
}
