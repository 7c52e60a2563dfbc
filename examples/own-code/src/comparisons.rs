//! Each test is defined once, for `cargo test` and for the fuzz target.

use std::ops::Range;

use gridjudge_harness::{Comparison, Source, compare, compare_calls};

use crate::{Sums, window_max};

/// [`window_max`], against looking at each window.
pub fn window() -> Comparison<'static, (Vec<i64>, usize)> {
    let input = |source: &mut Source| {
        let values = source.vec(1..=200_000, |source| source.int(-1_000_000..=1_000_000));
        let width = source.int(1..=values.len());
        (values, width)
    };
    compare("window", input)
        .fast(|(values, width)| window_max(values, *width))
        .reference(|(values, width)| {
            values.windows(*width).map(|window| *window.iter().max().unwrap()).collect()
        })
        .affordable(|(values, width)| values.len() * width < 10_000_000)
}

/// A call on [`Sums`].
#[derive(Debug)]
pub enum Call {
    /// [`Sums::add`]
    Add(usize, i64),
    /// [`Sums::sum`]
    Sum(Range<usize>),
}

/// [`Sums`], against a `Vec`.
pub fn sums() -> Comparison<'static, (usize, Vec<Call>)> {
    let call = |source: &mut Source, plain: &Vec<i64>| {
        let at = source.int(0..=plain.len() - 1);
        match source.one_of(&["add", "sum"]) {
            "add" => Call::Add(at, source.int(-1000..=1000)),
            _ => Call::Sum(at..source.int(at..=plain.len())),
        }
    };
    compare_calls("sums", |source| source.int(1..=1000), call)
        .fast(|&length| Sums::new(length), apply)
        .reference(|&length| vec![0; length], apply_plainly)
}

fn apply(sums: &mut Sums, call: &Call) -> Option<i64> {
    match call {
        Call::Add(at, amount) => sums.add(*at, *amount),
        Call::Sum(range) => return Some(sums.sum(range.clone())),
    }
    None
}

#[allow(clippy::ptr_arg, reason = "the reference's state is a `Vec`")]
fn apply_plainly(plain: &mut Vec<i64>, call: &Call) -> Option<i64> {
    match call {
        Call::Add(at, amount) => plain[*at] += amount,
        Call::Sum(range) => return Some(plain[range.clone()].iter().sum()),
    }
    None
}
