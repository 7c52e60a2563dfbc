//! What a default run reaches.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridjudge_harness::{Source, compare};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{assert_least_once, planted};

fn long_list(source: &mut Source) -> Vec<i32> {
    source.vec(1..=5000, |source| source.int(-1_000_000..=1_000_000))
}

#[test]
fn each_length_that_matters_is_tried() {
    for lengths in [100..=120, 277..=277, 1023..=1023, 4097..=4097, 3000..=3200, 5000..=5000] {
        let least = vec![0; *lengths.start()];
        assert_least_once(
            &planted(long_list, move |values| lengths.contains(&values.len())),
            least,
        );
    }
}

#[test]
fn each_kind_of_whole_list_is_tried_at_the_greatest_length() {
    let kinds: [fn(&[i32]) -> bool; 6] = [
        |values| values.iter().all(|&value| value == 1_000_000),
        |values| values.iter().all(|&value| value == -1_000_000),
        |values| values.iter().all(|&value| value == values[0]),
        |values| values.iter().collect::<std::collections::HashSet<_>>().len() <= 5,
        |values| values.is_sorted() && values[0] < values[2500],
        |values| values.iter().rev().is_sorted() && values[0] > values[2500],
    ];
    let seen = kinds.map(|_| AtomicBool::new(false));
    let note = |values: &Vec<i32>| {
        for (is_kind, seen) in kinds.iter().zip(&seen).filter(|_| values.len() == 5000) {
            seen.fetch_or(is_kind(values), Relaxed);
        }
    };
    let covered = compare("kinds", long_list).fast(note).reference(|_| ()).check().unwrap();
    assert_eq!(seen.map(AtomicBool::into_inner), [true; 6]);
    assert_eq!(
        (covered.longest_compared, covered.longest_allowed, covered.left_out),
        (5000, 5000, 0)
    );
}

#[test]
fn an_inner_list_reaches_its_greatest_length_and_the_whole_stays_bounded() {
    let test = planted(
        |source| source.vec(0..=5000, long_list),
        |lists| lists.iter().any(|list| list.len() == 5000),
    );
    assert_least_once(&test, vec![vec![0; 5000]]);
}

#[test]
fn a_loop_is_filled_as_a_list_is_and_a_recursion_ends() {
    let by_hand = |source: &mut Source| {
        (0..source.int(1..=5000)).map(|_| source.int(0..=1_000_000)).sum::<u64>()
    };
    assert_least_once(&planted(by_hand, |&sum| sum > 4_000_000_000), 4_000_000_001);
    fn tree(source: &mut Source) -> u32 {
        if source.int(0..=3) < 3 { 1 } else { tree(source) + tree(source) }
    }
    assert_least_once(&planted(|source| source.vec(1..=1, tree), |leaves| leaves[0] > 3), vec![4]);
}

#[test]
fn the_fast_side_runs_where_the_reference_cannot() {
    let test = compare("sum", long_list)
        .fast(|values| values.iter().sum::<i32>())
        .reference(|values| values.iter().sum());
    let found = test.with_seed(0).affordable(|values| values.len() < 10).check().unwrap_err();
    assert!(
        found.to_string().contains("the fast side panicked") && found.input.len() == 2148,
        "{found}"
    );
    let found = planted(long_list, |_| false).affordable(|_| false).check().unwrap_err();
    assert!(found.to_string().contains("nothing was compared"), "{found}");
}

#[test]
fn a_fuzzers_few_bytes_make_large_inputs_that_are_not_mostly_zeros() {
    let test = planted(long_list, |_| false);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let overflows = (0..3000).filter(|_| {
        let mut bytes = [0; 40];
        random.fill_bytes(&mut bytes);
        test.fuzzed_input(&bytes)
            .iter()
            .try_fold(0_i32, |sum, &value| sum.checked_add(value))
            .is_none()
    });
    assert!(overflows.count() >= 3);
    assert_eq!(test.fuzzed_input(&[]).len(), 1);
}

#[test]
fn every_draw_stays_in_its_range_at_the_extremes() {
    let draws = |source: &mut Source| {
        let wide = [(); 20].map(|()| source.int(0..=u64::MAX));
        let item = |source: &mut Source| {
            assert!((-5..=1 << 70).contains(&source.int(-5..=1_i128 << 70)));
            assert!((i64::MIN..=-3).contains(&source.int(i64::MIN..=-3)));
            assert!((-0.25..=1e30).contains(&source.float(-0.25..=1e30_f32)));
            assert!(!source.float(f64::NEG_INFINITY..=f64::INFINITY).is_nan());
            assert_eq!((source.int(7..=7), source.float(0.1..=0.1)), (7, 0.1));
        };
        (wide, source.vec(2..=40, item).len())
    };
    let test = planted(draws, |(_, length)| !(2..=40).contains(length));
    test.check().unwrap();
    (0..=255).for_each(|byte| test.assert_on(&test.fuzzed_input(&[byte; 300])));
}
