//! The searches on tiles of 8×8 bits, for open ground.
//!
//! A front crosses an open tile about four cells at a time, for the price of one. The bees log the
//! cells that they take in each minute. The sweep plays that log backwards, and a probe forwards.

mod cost;
mod layout;
mod probe;
mod search;
mod spread;
mod sweep;

use search::{Cells, Search};

#[derive(Clone, Debug)]
pub(super) struct TileBees {
    /// What is free in it is the grass that the bees had not taken when they stopped.
    untaken: Search,
    /// What the bees took, in order.
    log: Vec<Cells>,
    /// For each minute from 0, where its part of the log ends.
    ends: Vec<u32>,
    speed: u32,
    bear: Cells,
    home: Cells,
    /// The minute of the bear's cell, or `None` if the bees never get there.
    bear_taken: Option<u32>,
}

impl TileBees {
    pub(super) fn hopeless_wait(&self) -> Option<u32> {
        self.bear_taken
    }

    fn last_minute(&self) -> u32 {
        self.ends.len() as u32 - 1
    }

    /// The cells taken in a minute from 1 to the last.
    fn taken_in(&self, minute: u32) -> &[Cells] {
        &self.log[self.ends[minute as usize - 1] as usize..self.ends[minute as usize] as usize]
    }
}
