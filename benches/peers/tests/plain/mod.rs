//! What every tool's tests need: the references, and one way to call both structures.

use own_code::Sums;

/// A place, and an amount to add there. The reply is the sum before that place.
pub type Call = (usize, i64);

pub fn plain_window_max(values: &[i64], width: usize) -> Vec<i64> {
    values.windows(width).map(|window| *window.iter().max().unwrap()).collect()
}

pub fn apply(sums: &mut Sums, &(at, amount): &Call) -> i64 {
    sums.add(at, amount);
    sums.sum(0..at)
}

pub fn apply_plainly(plain: &mut Vec<i64>, &(at, amount): &Call) -> i64 {
    plain[at] += amount;
    plain[..at].iter().sum()
}
