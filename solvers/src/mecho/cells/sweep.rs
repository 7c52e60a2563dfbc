//! The sweep: one BFS out of the home, backwards in time.
//!
//! ```text
//! for each minute, from the last door's down:
//!     the cells that were waiting, and the doors taken in this minute, join the frontier
//!     take up to S steps; a cell that is still under the bees waits
//!     if a step finds the bear, he can eat until the minute before
//! ```
//!
//! A cell that the search finds under the bees is next to one that is free, so the bees will have
//! left it in the very next minute. No heap and no sorted order are needed.

use super::CellBees;
use super::search::{Arrival, Rule, Search, Turn};
use super::visit::{Clock, Visit};
use crate::mecho::tiles::TileBees;

impl CellBees {
    /// With `tiles`, it leaves their minutes to them.
    pub(in crate::mecho) fn sweep(&mut self, tiles: Option<&TileBees>) -> Option<u32> {
        let end = Clock::start_of(tiles.map_or(0, TileBees::last_minute));
        let doors = self.doors.clone();
        let forest = self.reopened();
        let (bear, speed) = (forest.bear, forest.speed);
        let mut search = Search::new(&mut forest.cells, forest.stride);

        for (index, &door) in doors.iter().enumerate().rev().filter(|(_, door)| door.clock > end) {
            search.enter(door);
            let stop = doors[..index].last().map_or(end, |next| next.clock.max(end));
            let free = Clock::start_of(door.clock.minute() + 1);
            let mut sweep = Sweep { free, steps_left: 0, speed, stop, bear, found: false };
            while !search.advance(&mut sweep) {
                if search.width() == 1 {
                    sweep.follow_corridor(&mut search);
                }
            }
            if sweep.found {
                return Some(sweep.free.minute() - 1);
            }
        }
        let front = search.reopen_frontier();
        tiles?.finish_sweep(forest, &front)
    }
}

#[derive(Clone, Copy)]
struct Sweep {
    /// The cells with this clock or a later one are free of bees.
    free: Clock,
    /// In this minute.
    steps_left: u32,
    speed: u32,
    /// The clock of the next door, before whose minute the search stops to let it in.
    stop: Clock,
    bear: usize,
    found: bool,
}

impl Rule for Sweep {
    const WAITS: bool = true;

    #[inline(always)]
    fn before_level(&mut self, is_empty: bool) -> Turn {
        if self.steps_left > 0 && !is_empty {
            self.steps_left -= 1;
            return Turn::Go;
        }
        (self.free, self.steps_left) = (self.free.a_minute_earlier(), self.speed - 1);
        if self.free == self.stop { Turn::Stop } else { Turn::Resume }
    }

    #[inline(always)]
    fn arrive(&mut self, visit: Visit, cell: &mut u8) -> Arrival {
        let clock = visit.clock.of(*cell);
        if clock < self.free {
            return Arrival::Wait;
        }
        if visit.at() == self.bear {
            self.found = true;
            return Arrival::Finish;
        }
        Arrival::Expand(clock)
    }

    #[inline(always)]
    fn would_wait(&self, nearby: Clock, cell: u8) -> bool {
        // After the last step of a minute, the bees leave every neighbour.
        self.steps_left > 0 && nearby.of(cell) < self.free
    }
}

impl Sweep {
    /// Lets a lone cell run on through the minutes, but not into that of the next door.
    fn follow_corridor(&mut self, search: &mut Search<'_>) {
        let speed = u64::from(self.speed);
        let end_of = |minute: u32| u64::from(minute) * speed;
        // One after the time, in steps, at which the lone cell is reached.
        let mut time = end_of(self.free.minute() - 1) + u64::from(self.steps_left);
        let earliest = end_of(self.stop.minute()) + 1;
        search.follow(|nearby, &mut cell| {
            let clock = nearby.of(cell);
            let latest = time.min(end_of(clock.minute()));
            (latest > earliest).then(|| {
                time = latest - 1;
                clock
            })
        });
        (self.free, self.steps_left) =
            (Clock::start_of((time / speed) as u32 + 1), (time % speed) as u32);
    }
}
