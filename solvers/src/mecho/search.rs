//! The level-by-level BFS that every search shares, and this crate's only `unsafe`.

use std::mem;

use super::cell::{BLOCKED, HIVE, OPEN};
use super::visit::Visit;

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

/// What a level changes besides the frontier.
struct Ground<'a> {
    cells: &'a mut [u8],
    stride: usize,
    waiting: Vec<Visit>,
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

impl Ground<'_> {
    /// Replaces `next` by the level after `visits`, which must keep the invariant of [`Search`].
    #[inline(always)]
    fn level<const BRANCH: bool>(
        &mut self,
        visits: &[Visit],
        next: &mut Vec<Visit>,
        mut arrive: impl FnMut(Visit, &mut u8) -> Arrival,
    ) -> bool {
        let steps = [-(self.stride as isize), -1, 1, self.stride as isize];
        next.clear();
        reserve(next, steps.len() * visits.len());
        let mut count = 0;
        for &visit in visits {
            let here = self.cells.as_mut_ptr().wrapping_add(visit.at());
            // SAFETY: by the invariant, the visit is in bounds.
            let from = match arrive(visit, unsafe { &mut *here }) {
                Arrival::Expand(minute) => Visit::new(visit.at(), minute),
                Arrival::Wait(minute) => {
                    push(&mut self.waiting, Visit::new(visit.at(), minute));
                    continue;
                }
                Arrival::Skip => continue,
                Arrival::Finish => return true,
            };
            // SAFETY: by the invariant, so are its neighbours.
            let around = steps.map(|step| unsafe { *here.offset(step) });
            for (step, cell) in steps.into_iter().zip(around) {
                if !BRANCH || cell & OPEN != 0 {
                    // SAFETY: the cell was just read, and each visit has four slots reserved.
                    unsafe {
                        *here.offset(step) = cell & !OPEN;
                        next.as_mut_ptr().add(count).write(from.moved(step));
                    }
                    count += usize::from(cell & OPEN);
                }
            }
        }
        // SAFETY: `count` only ever stepped over a slot that had been written.
        unsafe { next.set_len(count) };
        false
    }
}

/// Whether fewer than one cell in 32 is a tree or a hive. Each row's border is allowed for.
fn is_field(rows: &[u8], stride: usize) -> bool {
    let count = |cell| memchr::memchr_iter(cell, rows).count();
    count(BLOCKED) + count(HIVE) < stride + rows.len() / 32
}

#[inline(always)]
fn push(visits: &mut Vec<Visit>, visit: Visit) {
    reserve(visits, 1);
    let len = visits.len();
    // SAFETY: the slot was just reserved, and is written before it is counted.
    unsafe {
        visits.as_mut_ptr().add(len).write(visit);
        visits.set_len(len + 1);
    }
}

/// As `Vec::reserve`, whose borrow would force the vector out of registers.
#[inline(always)]
fn reserve(visits: &mut Vec<Visit>, additional: usize) {
    #[cold]
    #[inline(never)]
    fn grown(mut visits: Vec<Visit>, additional: usize) -> Vec<Visit> {
        visits.reserve(additional);
        visits
    }
    if visits.capacity() - visits.len() < additional {
        *visits = grown(mem::take(visits), additional);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mecho::cell::GRASS;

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
