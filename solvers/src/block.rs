//! Sixty-four bytes of text, classified sixteen an instruction into one bit each.

use wide::u8x16;

pub(crate) const BLOCK: usize = 64;

/// Bit `i` is set where `low <= block[i] <= high`.
#[inline(always)]
pub(crate) fn between(block: &[u8; BLOCK], low: u8, high: u8) -> u64 {
    let mut mask = 0;
    for (index, lanes) in block.as_chunks::<16>().0.iter().enumerate() {
        // Bytes below `low` wrap around to large values.
        let offset = u8x16::from_array(*lanes) - u8x16::splat(low);
        let inside = offset.min(u8x16::splat(high - low)).simd_eq(offset);
        mask += u64::from(inside.to_bitmask()) << (16 * index);
    }
    mask
}

/// Bit `i` is set where `block[i] == byte`.
#[inline(always)]
pub(crate) fn equal(block: &[u8; BLOCK], byte: u8) -> u64 {
    between(block, byte, byte)
}
