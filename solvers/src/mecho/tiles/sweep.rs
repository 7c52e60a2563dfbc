//! The sweep: one BFS out of the home, while the log is played backwards.
//!
//! ```text
//! touch the doors
//! for each minute, from the last down:
//!     free the cells that the bees took in it
//!     take up to S steps; if one finds the bear, he can eat until the minute before
//! ```

use super::TileBees;

impl TileBees {
    pub(in crate::mecho) fn sweep(&self) -> Option<u32> {
        let (mut search, mut found) = (self.untaken.clone(), Vec::new());
        search.free(&[self.home]);
        search.touch(self.home);
        search.step(&mut found);
        // Until the bees have left his cell, it is not free whether or not it has been found.
        let mut bear_is_out = false;
        for minute in (1..=self.last_minute()).rev() {
            search.free(self.taken_in(minute));
            bear_is_out |= Some(minute) == self.bear_taken;
            for _ in 0..self.speed {
                if search.is_idle() {
                    break;
                }
                found.clear();
                search.step(&mut found);
            }
            if bear_is_out && !search.is_free(self.bear) {
                return Some(minute - 1);
            }
        }
        None
    }
}
