//! The sweep: one BFS out of the home, backwards in time.
//!
//! A cell that the search finds under the bees is next to one that is free, so the bees took it in
//! this very minute and will have left it in the next. Putting it back in the queue is therefore
//! all the scheduling there is; no heap and no sorted order are needed.

use super::search::{Arrival, Search};
use super::{Bees, Unbounded};

impl Bees {
    /// The answer of [`sweep`](super::sweep).
    ///
    /// # Errors
    ///
    /// [`Unbounded`], which the statement's guarantees rule out.
    pub fn sweep(&mut self) -> Result<Option<u32>, Unbounded> {
        if self.hopeless_wait()? == 0 {
            return Ok(None);
        }
        let mut doors = self.doors.clone();
        let forest = self.reopened();
        let (bear, speed) = (forest.bear, forest.speed);
        let mut search = Search::new(&mut forest.cells, forest.stride, Vec::new());

        let mut minute = doors.last().map_or(0, |door| door.minute());
        while minute > 0 {
            search.resume();
            while let Some(door) = doors.pop_if(|door| door.minute() == minute) {
                search.enter(door);
            }
            minute -= 1;
            for _ in 0..speed {
                let found = search.advance(|visit, &mut cell| {
                    let taken = visit.own_minute(cell);
                    if taken <= minute {
                        Arrival::Wait(taken)
                    } else if visit.at() == bear {
                        Arrival::Finish
                    } else {
                        Arrival::Expand(taken)
                    }
                });
                if found {
                    return Ok(Some(minute));
                }
                if search.width() == 0 {
                    break;
                }
            }
        }
        Ok(None)
    }
}
