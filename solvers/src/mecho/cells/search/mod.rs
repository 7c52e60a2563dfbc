//! The level-by-level BFS on cells that every search shares.

mod grid;
mod rule;

use super::visit::{Clock, Visit};
use crate::mecho::cell::OPEN;
use grid::Grid;
pub(super) use rule::{Arrival, Rule, Turn};

/// About so many cells are visited between two looks at the frontier.
const MOST_BATCH: usize = 256;

/// Holds a frontier and no history.
///
/// Invariant: no visit and no open cell lies within `stride` of either end of `cells`. So the
/// neighbours of a visit are in bounds, and an open neighbour makes a valid visit.
pub(super) struct Search<'a> {
    grid: Grid<'a>,
    frontier: Vec<Visit>,
    waiting: Vec<Visit>,
    /// The width before each of the last two advances.
    widths: [usize; 2],
    batch: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(cells: &'a mut [u8], stride: usize) -> Self {
        let mut border = cells[..stride].iter().chain(&cells[cells.len() - stride..]);
        assert!(stride > 0 && border.all(|cell| cell & OPEN == 0));
        Self {
            grid: Grid { cells, stride },
            frontier: Vec::new(),
            waiting: Vec::new(),
            widths: [0; 2],
            batch: 1,
        }
    }

    /// The cells in the frontier, and those waiting.
    pub(super) fn width(&self) -> usize {
        self.frontier.len() + self.waiting.len()
    }

    /// Ends the search. Opens and returns the cells that it had queued and not yet visited.
    pub(super) fn reopen_frontier(self) -> Vec<usize> {
        let queued: Vec<usize> =
            self.frontier.iter().chain(&self.waiting).map(|visit| visit.at()).collect();
        queued.iter().for_each(|&at| self.grid.cells[at] |= OPEN);
        queued
    }

    /// Adds a cell to the frontier if it is open, and closes it.
    pub(super) fn enter(&mut self, visit: Visit) {
        let cell = &mut self.grid.cells[visit.at()];
        if *cell & OPEN != 0 {
            *cell &= !OPEN;
            self.frontier.push(visit);
        }
    }

    /// Takes a search that is down to one cell along its corridor, with none of the cost of a level.
    ///
    /// `leave` gets the clock handed to a cell, and returns the one to hand on. The walk stops on
    /// a watched cell, a fork or a dead end, or at `None`. That cell is the new frontier.
    #[inline(always)]
    pub(super) fn follow(&mut self, leave: impl FnMut(Clock, &mut u8) -> Option<Clock>) {
        if self.width() == 1
            && let Some(lone) = self.frontier.pop().or(self.waiting.pop())
        {
            // SAFETY: that is the invariant.
            self.frontier.push(unsafe { self.grid.corridor(lone, leave) });
        }
    }

    /// Moves the frontier on by a few levels. Returns whether the rule stopped the search.
    pub(super) fn advance<R: Rule>(&mut self, rule: &mut R) -> bool {
        // A frontier that keeps its width runs along regular corridors, where the branches are
        // predicted and cost nothing. Elsewhere each is a coin toss, so every neighbour is written
        // and only the open ones are kept.
        let width = self.width();
        let is_steady = width.max(self.widths[0]) <= 2 || self.widths == [width; 2];
        self.widths = [width, self.widths[0]];
        // Just past a fork the search may soon be down to one cell again, so it looks early.
        self.batch = if width == 1 { 2 } else { MOST_BATCH.min(4 * self.batch) };
        let Self { grid, frontier, waiting, .. } = self;
        let levels = if is_steady { Grid::levels::<R, true> } else { Grid::levels::<R, false> };
        // SAFETY: that is the invariant.
        unsafe { levels(grid, frontier, waiting, rule, self.batch) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mecho::Forest;

    /// No answer shows it if levels do all the work.
    #[test]
    fn a_corridor_is_followed_round_every_turn_and_up_to_its_fork() {
        let mut forest = Forest::parse("5 1\nMGGGG\nTTTTG\nGGGTG\nTGTHG\nDGGGG\n").unwrap();
        let mut search = Search::new(&mut forest.cells, forest.stride);
        search.enter(Visit::new(forest.bear, Clock::start_of(0)));
        search.follow(|clock, _| Some(Clock::start_of(clock.minute() + 1)));
        let end = search.frontier.pop().unwrap();
        assert_eq!((end.at() - forest.bear, end.clock.minute()), (2 * forest.stride + 1, 13));
    }
}
