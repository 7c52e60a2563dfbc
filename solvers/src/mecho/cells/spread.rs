//! The bees' BFS, which stamps each cell with its minute.

use super::CellBees;
use super::search::{Arrival, Rule, Search, Turn};
use super::visit::{Clock, Visit};
use crate::mecho::Forest;
use crate::mecho::cell::{HIVE, OPEN, WATCHED, stamp};

impl CellBees {
    pub(in crate::mecho) fn spread(mut forest: Forest) -> Self {
        let (mut open_doors, bear) = (forest.doors(), forest.bear);
        for &at in open_doors.iter().chain([&bear]) {
            forest.cells[at] |= WATCHED;
        }
        let hives: Vec<usize> = memchr::memchr_iter(HIVE, &forest.cells).collect();
        hives.iter().for_each(|&hive| forest.cells[hive] |= OPEN);
        let mut search = Search::new(&mut forest.cells, forest.stride);
        hives.iter().for_each(|&hive| search.enter(Visit::new(hive, Clock::UNUSED)));

        let mut watched = [bear; 5];
        watched[..open_doors.len()].copy_from_slice(&open_doors);
        let mut spread = Spread { levels: 0, watched: &watched, fallen: 0 };
        let (mut doors, mut bear_taken) = (Vec::new(), None);
        while search.width() != 0 && !open_doors.is_empty() {
            let mut levels = spread.levels;
            search.follow(|clock, cell| {
                *cell |= stamp(levels);
                levels += 1;
                Some(clock)
            });
            spread.levels = levels;
            search.advance(&mut spread);
            let (minute, fallen) = (spread.levels - 1, std::mem::take(&mut spread.fallen));
            for (_, &at) in watched.iter().enumerate().filter(|(index, _)| fallen >> index & 1 == 1)
            {
                bear_taken = if at == bear { Some(minute) } else { bear_taken };
                let door = open_doors.extract_if(.., |door| *door == at);
                doors.extend(door.map(|at| Visit::new(at, Clock::start_of(minute))));
            }
        }
        // The bear is home before the last door falls, so to him all later minutes are alike.
        let minute = spread.levels.saturating_sub(1);
        for visit in search.into_frontier() {
            forest.cells[visit.at()] |= OPEN;
        }
        for cell in &mut forest.cells {
            *cell |= (*cell & OPEN).wrapping_neg() & stamp(minute);
        }
        Self { forest, doors, bear_taken: bear_taken.or(open_doors.is_empty().then_some(minute)) }
    }
}

/// Stamps each cell, and stops after a minute in which a watched one falls.
#[derive(Clone, Copy)]
struct Spread<'a> {
    /// How many have begun. The hives are the first.
    levels: u32,
    /// The doors, and in the other places the bear.
    watched: &'a [usize; 5],
    /// A bit for each of those.
    fallen: u8,
}

impl Rule for Spread<'_> {
    #[inline(always)]
    fn before_level(&mut self, is_empty: bool) -> Turn {
        if is_empty || self.fallen != 0 {
            return Turn::Stop;
        }
        self.levels += 1;
        Turn::Go
    }

    #[inline(always)]
    fn arrive(&mut self, visit: Visit, cell: &mut u8) -> Arrival {
        *cell |= stamp(self.levels - 1);
        if *cell & WATCHED != 0 {
            std::hint::cold_path();
            for (index, &at) in self.watched.iter().enumerate() {
                self.fallen |= u8::from(at == visit.at()) << index;
            }
        }
        Arrival::Expand(Clock::UNUSED)
    }
}
