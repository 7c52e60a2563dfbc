//! The bear's BFS for one wait.

use super::search::{Arrival, Rule, Search, Turn};
use super::visit::{Clock, Visit};
use super::{CellBees, flood_from_bear};
use crate::mecho::cell::WATCHED;

impl CellBees {
    pub(in crate::mecho) fn bear_escapes(&mut self, wait: u32) -> bool {
        let Some(bear_taken) = self.bear_taken else {
            return flood_from_bear(self.reopened());
        };
        let start = Visit::new(self.forest.bear, Clock::start_of(bear_taken));
        let doors = self.forest.neighbours(self.forest.home);
        let forest = self.reopened();
        let speed = u64::from(forest.speed);
        let mut search = Search::new(&mut forest.cells, forest.stride);
        search.enter(start);

        let mut probe =
            Probe { time: u64::from(wait) * speed, speed, doors: &doors, is_home: false };
        loop {
            let mut time = probe.time;
            search.follow(|nearby, &mut cell| {
                let clock = nearby.of(cell);
                (time < probe.deadline(clock)).then(|| {
                    time += 1;
                    clock
                })
            });
            probe.time = time;
            if search.advance(&mut probe) {
                return probe.is_home;
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Probe<'a> {
    /// In steps, at the next level.
    time: u64,
    speed: u64,
    doors: &'a [usize; 4],
    is_home: bool,
}

impl Probe<'_> {
    #[inline(always)]
    fn deadline(&self, clock: Clock) -> u64 {
        u64::from(clock.minute()) * self.speed
    }
}

impl Rule for Probe<'_> {
    #[inline(always)]
    fn before_level(&mut self, is_empty: bool) -> Turn {
        self.time += 1;
        if is_empty { Turn::Stop } else { Turn::Go }
    }

    #[inline(always)]
    fn arrive(&mut self, visit: Visit, cell: &mut u8) -> Arrival {
        let clock = visit.clock.of(*cell);
        if self.deadline(clock) < self.time {
            return Arrival::Skip;
        }
        if *cell & WATCHED != 0 && self.doors.contains(&visit.at()) {
            self.is_home = true;
            return Arrival::Finish;
        }
        Arrival::Expand(clock)
    }
}
