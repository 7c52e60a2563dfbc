//! The inner loop of a search on tiles, without bounds checks.
//!
//! ```text
//! for each pending tile:
//!     found = its cells that are free, and were touched before this step
//!     they are no longer free
//!     touch their neighbours, in this tile and the four around it
//!     the tile stays pending if it has a free cell that is touched, and otherwise sleeps
//!     if a free cell of a sleeping tile was touched, wake that tile
//! ```
//!
//! A front takes many steps to cross a tile, so waking is rare, and it is the only branch that
//! depends on the map.

use std::hint::{black_box, cold_path, select_unpredictable};

/// Some of the cells of one tile. It is packed because the log is most of a run's memory.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub(in crate::mecho::tiles) struct Cells {
    pub(in crate::mecho::tiles) bits: u64,
    pub(in crate::mecho::tiles) tile: u32,
}

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A pending tile may queue itself and its four neighbours.
pub(super) const SLOTS: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) free: u64,
    /// The same as `free`, or 0 while the tile is pending.
    pub(super) asleep: u64,
    /// A step reads one of these and adds to the other, so no cell is found a step early.
    pub(super) touched: [u64; 2],
}

const TILE_BYTES: isize = size_of::<Tile>() as isize;

pub(super) struct Grid {
    tiles: *mut [Tile],
    /// The bytes from a tile to the one above it, and to the one below.
    up: isize,
    down: isize,
    first_column: u64,
}

impl Grid {
    #[inline(always)]
    pub(super) fn new(tiles: &mut [Tile], stride: usize) -> Self {
        let row = stride as isize * TILE_BYTES;
        // Left to itself, the compiler works out the rows again at each tile. It also makes four
        // constants of the column, and runs out of registers.
        Self {
            tiles,
            up: black_box(-row),
            down: black_box(row),
            first_column: black_box(FIRST_COLUMN),
        }
    }

    /// Fills in the bits of the entries from `head` to `end`, and queues the next step's tiles after
    /// them. Returns the new end.
    ///
    /// # Safety
    ///
    /// There is at least one entry, and room after `end` for [`SLOTS`] times as many. The tiles are
    /// still alive, and no entry and no free cell lies within `stride` of either end of them.
    #[inline(always)]
    pub(super) unsafe fn expand<const READ: usize, const WRITE: usize>(
        &self,
        mut head: *mut Cells,
        end: *mut Cells,
    ) -> *mut Cells {
        let &Self { tiles, up, down, first_column } = self;
        let stride = down / TILE_BYTES;
        let mut tail = end;
        // SAFETY: the caller keeps each tile and its neighbours in bounds, and has reserved the slots.
        unsafe {
            loop {
                let index = (*head).tile;
                debug_assert!((stride..tiles.len() as isize - stride).contains(&(index as isize)));
                let here = tiles.cast::<Tile>().add(index as usize);
                let bits = (*here).free & (*here).touched[READ];
                let free = (*here).free - bits;
                (*head).bits = bits;

                let (first, last) = (bits & first_column, bits >> 7 & first_column);
                let sideways = (bits - first) >> 1 | bits << 1 & !first_column;
                let touched = (*here).touched[WRITE] | sideways | bits >> 8 | bits << 8;
                let stays = touched & free != 0;
                (*here).touched[WRITE] = touched;
                ((*here).free, (*here).asleep) = (free, select_unpredictable(stays, 0, free));
                tail.write(Cells { bits, tile: index });
                tail = tail.add(usize::from(stays));

                for (bytes, bits) in [
                    (-TILE_BYTES, first << 7),
                    (TILE_BYTES, last),
                    (up, bits << 56),
                    (down, bits >> 56),
                ] {
                    let tile = &mut *here.byte_offset(bytes);
                    tile.touched[WRITE] |= bits;
                    if tile.asleep & bits != 0 {
                        cold_path();
                        tile.asleep = 0;
                        let step = (bytes / TILE_BYTES) as i32;
                        tail.write(Cells { bits, tile: index.wrapping_add_signed(step) });
                        tail = tail.add(1);
                    }
                }
                head = head.add(1);
                if head == end {
                    return tail;
                }
            }
        }
    }
}
