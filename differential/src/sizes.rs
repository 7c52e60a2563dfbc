//! The sizes that a sweep tries.

/// Each size of a spread is this much greater than the one before.
const GROWTH: f64 = 1.06;

/// The greatest, one less, and each power of two with its neighbours, in rising order.
pub(crate) fn edges(least: usize, most: usize) -> Vec<usize> {
    let powers = (0..usize::BITS - 1).flat_map(|log| [(1 << log) - 1, 1 << log, (1 << log) + 1]);
    let mut sizes: Vec<usize> = powers
        .chain([most.saturating_sub(1), most])
        .filter(|size| (least..=most).contains(size))
        .collect();
    sizes.sort_unstable();
    sizes.dedup();
    sizes
}

/// Sizes that lie densely on a log scale, in rising order.
pub(crate) fn spread(least: usize, most: usize) -> impl Iterator<Item = usize> {
    let sizes = std::iter::successors(Some(least), |&size| {
        Some((size + 1).max((size as f64 * GROWTH) as usize))
    });
    sizes.take_while(move |&size| size <= most)
}
