//! The bees' BFS, which stamps each cell with its minute.

use super::CellBees;
use super::search::{Arrival, Rule, Search, Turn};
use super::visit::{Clock, Visit};
use crate::mecho::Forest;
use crate::mecho::cell::{OPEN, WATCHED, stamp};
use crate::mecho::tiles::TileBees;

impl CellBees {
    /// Goes on from the last minute that the bees spent on tiles.
    pub(in crate::mecho) fn spread(mut forest: Forest, tiles: &TileBees) -> Self {
        let (open_doors, bear) = (forest.doors(), forest.bear);
        let mut watched = [bear; 5];
        watched[..open_doors.len()].copy_from_slice(&open_doors);
        watched.iter().for_each(|&at| forest.cells[at] |= WATCHED);
        let mut fallen = Fallen { bear, bear_taken: None, open_doors, doors: Vec::new() };

        let (first, mut front) = (tiles.last_minute(), Vec::new());
        let cells = forest.cells.as_mut_slice();
        tiles.for_each_taken(|at, minute| {
            if minute == first {
                cells[at] |= OPEN;
                return front.push(at);
            }
            cells[at] = cells[at] & !OPEN | stamp(minute);
            if cells[at] & WATCHED != 0 {
                fallen.note(at, minute);
            }
        });
        let longest_walk = forest.longest_walk();
        let mut search = Search::new(&mut forest.cells, forest.stride);
        front.into_iter().for_each(|at| search.enter(Visit::new(at, Clock::UNUSED)));

        let mut spread = Spread { levels: first, watched: &watched, fallen: 0 };
        let mut walks_are_over = false;
        while search.width() != 0 && !fallen.open_doors.is_empty() && !walks_are_over {
            let mut levels = spread.levels;
            search.follow(|clock, cell| {
                *cell |= stamp(levels);
                levels += 1;
                Some(clock)
            });
            spread.levels = levels;
            search.advance(&mut spread);
            let (minute, bits) = (spread.levels - 1, std::mem::take(&mut spread.fallen));
            for (_, &at) in watched.iter().enumerate().filter(|(index, _)| bits >> index & 1 == 1) {
                fallen.note(at, minute);
            }
            walks_are_over = fallen.bear_taken.is_some_and(|taken| minute >= taken + longest_walk);
        }
        let Fallen { open_doors, mut doors, bear_taken, .. } = fallen;
        // The bear is home by now or never, so to him all later minutes are alike.
        let minute = spread.levels.saturating_sub(1);
        if walks_are_over {
            doors.extend(open_doors.iter().map(|&at| Visit::new(at, Clock::start_of(minute))));
        }
        search.reopen_frontier();
        for cell in &mut forest.cells {
            *cell |= (*cell & OPEN).wrapping_neg() & stamp(minute);
        }
        Self { forest, doors, bear_taken: bear_taken.or(open_doors.is_empty().then_some(minute)) }
    }
}

/// The minutes of the watched cells.
struct Fallen {
    bear: usize,
    bear_taken: Option<u32>,
    open_doors: Vec<usize>,
    doors: Vec<Visit>,
}

impl Fallen {
    #[cold]
    fn note(&mut self, at: usize, minute: u32) {
        if at == self.bear {
            self.bear_taken = Some(minute);
        }
        let door = self.open_doors.extract_if(.., |door| *door == at);
        self.doors.extend(door.map(|at| Visit::new(at, Clock::start_of(minute))));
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
