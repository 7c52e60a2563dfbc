//! The level-by-level BFS that every search shares, and this crate's only `unsafe`.

mod ground;
mod grow;

use std::mem;

use super::cell::{BLOCKED, HIVE, OPEN};
use super::visit::Visit;
use ground::Ground;
use grow::push;

/// What to do at a cell of the frontier.
pub(super) enum Arrival {
    /// Go on to its open neighbours, and hand them this minute.
    Expand(u32),
    /// Set it aside, with this minute, until [`Search::resume`].
    Wait(u32),
    Skip,
    /// End the search.
    Finish,
}

/// Holds two frontiers and no history. Everything is inlined, to keep the fields in registers.
///
/// Invariant: no visit and no open cell lies within `stride` of either end of `cells`. So the
/// neighbours of a visit are in bounds, and an open neighbour makes a valid visit.
pub(super) struct Search<'a> {
    ground: Ground<'a>,
    frontier: Vec<Visit>,
    previous: Vec<Visit>,
    is_field: bool,
}

impl<'a> Search<'a> {
    /// Starts from `sources`, whose cells must already be closed.
    #[inline(always)]
    pub(super) fn new(cells: &'a mut [u8], stride: usize, sources: Vec<Visit>) -> Self {
        let interior = stride..cells.len() - stride;
        let mut border = cells[..interior.start].iter().chain(&cells[interior.end..]);
        assert!(stride > 0 && border.all(|cell| cell & OPEN == 0));
        assert!(sources.iter().all(|source| interior.contains(&source.at())));
        let is_field = is_field(&cells[interior], stride);
        let ground = Ground { cells, stride, waiting: Vec::new() };
        Self { ground, frontier: sources, previous: Vec::new(), is_field }
    }

    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        self.frontier.len()
    }

    /// Adds a cell to the frontier if it is open, and closes it.
    #[inline(always)]
    pub(super) fn enter(&mut self, visit: Visit) {
        let cell = &mut self.ground.cells[visit.at()];
        if *cell & OPEN != 0 {
            *cell &= !OPEN;
            push(&mut self.frontier, visit);
        }
    }

    /// Moves the waiting cells back into the frontier.
    #[inline(always)]
    pub(super) fn resume(&mut self) {
        mem::swap(&mut self.frontier, &mut self.ground.waiting);
        while let Some(visit) = self.ground.waiting.pop() {
            push(&mut self.frontier, visit);
        }
    }

    /// Takes a frontier of one cell down its corridor, with none of the cost of a level.
    ///
    /// `leave` gets the minute handed to a cell, and returns the one to hand on. The walk stops on
    /// a watched cell, a fork or a dead end, or at `None`. That cell is the new frontier.
    #[inline(always)]
    pub(super) fn follow(&mut self, leave: impl FnMut(u32, &mut u8) -> Option<u32>) {
        if let [lone] = &mut self.frontier[..] {
            *lone = self.ground.corridor(*lone, leave);
        }
    }

    /// Moves the frontier on by one cell. Returns whether `arrive` finished the search.
    #[inline(always)]
    pub(super) fn advance(&mut self, arrive: impl FnMut(Visit, &mut u8) -> Arrival) -> bool {
        // Along a corridor or over a field the branches are predicted and cost nothing. Among
        // scattered trees each is a coin toss, so there every neighbour is written and only the
        // open ones are kept.
        if let [lone] = self.frontier[..] {
            return self.ground.level::<true>(&[lone], &mut self.frontier, arrive);
        }
        mem::swap(&mut self.frontier, &mut self.previous);
        if self.is_field {
            self.ground.level::<true>(&self.previous, &mut self.frontier, arrive)
        } else {
            self.ground.level::<false>(&self.previous, &mut self.frontier, arrive)
        }
    }
}

/// Whether fewer than one cell in 32 is a tree or a hive. Each row's border is allowed for.
fn is_field(rows: &[u8], stride: usize) -> bool {
    let count = |cell| memchr::memchr_iter(cell, rows).count();
    count(BLOCKED) + count(HIVE) < stride + rows.len() / 32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mecho::Forest;
    use crate::mecho::cell::GRASS;

    /// No answer shows it if levels do all the work.
    #[test]
    fn a_corridor_is_followed_round_every_turn_and_up_to_its_fork() {
        let mut forest = Forest::parse("5 1\nMGGGG\nTTTTG\nGGGTG\nTGTHG\nDGGGG\n").unwrap();
        let mut search = Search::new(&mut forest.cells, forest.stride, Vec::new());
        search.enter(Visit::new(forest.bear, 0));
        search.follow(|minute, _| Some(minute + 1));
        let end = search.frontier[0];
        assert_eq!((end.at() - forest.bear, end.minute()), (2 * forest.stride + 1, 13));
    }

    #[test]
    fn a_field_has_few_trees_and_hives() {
        let with = |trees, hives| {
            let mut rows = [vec![BLOCKED; trees], vec![HIVE; hives]].concat();
            rows.resize(40 * 40, GRASS);
            is_field(&rows, 40)
        };
        assert!(with(40, 49) && !with(40, 50) && !with(400, 0));
    }
}
