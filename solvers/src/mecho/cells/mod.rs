//! The searches a cell at a time, for mazes and corridors.
//!
//! No map of minutes is kept. Neighbouring grass is taken at most a minute apart, so a cell stores
//! only the low bits of its minute, and a search that knows the minute of the cell it comes from
//! recovers the rest. The forest, the bees and the visited marks share one byte.

mod probe;
mod search;
mod spread;
mod sweep;
mod visit;

use super::Forest;
use super::cell::{self, GRASS, WALKABLE};
use search::{Arrival, Rule, Search, Turn};
use visit::{Clock, Visit};

#[derive(Clone, Debug)]
pub(super) struct CellBees {
    /// Every grass cell is stamped.
    forest: Forest,
    /// The grass next to the home that the bees take, with its minutes, earliest first. If they were
    /// stopped early, all that was left counts as taken in their last minute.
    doors: Vec<Visit>,
    /// The minute of the bear's cell, or `None` if the bees never get there.
    bear_taken: Option<u32>,
}

impl CellBees {
    pub(super) fn hopeless_wait(&self) -> Option<u32> {
        Some(self.bear_taken?.min(self.doors.last().map_or(0, |door| door.clock.minute())))
    }

    /// The forest's cells, open for a new search.
    fn reopened(&mut self) -> &mut Forest {
        cell::reopen(&mut self.forest.cells);
        &mut self.forest
    }
}

/// Closes all the grass that the bear could walk to, and returns whether it borders his home.
pub(super) fn flood_from_bear(forest: &mut Forest) -> bool {
    let mut search = Search::new(&mut forest.cells, forest.stride);
    search.enter(Visit::new(forest.bear, Clock::start_of(0)));
    while !search.advance(&mut Flood) {}
    forest.neighbours(forest.home).iter().any(|&at| forest.cells[at] & GRASS == WALKABLE)
}

#[derive(Clone, Copy)]
struct Flood;

impl Rule for Flood {
    fn before_level(&mut self, is_empty: bool) -> Turn {
        if is_empty { Turn::Stop } else { Turn::Go }
    }

    fn arrive(&mut self, visit: Visit, _: &mut u8) -> Arrival {
        Arrival::Expand(visit.clock)
    }
}
