//! Where and by how much an edit is tried.

use std::iter::successors;
use std::ops::Range;

/// In a long list, each edit is tried at only so many places.
pub(super) const PLACES: usize = 128;
/// Random mutation does not find a failure among longer inputs.
pub(super) const MUTATED_BYTES: usize = 200;

/// Powers of two from the greatest within `limit` down to 1. Steps like these keep parity and
/// periods for as long as they can.
pub fn halvings(limit: usize) -> impl Iterator<Item = usize> {
    successors(limit.checked_ilog2().map(|log| 1 << log), |&step| (step > 1).then_some(step / 2))
}

/// The first places, where counts usually are, and some spread over the rest.
pub(super) fn places(range: Range<usize>) -> impl Iterator<Item = usize> {
    let rest = range.end.min(range.start + PLACES / 2)..range.end;
    range.take(PLACES / 2).chain(rest.clone().step_by(rest.len() / (PLACES / 2) + 1))
}
