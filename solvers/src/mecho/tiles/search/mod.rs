//! The level-by-level BFS on tiles that every search shares.
//!
//! The queue of pending tiles is also the log: a step fills in what it found at each of them.
//! A cell stays touched while the bees hold it, so it is found as soon as it is freed.

mod grid;

use std::hint::select_unpredictable;

pub(super) use grid::Cells;
use grid::{Grid, SLOTS, Tile};

/// A search that keeps no log forgets what it has found after so many entries.
const KEPT: usize = 512;

/// Invariant: no pending tile and no free cell lies within `stride` of either end of the tiles. So
/// the neighbours of a pending tile are in bounds, and one that is woken keeps the invariant.
pub(super) struct Search {
    tiles: Vec<Tile>,
    stride: usize,
    /// What has been found, and then from `head` on the pending tiles, whose bits mean nothing yet.
    queue: Vec<Cells>,
    head: usize,
    /// Which of `touched` the next step reads.
    turn: bool,
}

impl Search {
    pub(super) fn new(free: impl Iterator<Item = u64>, stride: usize) -> Self {
        let tiles: Vec<_> = free.map(|free| Tile { free, asleep: free, touched: [0; 2] }).collect();
        let mut border = tiles[..stride].iter().chain(&tiles[tiles.len() - stride..]);
        assert!(stride > 0 && border.all(|tile| tile.free == 0));
        assert!(u32::try_from(tiles.len()).is_ok());
        Self { tiles, stride, queue: Vec::new(), head: 0, turn: false }
    }

    /// The free cells of each tile.
    pub(super) fn free_cells(&self) -> impl Iterator<Item = u64> {
        self.tiles.iter().map(|tile| tile.free)
    }

    pub(super) fn free_in(&self, tile: u32) -> u64 {
        self.tiles[tile as usize].free
    }

    /// Forgets that anything in these tiles was touched.
    pub(super) fn untouch(&mut self, all: &[Cells]) {
        all.iter().for_each(|cells| self.tiles[cells.tile as usize].touched = [0; 2]);
    }

    /// Whether a step would find nothing, for certain.
    #[inline(always)]
    pub(super) fn is_idle(&self) -> bool {
        self.head == self.queue.len()
    }

    #[inline(always)]
    pub(super) fn is_free(&self, cells: Cells) -> bool {
        self.tiles[cells.tile as usize].free & cells.bits != 0
    }

    #[inline(always)]
    pub(super) fn is_touched(&self, cells: Cells) -> bool {
        let [one, other] = self.tiles[cells.tile as usize].touched;
        (one | other) & cells.bits != 0
    }

    /// Makes the next step find these cells, if they are free by then.
    pub(super) fn touch(&mut self, cells: Cells) {
        let tile = &mut self.tiles[cells.tile as usize];
        tile.touched = tile.touched.map(|touched| touched | cells.bits);
        if tile.asleep & cells.bits != 0 {
            tile.asleep = 0;
            self.queue.push(cells);
        }
    }

    #[inline(always)]
    pub(super) fn block(&mut self, all: &[Cells]) {
        for cells in all {
            let tile = &mut self.tiles[cells.tile as usize];
            (tile.free, tile.asleep) = (tile.free & !cells.bits, tile.asleep & !cells.bits);
        }
    }

    #[inline(always)]
    pub(super) fn free(&mut self, all: &[Cells]) {
        let (stride, end) = (self.stride, self.tiles.len() - self.stride);
        let interior = &mut self.tiles[stride..end];
        self.queue.reserve(all.len());
        let (queue, mut count) = (self.queue.as_mut_ptr(), self.queue.len());
        for cells in all.iter().rev() {
            let tile = &mut interior[(cells.tile as usize).wrapping_sub(stride)];
            let (touched, free) = (tile.touched[0] | tile.touched[1], tile.free | cells.bits);
            let (was_asleep, finds) = (tile.asleep == tile.free, touched & free != 0);
            *tile =
                Tile { free, asleep: select_unpredictable(finds, 0, free), touched: [touched; 2] };
            debug_assert!(count < self.queue.capacity());
            // SAFETY: a slot is reserved for each of `all`.
            unsafe { queue.add(count).write(*cells) };
            count += usize::from(was_asleep & finds);
        }
        // SAFETY: `count` only ever stepped over a slot that had been written.
        unsafe { self.queue.set_len(count) };
    }

    /// What the steps have found, in order.
    #[inline(always)]
    pub(super) fn log(&self) -> &[Cells] {
        &self.queue[..self.head]
    }

    pub(super) fn reserve_log(&mut self, entries: usize) {
        self.queue.reserve(entries);
    }

    pub(super) fn clear_log(&mut self) {
        self.queue.drain(..std::mem::take(&mut self.head));
    }

    /// The log. The search must be idle, or never be used again.
    pub(super) fn take_log(&mut self) -> Vec<Cells> {
        self.queue.truncate(std::mem::take(&mut self.head));
        std::mem::take(&mut self.queue)
    }

    /// The free cells of each tile, in the search's own memory.
    pub(super) fn into_free_cells(self) -> Vec<u64> {
        let mut free: Vec<u64> = self.tiles.into_iter().map(|tile| tile.free).collect();
        free.shrink_to_fit();
        free
    }

    /// Moves the front on by so many cells, or as far as it goes. It keeps no log.
    #[inline(always)]
    pub(super) fn advance(&mut self, mut steps: u32) {
        while steps > 0 && !self.is_idle() {
            if self.head > KEPT {
                self.clear_log();
            }
            steps = self.run(steps);
        }
    }

    /// Moves the front on by one cell, and logs what it finds.
    #[inline(always)]
    pub(super) fn step(&mut self) {
        self.run(1);
    }

    /// Takes one step or more, until the queue is short of room. Returns the steps that are left.
    #[inline(never)]
    fn run(&mut self, mut steps: u32) -> u32 {
        self.queue.reserve(SLOTS * (self.queue.len() - self.head));
        let (queue, mut turn) = (self.queue.as_mut_ptr(), self.turn);
        let grid = Grid::new(&mut self.tiles, self.stride);
        // SAFETY: the invariant is what `expand` needs of the tiles. The first step has the room
        // just reserved, each later one checks for it, and `expand` writes all slots up to `tail`.
        unsafe {
            let (mut head, mut tail) = (queue.add(self.head), queue.add(self.queue.len()));
            let limit = queue.add(self.queue.capacity());
            while head != tail {
                debug_assert!(
                    SLOTS * tail.offset_from_unsigned(head) <= limit.offset_from_unsigned(tail)
                );
                let end = tail;
                tail = if turn {
                    grid.expand::<1, 0>(head, end)
                } else {
                    grid.expand::<0, 1>(head, end)
                };
                (head, turn, steps) = (end, !turn, steps - 1);
                if steps == 0 || SLOTS * (tail.addr() - head.addr()) > limit.addr() - tail.addr() {
                    break;
                }
            }
            (self.head, self.turn) = (head.offset_from_unsigned(queue), turn);
            self.queue.set_len(tail.offset_from_unsigned(queue));
        }
        steps
    }
}
