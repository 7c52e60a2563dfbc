//! The sweep: one BFS out of the home, while the log is played backwards.
//!
//! ```text
//! touch the doors
//! for each minute, from the last down:
//!     free the cells that the bees took in it
//!     take up to S steps; if one finds the bear, he can eat until the minute before
//! ```

use super::TileBees;
use super::search::Search;
use crate::mecho::Forest;

impl TileBees {
    pub(in crate::mecho) fn sweep(&self) -> Option<u32> {
        self.sweep_on(Search::new(self.untaken.iter().copied(), self.layout.stride))
    }

    /// Takes over from a sweep on cells that has come down to the log's last minute. In `forest`,
    /// that sweep has closed what it found, and was about to try the cells in `front`.
    pub(in crate::mecho) fn finish_sweep(&self, forest: &Forest, front: &[usize]) -> Option<u32> {
        let open = self.layout.open(forest);
        let free = self.untaken.iter().zip(open).map(|(untaken, open)| untaken & open);
        let mut search = Search::new(free, self.layout.stride);
        front.iter().for_each(|&at| search.touch(self.layout.cell(at)));
        self.sweep_on(search)
    }

    fn sweep_on(&self, mut search: Search) -> Option<u32> {
        self.doors.iter().for_each(|&door| search.touch(door));
        for page in self.log.pages_from(0).rev() {
            for minute in page.minutes().rev().take_while(|&minute| minute > 0) {
                search.free(page.taken_in(minute));
                search.advance(self.speed);
                // Until the bees have left his cell, it is not free whether or not it was found.
                let is_out = self.bear_taken.is_none_or(|taken| minute <= taken);
                if is_out && !search.is_free(self.bear) {
                    return Some(minute - 1);
                }
            }
        }
        None
    }
}
