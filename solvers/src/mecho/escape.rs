//! The escape BFS, and the binary search over it.

use super::cell::{self, WATCHED};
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
        let speed = u64::from(forest.speed);
        let start_of = |minute: u32| u64::from(minute) * speed;
        let mut search = Search::new(&mut forest.cells, forest.stride, Vec::new());
        search.enter(start);

        let mut time = start_of(wait);
        while search.width() != 0 {
            search.follow(|nearby, &mut cell| {
                let taken = cell::minute(cell, nearby);
                (time < start_of(taken)).then(|| {
                    time += 1;
                    taken
                })
            });
            let home = search.advance(|visit, &mut cell| {
                let taken = cell::minute(cell, visit.minute());
                if start_of(taken) <= time {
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
            time += 1;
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
