//! How inputs are spelled and refused, at every size.

use std::collections::HashSet;

use gridjudge_differential::{Unstructured, cross_check};
use gridjudge_problems::scripts::{SPELLING, Spelling, spelling};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn generated(seed: u64, is_huge: bool) -> Spelling {
    let mut bytes = [0; 5200];
    Xoshiro256PlusPlus::seed_from_u64(seed).fill_bytes(&mut bytes);
    bytes[0] = if is_huge { 255 } else { bytes[0].min(254) };
    spelling(&mut Unstructured::new(&bytes), 10_000)
}

/// Returns what the parser made of it, which the plain reader agrees with.
fn read(seed: u64, Spelling { clean, is_broken, text }: &Spelling) -> String {
    if let Err(found) = cross_check(&SPELLING, text, 0) {
        panic!("at seed {seed} of this test, {found}");
    }
    let result = SPELLING.solve(text).unwrap();
    assert!(
        *is_broken || result == *clean,
        "at seed {seed} of this test, a respelling changed the input"
    );
    result
}

#[test]
fn a_respelled_input_reads_alike_and_a_broken_one_is_refused_at_its_place() {
    let mut broken = 0;
    let mut refused = 0;
    let mut reached = HashSet::new();
    for seed in 0..2500 {
        let input = generated(seed, false);
        let result = read(seed, &input);
        broken += u32::from(input.is_broken);
        let Some(place) = result.strip_prefix("refused at line ") else { continue };
        refused += 1;
        let (line, column) = place.trim_end().split_once(", column ").unwrap();
        let bytes = |number: &str| number.parse::<u32>().unwrap().ilog2() / 8;
        let problem = input.text.split(' ').next().unwrap().to_owned();
        reached
            .extend([(problem.clone(), "line", bytes(line)), (problem, "column", bytes(column))]);
    }
    assert!(refused * 10 > broken * 9, "only {refused} of {broken} broken inputs are refused");
    // For each problem, lines and columns that need one, two and three bytes.
    assert_eq!(reached.len(), 3 * 2 * 3, "{reached:?}");
}

#[test]
#[ignore = "up to a hundred million cells each"]
fn so_it_is_up_to_the_greatest_side() {
    let longest = (0..12).map(|seed| {
        let input = generated(seed, true);
        read(seed, &input);
        input.clean.lines().count()
    });
    assert!(longest.max() > Some(5000));
}
