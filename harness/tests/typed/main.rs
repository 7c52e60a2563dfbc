//! Tests of Rust values: `compare` and `compare_calls`.

mod calls;
mod finding;
mod reports;
mod shrinking;
mod text;

use std::fmt::Debug;
use std::ops::Range;

use gridjudge_harness::{Comparison, Source, compare};

/// A test that fails on the inputs that `is_bad` picks.
fn planted<Input: Debug + 'static>(
    generate: impl Fn(&mut Source) -> Input + Send + Sync + 'static,
    is_bad: impl Fn(&Input) -> bool + Send + Sync + 'static,
) -> Comparison<'static, Input> {
    compare("planted", generate).fast(is_bad).reference(|_| false)
}

/// `SEEDS=100 cargo test --test typed` tries more.
fn seeds() -> Range<u64> {
    0..std::env::var("SEEDS").map_or(20, |count| count.parse().unwrap())
}

#[track_caller]
fn assert_least<Input: Debug + PartialEq>(test: &Comparison<'_, Input>, least: Input) {
    assert_least_at(seeds(), test, least);
}

/// For a long input, which is slow to shrink.
#[track_caller]
fn assert_least_once<Input: Debug + PartialEq>(test: &Comparison<'_, Input>, least: Input) {
    assert_least_at(0..seeds().end.div_ceil(20), test, least);
}

#[track_caller]
fn assert_least_at<Input: Debug + PartialEq>(
    seeds: Range<u64>,
    test: &Comparison<'_, Input>,
    least: Input,
) {
    for seed in seeds {
        let Err(found) = test.with_seed(seed).check() else { panic!("seed {seed} found nothing") };
        assert!(found.input == least, "{found}");
    }
}

fn ints(source: &mut Source) -> Vec<i32> {
    source.vec(0..=100, |source| source.int(i32::MIN..=i32::MAX))
}
