//! Growing a list of visits while its fields stay in registers.

use std::mem;

use crate::mecho::visit::Visit;

#[inline(always)]
pub(super) fn push(visits: &mut Vec<Visit>, visit: Visit) {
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
pub(super) fn reserve(visits: &mut Vec<Visit>, additional: usize) {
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
