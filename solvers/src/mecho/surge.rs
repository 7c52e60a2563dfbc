//! A minute of the bees' spread as one vector pass over the whole forest.
//!
//! While their frontier is wide, as it is among many hives, that beats a queue.

use super::cell::{DISTINCT_STAMPS, OPEN, STAMP, stamp};

/// A frontier is wide if it holds more than one cell in this many.
const WIDE: usize = 48;

/// Whether to take the minute after this one by a surge. A surge finds the frontier by its stamp,
/// so it is ruled out once stamps repeat.
pub(super) fn pays(width: usize, area: usize, minute: u32) -> bool {
    minute + 1 < DISTINCT_STAMPS && width > 1 + area / WIDE
}

/// Takes the open cells next to those taken the minute before, and counts them.
pub(super) fn advance(cells: &mut [u8], stride: usize, minute: u32) -> usize {
    let (before, now) = (stamp(minute - 1), stamp(minute));
    let swarming = |cell: u8| u8::from(cell & STAMP == before);
    let mut taken_in_row = vec![0; stride];
    let mut count = 0;
    for start in (stride..cells.len() - stride).step_by(stride) {
        let row = |start: usize| &cells[start..][..stride];
        let (above, below) = (row(start - stride), row(start + stride));
        let (left, here, right) = (row(start - 1), row(start), row(start + 1));
        for (i, taken) in taken_in_row.iter_mut().enumerate() {
            let sideways = swarming(left[i]) | swarming(right[i]);
            *taken = here[i] & OPEN & (sideways | swarming(above[i]) | swarming(below[i]));
        }
        let mut count_in_row = 0_u16;
        for (cell, &taken) in cells[start..][..stride].iter_mut().zip(&taken_in_row) {
            *cell ^= taken.wrapping_neg() & (now + OPEN);
            count_in_row += u16::from(taken);
        }
        count += usize::from(count_in_row);
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mecho::Forest;

    #[test]
    fn a_surge_needs_a_wide_frontier_and_a_fresh_stamp() {
        assert!(pays(102, 4800, 0) && pays(102, 4800, 29));
        assert!(!pays(101, 4800, 0) && !pays(102, 4800, 30));
    }

    #[test]
    fn a_surge_counts_the_cells_that_it_takes() {
        let mut forest = Forest::parse("4 1\nHGGH\nGTGG\nGGMG\nGGGD\n").unwrap();
        let counts =
            [1, 2, 3, 4, 5].map(|minute| advance(&mut forest.cells, forest.stride, minute));
        assert_eq!(counts, [4, 3, 3, 2, 0]);
    }
}
