//! Giving a generator as many seeded bytes as it asks for.

use arbitrary::Unstructured;
use rand::{Rng, SeedableRng};

/// Makes a legal input from any bytes. Zeros should make the simplest.
pub(crate) type Generator<'a, Input> = &'a dyn Fn(&mut Unstructured<'_>) -> Input;

const MOST_SEEDED_BYTES: usize = 1 << 30;

/// Portable, so a seed gives the same bytes on every machine.
pub(crate) fn random_bytes(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed).fill_bytes(&mut bytes);
    bytes
}

/// The bytes that `make` gives, and the input that the generator makes of them. It first gets `length`
/// bytes. Past their end it would read zeros, so one that runs dry is run again with more.
pub(crate) fn seeded<Input: PartialEq>(
    generate: Generator<'_, Input>,
    make: impl Fn(usize) -> Vec<u8>,
    mut length: usize,
) -> (Vec<u8>, Input) {
    loop {
        let bytes = make(length);
        let mut source = Unstructured::new(&bytes);
        let input = generate(&mut source);
        if !source.is_empty() || !reads_past_the_end(generate, &bytes) {
            return (bytes, input);
        }
        assert!(length < MOST_SEEDED_BYTES, "the generator ran dry after 1 GiB of bytes");
        length = (4 * length).clamp(64, MOST_SEEDED_BYTES);
    }
}

/// A generator may also use up its bytes on purpose. That one looks at how many there are, so it
/// notices more zeros at their end.
fn reads_past_the_end<Input: PartialEq>(generate: Generator<'_, Input>, bytes: &[u8]) -> bool {
    let padded = |zeros| {
        let padded = [bytes, &vec![0; zeros]].concat();
        let mut source = Unstructured::new(&padded);
        (generate(&mut source), source.len() < zeros)
    };
    let (input, read_zeros) = padded(32);
    let (longer, _) = padded(288);
    read_zeros && input == longer
}
