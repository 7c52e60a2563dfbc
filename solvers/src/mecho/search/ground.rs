//! The two inner loops of a search, without bounds checks.

use super::Arrival;
use super::grow::{push, reserve};
use crate::mecho::cell::{OPEN, WATCHED};
use crate::mecho::visit::Visit;

/// What a search changes besides the frontier.
pub(super) struct Ground<'a> {
    pub(super) cells: &'a mut [u8],
    pub(super) stride: usize,
    pub(super) waiting: Vec<Visit>,
}

impl Ground<'_> {
    /// Replaces `next` by the level after `visits`, which must keep the invariant of `Search`.
    #[inline(always)]
    pub(super) fn level<const BRANCH: bool>(
        &mut self,
        visits: &[Visit],
        next: &mut Vec<Visit>,
        mut arrive: impl FnMut(Visit, &mut u8) -> Arrival,
    ) -> bool {
        let steps = self.steps();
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

    /// Where `Search::follow` stops. `start` must keep the invariant of `Search`.
    #[inline(always)]
    pub(super) fn corridor(
        &mut self,
        start: Visit,
        mut leave: impl FnMut(u32, &mut u8) -> Option<u32>,
    ) -> Visit {
        // Packed into a visit, the next address would have to wait for the minute.
        let (mut at, mut minute) = (start.at(), start.minute());
        let steps = self.steps();
        loop {
            let here = self.cells.as_mut_ptr().wrapping_add(at);
            // SAFETY: by the invariant, the cell and its neighbours are in bounds.
            let (cell, around) = unsafe { (&mut *here, steps.map(|step| *here.offset(step))) };
            // Branches, so that the next address need not wait for these cells either.
            let (step, obstacle) = match around {
                [up, left, right, down] if right & OPEN != 0 => (steps[2], up | left | down),
                [up, left, _, down] if left & OPEN != 0 => (steps[1], up | down),
                [up, _, _, down] if down & OPEN != 0 => (steps[3], up),
                [up, ..] => (steps[0], !up),
            };
            if obstacle & OPEN != 0 || *cell & WATCHED != 0 {
                break;
            }
            let Some(own_minute) = leave(minute, cell) else { break };
            // SAFETY: that neighbour was just read.
            unsafe { *here.offset(step) &= !OPEN };
            (at, minute) = (at.wrapping_add_signed(step), own_minute);
        }
        Visit::new(at, minute)
    }

    #[inline(always)]
    fn steps(&self) -> [isize; 4] {
        [-(self.stride as isize), -1, 1, self.stride as isize]
    }
}
