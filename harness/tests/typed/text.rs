//! The sweep and the draws of a problem whose inputs are text.

use std::collections::HashSet;
use std::panic::catch_unwind;

use gridjudge_harness::{Method, Problem, Unstructured, check_solver, draw, fuzzing};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn generate(source: &mut Unstructured<'_>, side: u32) -> String {
    (0..draw::number(source, 1, side))
        .map(|_| format!("{} ", draw::number(source, 0, 1_000_000)))
        .collect()
}

fn sum(input: &str) -> i64 {
    input.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum()
}

const METHODS: &[Method] = &[Method::new("plain", |input| Ok(sum(input).to_string()))];
static SUM: Problem = Problem::new(
    "sum",
    &[Method::new("fast", |input| Ok(sum(input).to_string()))],
    METHODS,
    generate,
)
.with_sides(1, 10_000);

fn wraps(input: &str) -> String {
    (sum(input) as i32).to_string()
}

fn bytes(seed: u64) -> [u8; 64] {
    let mut bytes = [0; 64];
    Xoshiro256PlusPlus::seed_from_u64(seed).fill_bytes(&mut bytes);
    bytes
}

#[test]
fn the_schedule_has_each_length_that_matters_and_lists_that_are_all_greatest() {
    let lengths = std::sync::Mutex::new(HashSet::new());
    let note = |input: &str| {
        lengths.lock().unwrap().insert(input.split_whitespace().count());
        sum(input).to_string()
    };
    check_solver(&SUM, note).unwrap();
    let lengths = lengths.into_inner().unwrap();
    assert!([255, 256, 257, 4097, 9999, 10_000].iter().all(|length| lengths.contains(length)));
    assert!((100..=120).any(|length| lengths.contains(&length)));
    assert_eq!(
        check_solver(&SUM, wraps).unwrap_err().smallest.input.split_whitespace().count(),
        2148
    );
}

#[test]
fn a_fuzzers_few_bytes_reach_an_overflow() {
    assert!(
        (0..3000)
            .any(|seed| catch_unwind(|| fuzzing::large_solver(&SUM, &bytes(seed), wraps)).is_err())
    );
}

#[test]
fn no_draw_leaves_out_a_part_of_a_long_range() {
    let choices: Vec<usize> = (0..200_000).collect();
    let draws: [&dyn Fn(&mut Unstructured<'_>) -> usize; 4] = [
        &|source| draw::index(source, 200_000),
        &|source| draw::place(source, 200_000),
        &|source| draw::one_of(source, &choices),
        &|source| draw::number(source, 0, 199_999) as usize,
    ];
    for draw in draws {
        let drawn: HashSet<usize> =
            (0..400_000).map(|seed| draw(&mut Unstructured::new(&bytes(seed)))).collect();
        let tenths: HashSet<usize> = drawn.iter().map(|index| index / 20_000).collect();
        assert!(tenths.len() == 10 && drawn.len() > 66_000, "{} different", drawn.len());
    }
}
