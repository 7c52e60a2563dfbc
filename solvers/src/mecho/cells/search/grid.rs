//! The two inner loops of a search, without bounds checks.
//!
//! ```text
//! levels:
//!     while the queue has room for another level, and the rule lets the search go on:
//!         for each cell of the frontier that the rule expands:
//!             close its open neighbours, and queue them as the next frontier
//! corridor:
//!     while the cell has exactly one open neighbour: close that, and move there
//! ```

use super::rule::{Arrival, Rule, Turn};
use crate::mecho::cell::{OPEN, WATCHED};
use crate::mecho::cells::visit::{Clock, Visit};

/// A level needs a slot for each cell that is resumed, and four for the neighbours of each cell.
const SLOTS: usize = 5;

pub(super) struct Grid<'a> {
    pub(super) cells: &'a mut [u8],
    pub(super) stride: usize,
}

impl Grid<'_> {
    /// Runs levels of about `batch` cells in all, and returns whether the rule stopped the search. It calls nothing, and
    /// works on copies, so that all of its state fits in registers.
    ///
    /// # Safety
    ///
    /// No visit and no open cell lies within `stride` of either end of the cells.
    #[inline(never)]
    pub(super) unsafe fn levels<R: Rule, const BRANCH: bool>(
        &mut self,
        frontier: &mut Vec<Visit>,
        waiting: &mut Vec<Visit>,
        rule_in_place: &mut R,
        batch: usize,
    ) -> bool {
        let room = frontier.len() + SLOTS * (frontier.len() + waiting.len()) + batch;
        frontier.reserve(room - frontier.len());
        // A cell either waits itself, or sends up to four neighbours to wait.
        waiting.reserve(if R::WAITS { 4 * room } else { 0 });
        let (mut rule, cells, steps) = (*rule_in_place, self.cells.as_mut_ptr(), self.steps());
        let (first, first_waiting) = (frontier.as_mut_ptr(), waiting.as_mut_ptr());

        // SAFETY: the caller keeps every visit and its neighbours in bounds. Each level starts by
        // checking that it fits in the `room` that is reserved, and only written slots are read.
        unsafe {
            let (mut head, mut tail, end) = (first, first.add(frontier.len()), first.add(room));
            let mut last_waiting = first_waiting.add(waiting.len());
            let is_stopped = 'search: loop {
                let waiters = if R::WAITS { last_waiting.addr() - first_waiting.addr() } else { 0 };
                if tail.addr() + SLOTS * (tail.addr() - head.addr() + waiters) > end.addr() {
                    break false;
                }
                match rule.before_level(head == tail) {
                    Turn::Go => {}
                    Turn::Resume => {
                        while last_waiting != first_waiting {
                            last_waiting = last_waiting.sub(1);
                            tail.write(last_waiting.read());
                            tail = tail.add(1);
                        }
                    }
                    Turn::Stop => break true,
                }
                let level_end = tail;
                while head != level_end {
                    let visit = head.read();
                    head = head.add(1);
                    debug_assert!(self.is_interior(visit.at()));
                    debug_assert!(end.offset_from(tail) >= 4, "the next level has no room");
                    debug_assert!(
                        !R::WAITS
                            || last_waiting.offset_from_unsigned(first_waiting) + 4
                                <= waiting.capacity()
                    );
                    let here = cells.add(visit.at());
                    let clock = match rule.arrive(visit, &mut *here) {
                        Arrival::Expand(clock) => clock,
                        Arrival::Wait if R::WAITS => {
                            last_waiting.write(visit);
                            last_waiting = last_waiting.add(1);
                            continue;
                        }
                        Arrival::Wait | Arrival::Skip => continue,
                        Arrival::Finish => break 'search true,
                    };
                    let around = steps.map(|step| *here.offset(step));
                    for (step, cell) in steps.into_iter().zip(around) {
                        // With branches, reading each neighbour only when needed saves registers.
                        let cell = if BRANCH { *here.offset(step) } else { cell };
                        if !BRANCH || cell & OPEN != 0 {
                            *here.offset(step) = cell & !OPEN;
                            let next = Visit::new(visit.at().wrapping_add_signed(step), clock);
                            if BRANCH && R::WAITS && rule.would_wait(clock, cell) {
                                last_waiting.write(next);
                                last_waiting = last_waiting.add(1);
                            } else {
                                tail.write(next);
                                tail = tail.add(usize::from(cell & OPEN));
                            }
                        }
                    }
                }
            };
            let width = tail.offset_from_unsigned(head);
            first.copy_from(head, width);
            frontier.set_len(width);
            waiting.set_len(last_waiting.offset_from_unsigned(first_waiting));
            *rule_in_place = rule;
            is_stopped
        }
    }

    /// Where `Search::follow` stops.
    ///
    /// # Safety
    ///
    /// Neither `start` nor any open cell lies within `stride` of either end of the cells.
    #[inline(always)]
    pub(super) unsafe fn corridor(
        &mut self,
        start: Visit,
        mut leave: impl FnMut(Clock, &mut u8) -> Option<Clock>,
    ) -> Visit {
        let (mut at, mut clock, steps) = (start.at(), start.clock, self.steps());
        loop {
            debug_assert!(self.is_interior(at));
            let here = self.cells.as_mut_ptr().wrapping_add(at);
            // SAFETY: the cell is the start or was open, so it and its neighbours are in bounds.
            let (cell, around) = unsafe { (&mut *here, steps.map(|step| *here.offset(step))) };
            // Branches, so that the next address need not wait for these cells.
            let (step, obstacle) = match around {
                [up, left, right, down] if right & OPEN != 0 => (steps[2], up | left | down),
                [up, left, _, down] if left & OPEN != 0 => (steps[1], up | down),
                [up, _, _, down] if down & OPEN != 0 => (steps[3], up),
                [up, ..] => (steps[0], !up),
            };
            if obstacle & OPEN != 0 || *cell & WATCHED != 0 {
                break;
            }
            let Some(own_clock) = leave(clock, cell) else { break };
            // SAFETY: that neighbour was just read.
            unsafe { *here.offset(step) &= !OPEN };
            (at, clock) = (at.wrapping_add_signed(step), own_clock);
        }
        Visit::new(at, clock)
    }

    fn is_interior(&self, at: usize) -> bool {
        (self.stride..self.cells.len() - self.stride).contains(&at)
    }

    #[inline(always)]
    fn steps(&self) -> [isize; 4] {
        [-(self.stride as isize), -1, 1, self.stride as isize]
    }
}
