//! The bits of a cell's one byte.
//!
//! ```text
//!  7 6 5 4 3      2         1        0
//!    stamp     WATCHED   WALKABLE   OPEN
//! ```

/// The search in progress may still enter this cell.
pub(super) const OPEN: u8 = 1;
// A search counts an open cell by adding this bit.
const _: () = assert!(OPEN == 1);
/// Grass, with or without the bear on it.
pub(super) const WALKABLE: u8 = 2;
/// The bear's cell, or grass next to his home: the cells whose whole minute is kept.
pub(super) const WATCHED: u8 = 4;
/// One minute in the stamp, which holds the low bits of the minute at which the bees arrive.
pub(super) const TICK: u8 = 8;

/// A tree, the border, or the home, which searches reach only as far as its doors.
pub(super) const BLOCKED: u8 = 0;
pub(super) const GRASS: u8 = WALKABLE + OPEN;
pub(super) const HIVE: u8 = stamp(0);

pub(super) const fn stamp(minute: u32) -> u8 {
    ((minute + 1) as u8).wrapping_mul(TICK)
}

/// Opens all grass for a new search.
pub(super) fn reopen(cells: &mut [u8]) {
    for cell in cells {
        *cell |= (*cell & WALKABLE) / WALKABLE * OPEN;
    }
}
