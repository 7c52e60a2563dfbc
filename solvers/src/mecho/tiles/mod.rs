//! The searches on tiles of 8×8 bits, for open ground.
//!
//! A front crosses an open tile about four cells at a time, for the price of one. The bees log the
//! cells that they take in each minute. The sweep plays that log backwards, and a probe forwards.

mod cost;
mod layout;
mod log;
mod probe;
mod search;
mod spread;
mod sweep;

use layout::Layout;
use log::Log;
use search::Cells;

#[derive(Clone, Debug)]
pub(super) struct TileBees {
    layout: Layout,
    log: Log,
    /// For each tile, the grass that is not in the log.
    untaken: Vec<u64>,
    speed: u32,
    bear: Cells,
    home: Cells,
    doors: Vec<Cells>,
    /// The minute of the bear's cell, or `None` if the log has neither that nor all the doors.
    bear_taken: Option<u32>,
}

impl TileBees {
    pub(super) fn hopeless_wait(&self) -> Option<u32> {
        self.bear_taken
    }

    pub(super) fn last_minute(&self) -> u32 {
        self.log.last_minute()
    }

    #[cfg(test)]
    pub(super) fn pages(&self) -> usize {
        self.log.pages_from(0).count()
    }

    /// Visits each cell that the bees took, by its index in the forest and its minute, in order.
    #[inline(always)]
    pub(super) fn for_each_taken(&self, mut visit: impl FnMut(usize, u32)) {
        for page in self.log.pages_from(0) {
            for minute in page.minutes() {
                for &cells in page.taken_in(minute) {
                    self.layout.indices(cells).for_each(|at| visit(at, minute));
                }
            }
        }
    }
}
