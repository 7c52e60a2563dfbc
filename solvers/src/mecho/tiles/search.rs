//! The level-by-level BFS on tiles that every search shares.
//!
//! ```text
//! step:
//!     for each pending tile:
//!         found = the cells there that are both free and touched
//!         they are no longer free
//!     for each found:
//!         touch its neighbours, in its own tile and the four around it
//!         a tile in which a free cell is touched is pending
//! ```
//!
//! A cell stays touched while the bees hold it, so it is found as soon as it is freed. A tile may
//! be pending twice, and then has nothing the second time. No branch depends on the map.

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// Some of the cells of one tile. It is packed because the log is most of a run's memory.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub(super) struct Cells {
    pub(super) bits: u64,
    pub(super) tile: u32,
}

#[derive(Clone, Copy, Debug)]
struct Tile {
    free: u64,
    touched: u64,
}

/// Invariant: every pending tile is in bounds, and no tile within `stride` of either end has a free
/// cell. So the neighbours of a tile in which cells are found are in bounds too.
#[derive(Clone, Debug)]
pub(super) struct Search {
    tiles: Vec<Tile>,
    stride: usize,
    pending: Vec<u32>,
}

impl Search {
    pub(super) fn new(free: &[u64], stride: usize) -> Self {
        let mut border = free[..stride].iter().chain(&free[free.len() - stride..]);
        assert!(stride > 0 && border.all(|&bits| bits == 0) && u32::try_from(free.len()).is_ok());
        let tiles = free.iter().map(|&free| Tile { free, touched: 0 }).collect();
        Self { tiles, stride, pending: Vec::new() }
    }

    /// Forgets what has been touched, and keeps what is free.
    pub(super) fn restart(&mut self) {
        self.pending.clear();
        self.tiles.iter_mut().for_each(|tile| tile.touched = 0);
    }

    /// Whether a step would find nothing, for certain.
    #[inline(always)]
    pub(super) fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }

    #[inline(always)]
    pub(super) fn is_free(&self, cells: Cells) -> bool {
        self.tiles[cells.tile as usize].free & cells.bits != 0
    }

    #[inline(always)]
    pub(super) fn is_touched(&self, cells: Cells) -> bool {
        self.tiles[cells.tile as usize].touched & cells.bits != 0
    }

    /// Makes the next step find these cells, if they are free by then.
    pub(super) fn touch(&mut self, cells: Cells) {
        self.tiles[cells.tile as usize].touched |= cells.bits;
        self.pending.push(cells.tile);
    }

    #[inline(always)]
    pub(super) fn block(&mut self, all: &[Cells]) {
        all.iter().for_each(|cells| self.tiles[cells.tile as usize].free &= !cells.bits);
    }

    #[inline(always)]
    pub(super) fn free(&mut self, all: &[Cells]) {
        let (stride, end) = (self.stride, self.tiles.len() - self.stride);
        let interior = &mut self.tiles[stride..end];
        self.pending.reserve(all.len());
        let (pending, mut count) = (self.pending.as_mut_ptr(), self.pending.len());
        for cells in all {
            let tile = &mut interior[(cells.tile as usize).wrapping_sub(stride)];
            tile.free |= cells.bits;
            debug_assert!(count < self.pending.capacity());
            // SAFETY: a slot is reserved for each of `all`.
            unsafe { pending.add(count).write(cells.tile) };
            count += usize::from(tile.touched & cells.bits != 0);
        }
        // SAFETY: `count` only ever stepped over a slot that had been written.
        unsafe { self.pending.set_len(count) };
    }

    /// Moves the front on by one cell, and appends the cells that it finds to `log`.
    #[inline(always)]
    pub(super) fn step(&mut self, log: &mut Vec<Cells>) {
        let start = log.len();
        self.collect(log);
        // SAFETY: `collect` took these cells from tiles in which they were free.
        unsafe { self.touch_around(&log[start..]) };
    }

    #[inline(always)]
    fn collect(&mut self, log: &mut Vec<Cells>) {
        log.reserve(self.pending.len());
        let (slots, mut count) = (log.as_mut_ptr(), log.len());
        for &index in &self.pending {
            debug_assert!((index as usize) < self.tiles.len() && count < log.capacity());
            // SAFETY: by the invariant, a pending tile is in bounds.
            let tile = unsafe { self.tiles.get_unchecked_mut(index as usize) };
            let bits = tile.free & tile.touched;
            tile.free ^= bits;
            // SAFETY: a slot is reserved for each pending tile.
            unsafe { slots.add(count).write(Cells { bits, tile: index }) };
            count += usize::from(bits != 0);
        }
        // SAFETY: `count` only ever stepped over a slot that had been written.
        unsafe { log.set_len(count) };
    }

    /// Replaces the pending tiles by those that `found` touches.
    ///
    /// # Safety
    ///
    /// No tile in `found` lies within `stride` of either end.
    #[inline(always)]
    unsafe fn touch_around(&mut self, found: &[Cells]) {
        self.pending.clear();
        self.pending.reserve(5 * found.len());
        let (tiles, pending, stride) =
            (self.tiles.as_mut_ptr(), self.pending.as_mut_ptr(), self.stride);
        let mut count = 0;
        for &Cells { bits, tile } in found {
            let here = tile as usize;
            debug_assert!((stride..self.tiles.len() - stride).contains(&here));
            let (first, last) = (bits & FIRST_COLUMN, bits & LAST_COLUMN);
            let inside = (bits ^ first) >> 1 | (bits ^ last) << 1 | bits >> 8 | bits << 8;
            let around = [
                (here, inside),
                (here - 1, first << 7),
                (here + 1, last >> 7),
                (here - stride, bits << 56),
                (here + stride, bits >> 56),
            ];
            for (index, bits) in around {
                debug_assert!(count < self.pending.capacity());
                // SAFETY: the caller keeps these tiles in bounds, and five slots are reserved.
                let tile = unsafe {
                    pending.add(count).write(index as u32);
                    &mut *tiles.add(index)
                };
                tile.touched |= bits;
                count += usize::from(tile.free & bits != 0);
            }
        }
        // SAFETY: `count` only ever stepped over a slot that had been written.
        unsafe { self.pending.set_len(count) };
    }
}
