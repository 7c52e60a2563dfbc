//! The sweep: one BFS out of the home, backwards in time.
//!
//! A cell that the search finds under the bees is next to one that is free, so the bees took it in
//! this very minute and will have left it in the next. Putting it back in the queue is therefore
//! all the scheduling there is; no heap and no sorted order are needed.

use super::search::{Arrival, Search};
use super::{Bees, Unbounded, cell};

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
            let mut steps = speed;
            if search.width() == 1 {
                let next_door = doors.last().map_or(0, |door| door.minute());
                (minute, steps) = follow_corridor(&mut search, speed, minute, next_door);
            }
            for _ in 0..steps {
                let found = search.advance(|visit, &mut cell| {
                    let taken = cell::minute(cell, visit.minute());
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

/// Lets a lone cell run on through the minutes from the end of `minute`, but not into one before
/// `earliest`. Returns the minute reached, and how many of its steps are left.
#[inline(always)]
fn follow_corridor(search: &mut Search<'_>, speed: u32, minute: u32, earliest: u32) -> (u32, u32) {
    let speed = u64::from(speed);
    let start_of = |minute: u32| u64::from(minute) * speed;
    let mut time = start_of(minute + 1) - 1;
    search.follow(|nearby, &mut cell| {
        let taken = cell::minute(cell, nearby);
        let latest = time.min(start_of(taken) - 1);
        (latest > start_of(earliest)).then(|| {
            time = latest - 1;
            taken
        })
    });
    ((time / speed) as u32, (time % speed) as u32 + 1)
}
