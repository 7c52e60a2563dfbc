//! Choices made from a fuzzer's bytes.
//!
//! Each takes a fixed number of bytes for its range, so one mutation changes one choice. Zero bytes, which is
//! also what exhausted input reads as, make the simplest choice.

use arbitrary::Unstructured;

use crate::recording::{Choice, Spelling, address, note};

/// The next `N` bytes.
pub fn bytes<const N: usize>(source: &mut Unstructured<'_>) -> [u8; N] {
    let mut bytes = [0; N];
    source.fill_buffer(&mut bytes).expect("a buffer is padded with zeros");
    bytes
}

/// One of these choices. Repeat a choice to make it likelier.
pub fn one_of<T: Copy>(source: &mut Unstructured<'_>, choices: &[T]) -> T {
    if choices.len() > 256 {
        return choices[index(source, choices.len())];
    }
    let start = address(source);
    let [byte] = bytes(source);
    let place = usize::from(byte) % choices.len();
    note(start, Choice::byte(place as u8));
    choices[place]
}

/// Any number from `min` to `max`, with weight on the values where programs go wrong.
pub fn number(source: &mut Unstructured<'_>, min: u32, max: u32) -> u32 {
    let start = address(source);
    let [kind, raw @ ..] = bytes::<5>(source);
    let number = weighted(kind, u32::from_le_bytes(raw), min, max);
    note(start, Choice::new((number - min).into(), Spelling::Number));
    number
}

/// As [`number`], from bytes already read.
pub fn weighted(kind: u8, raw: u32, min: u32, max: u32) -> u32 {
    let within = |count: u32| raw % count.min((max - min).saturating_add(1));
    let near_power_of = |base: u32| base.pow(raw / 3 % (max.max(1).ilog(base) + 1)) + raw % 3 - 1;
    let value = match kind % 16 {
        0..=2 => min + within(3),
        3..=5 => min + within(12),
        6 => max,
        7 => max - within(4),
        8 | 9 => near_power_of(2),
        10 => near_power_of(10),
        // Every length of number is as likely as any other.
        11 | 12 => min + within(2 << (u32::from(kind / 16) * (max.max(1).ilog2() + 1) / 16)),
        _ => min + within(u32::MAX),
    };
    value.clamp(min, max)
}

/// An index below `length`: often an end, since edges are where programs go wrong.
pub fn index(source: &mut Unstructured<'_>, length: usize) -> usize {
    let start = address(source);
    let (kind, raw, bits) = kind_and_raw(source, length);
    let index = match kind % 8 {
        0 => 0,
        1 => length - 1,
        _ => (raw % length as u64) as usize,
    };
    note(
        start,
        Choice::new(index as u64, if bits == 16 { Spelling::Index } else { Spelling::WideIndex }),
    );
    index
}

/// Whether a byte falls in the top `share` of 256. Zero does so only for the whole 256.
pub fn among(slot: u8, share: u16) -> bool {
    u16::from(slot) + share > 255
}

/// An index below `length`: an end, the middle, or a fraction of the way along. The same bytes give
/// the same place at any length up to 65,536, so a large case keeps its structure as its size shrinks.
pub fn place(source: &mut Unstructured<'_>, length: usize) -> usize {
    let (kind, raw, bits) = kind_and_raw(source, length);
    match kind % 8 {
        0 => 0,
        1 => length - 1,
        2 => length / 2,
        _ => ((u128::from(raw) * length as u128) >> bits) as usize,
    }
}

/// A byte, and a number with enough bits to reach every index below `length`. The last is how many it has.
fn kind_and_raw(source: &mut Unstructured<'_>, length: usize) -> (u8, u64, u32) {
    let [kind] = bytes(source);
    if length <= 1 << 16 {
        (kind, u16::from_le_bytes(bytes(source)).into(), 16)
    } else {
        (kind, u64::from_le_bytes(bytes(source)), 64)
    }
}
