//! The least counterexample at every seed. The first eleven follow the problems of the public
//! Shrinking Challenge (jlink/shrinking-challenge).

use std::collections::HashSet;

use crate::{assert_least, assert_least_once, ints, planted};

fn distinct<'a>(values: impl IntoIterator<Item = &'a i32>) -> usize {
    values.into_iter().collect::<HashSet<_>>().len()
}

#[test]
fn reverse() {
    assert_least(&planted(ints, |values| !values.iter().eq(values.iter().rev())), vec![0, 1]);
}

#[test]
fn length_list() {
    let test = planted(
        |source| {
            let length = source.int(1..=100);
            source.vec(length..=length, |source| source.int(0..=1000))
        },
        |values| values.iter().any(|&value| value >= 900),
    );
    assert_least(&test, vec![900]);
}

#[test]
fn three_distinct() {
    assert_least(&planted(ints, |values| distinct(values) >= 3), vec![0, 1, -1]);
}

#[test]
fn large_union_list() {
    let test =
        planted(|source| source.vec(0..=100, ints), |lists| distinct(lists.iter().flatten()) >= 5);
    assert_least(&test, vec![vec![0, 1, -1, 2, -2]]);
}

#[test]
fn nested_lists() {
    for least in [0, 1] {
        let test = planted(
            move |source| {
                source
                    .vec(least..=100, |source| source.vec(least..=100, |source| source.int(0..=9)))
            },
            |lists| lists.iter().map(Vec::len).sum::<usize>() > 10,
        );
        assert_least(&test, vec![vec![0; 11]]);
    }
}

#[test]
fn deletion() {
    let test = planted(
        |source| {
            let values = source.vec(1..=100, |source| source.int(i32::MIN..=i32::MAX));
            let value = source.one_of(&values);
            (values, value)
        },
        |(values, value)| values.iter().filter(|&other| other == value).count() > 1,
    );
    assert_least(&test, (vec![0, 0], 0));
}

#[test]
fn coupling() {
    let test = planted(
        |source| source.vec(0..=100, |source| source.int(0..=10_usize)),
        |to| {
            to.iter().all(|&other| other < to.len())
                && (0..to.len()).any(|at| to[at] != at && to[to[at]] == at)
        },
    );
    assert_least(&test, vec![1, 0]);
}

#[test]
fn the_three_differences() {
    for (differences, least) in [(0..=0, (10, 10)), (1..=4, (10, 6)), (1..=1, (10, 9))] {
        let test = planted(
            |source| (source.int(1..=i32::MAX), source.int(1..=i32::MAX)),
            move |&(first, second)| first >= 10 && differences.contains(&first.abs_diff(second)),
        );
        assert_least(&test, least);
    }
}

#[test]
fn bound5() {
    let sum = |values: &[i16]| values.iter().fold(0_i16, |sum, &value| sum.wrapping_add(value));
    for longest in [1, 10] {
        let test = planted(
            move |source| {
                [(); 5].map(|()| source.vec(0..=longest, |source| source.int(i16::MIN..=i16::MAX)))
            },
            move |lists| {
                lists.iter().all(|list| sum(list) < 256) && sum(&lists.concat()) >= 5 * 256
            },
        );
        let least = [vec![], vec![], vec![], vec![-1], vec![i16::MIN]];
        assert_least(&test, least);
    }
}

#[test]
fn an_overflow_shrinks_to_the_fewest_items() {
    let overflows = |values: &Vec<i32>| {
        values.iter().try_fold(0_i32, |sum, &value| sum.checked_add(value)).is_none()
    };
    let least = [vec![483_648], vec![1_000_000; 2147]].concat();
    let test =
        planted(|source| source.vec(1..=10_000, |source| source.int(0..=1_000_000)), overflows);
    assert_least_once(&test, least);
}

#[test]
fn numbers_of_every_type_shrink_toward_zero() {
    assert_least(&planted(|source| source.int(-900..=-5_i64), |&value| value < -70), -71);
    assert_least(&planted(|source| source.int(i128::MIN..=i128::MAX), |&value| value < -70), -71);
    assert_least(
        &planted(|source| source.int(0..=u128::MAX), |&value| value > 1 << 100),
        (1 << 100) + 1,
    );
    assert_least(&planted(|source| source.int(0..=u64::MAX), |&value| value == u64::MAX), u64::MAX);
    assert_least(&planted(|source| source.float(-1e6..=1e6), |&value: &f64| value < -99.5), -100.0);
    assert_least(
        &planted(|source| source.float(0.0..=1.0), |&value: &f32| value.fract() > 0.4),
        0.5,
    );
    assert_least(
        &planted(|source| source.any::<(bool, u8)>(), |&(is_on, value)| is_on && value > 7),
        (true, 8),
    );
}
