//! The escape BFS, and the binary search over it.

use super::cell::WATCHED;
use super::search::{Arrival, Search};
use super::visit::Visit;
use super::{Bees, Unbounded};

impl Bees {
    /// Whether the bear gets home if he eats for `wait` minutes first.
    ///
    /// # Complexity
    ///
    /// O(N²) time.
    pub fn bear_escapes(&mut self, wait: u32) -> bool {
        let Some(bear_taken) = self.bear_taken else {
            return self.reopened().flood_from_bear();
        };
        let start = Visit::new(self.forest.bear, bear_taken);
        let doors = self.forest.neighbours(self.forest.home);
        let forest = self.reopened();
        let speed = forest.speed;
        let mut search = Search::new(&mut forest.cells, forest.stride, Vec::new());
        search.enter(start);

        let (mut minute, mut steps_left) = (wait, speed);
        while search.width() != 0 {
            let home = search.advance(|visit, &mut cell| {
                let taken = visit.own_minute(cell);
                if taken <= minute {
                    Arrival::Skip
                } else if cell & WATCHED != 0 && doors.contains(&visit.at()) {
                    Arrival::Finish
                } else {
                    Arrival::Expand(taken)
                }
            });
            if home {
                return true;
            }
            steps_left -= 1;
            if steps_left == 0 {
                (minute, steps_left) = (minute.saturating_add(1), speed);
            }
        }
        false
    }

    /// The answer of [`bisect`](super::bisect).
    ///
    /// # Errors
    ///
    /// [`Unbounded`], which the statement's guarantees rule out.
    pub fn bisect(&mut self) -> Result<Option<u32>, Unbounded> {
        // Every wait below `low` works, and every wait from `high` on fails.
        let (mut low, mut high) = (0, self.hopeless_wait()?);
        while low < high {
            let wait = low.midpoint(high);
            if self.bear_escapes(wait) {
                low = wait + 1;
            } else {
                high = wait;
            }
        }
        Ok(low.checked_sub(1))
    }
}
