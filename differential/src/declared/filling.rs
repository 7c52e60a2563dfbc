//! The bytes from which a generator of small cases makes a large one.
//!
//! Random bytes seldom give the greatest length, and never a list that is all alike. These bytes do,
//! in a generator that uses [`draw`](crate::draw). Any other just gets unusual bytes.

use crate::generator::random_bytes;

/// So many seeds in a row give every way to fill.
pub(super) const FILLS: u64 = 8;
/// `draw::number` reads a byte for its kind, and four more. These kinds give its greatest and any.
const NUMBER_BYTES: usize = 5;
const GREATEST: u8 = 6;
const ANY: u8 = 13;
/// With this kind, `draw::index` gives its last.
const LAST: u8 = 1;

/// The first draws, which are usually the sizes, are as great as they can be.
pub(super) fn of_seed(seed: u64, length: usize) -> Vec<u8> {
    let start: &[u8] = match seed / FILLS % 8 {
        0..=3 => &[GREATEST; NUMBER_BYTES],
        4 | 5 => &[GREATEST; 2 * NUMBER_BYTES],
        6 => &[GREATEST; 4 * NUMBER_BYTES],
        _ => &[LAST; 6],
    };
    continued(start, seed, length)
}

/// `start`, and then numbers that are random, all greatest, all least, equal, few, rising or falling.
pub(super) fn continued(start: &[u8], seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = random_bytes(seed, length.max(start.len()));
    let few = random_bytes(!seed, 12);
    let spelled = |raw: [u8; 4]| [ANY, raw[0], raw[1], raw[2], raw[3]];
    let one_of_few =
        |which: u8| spelled(std::array::from_fn(|at| few[4 * usize::from(which % 3) + at]));
    let (first, rest) = bytes.split_at_mut(start.len());
    first.copy_from_slice(start);
    for (number, index) in rest.as_chunks_mut::<NUMBER_BYTES>().0.iter_mut().zip(0_u32..) {
        *number = match seed % FILLS {
            0 | 1 => break,
            2 => [GREATEST; NUMBER_BYTES],
            3 => [0; NUMBER_BYTES],
            4 => one_of_few(0),
            5 => one_of_few(number[0]),
            6 => spelled(index.to_le_bytes()),
            _ => spelled((u32::MAX - 1 - index).to_le_bytes()),
        };
    }
    bytes
}
