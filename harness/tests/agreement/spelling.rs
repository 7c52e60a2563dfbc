//! How inputs are spelled and refused, at every size.

use std::collections::HashSet;

use gridjudge_differential::{Unstructured, cross_check};
use gridjudge_problems::scripts::{SPELLING, Spelling, each_change, spelling};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn generated(seed: u64, is_huge: bool) -> Spelling {
    let mut bytes = [0; 5200];
    Xoshiro256PlusPlus::seed_from_u64(seed).fill_bytes(&mut bytes);
    bytes[0] = if is_huge { 255 } else { bytes[0].min(254) };
    spelling(&mut Unstructured::new(&bytes), 10_000)
}

/// Returns what the parser made of it, which the plain reader agrees with.
fn read(place: &str, Spelling { clean, is_broken, text }: &Spelling) -> String {
    if let Err(found) = cross_check(&SPELLING, text, 0) {
        panic!("at {place} of this test, {found}");
    }
    let result = SPELLING.solve(text).unwrap();
    assert!(
        *is_broken || result == *clean,
        "at {place} of this test, a respelling changed the input"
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
        let result = read(&format!("seed {seed}"), &input);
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
fn so_it_is_for_every_kind_of_change_past_the_contests_side() {
    let inputs = [
        ("mecho", "4 1\nGTHG\nMGTH\nHGGT\nTHDG\n"),
        ("tornado", "3\n1 20 300\n1000 0 7\n55 999 4\n"),
        ("bomberman", "2 3 5\nO..\n.OO\n"),
    ];
    for (name, input) in inputs {
        let side = if name == "tornado" { 515 } else { 803 };
        for (index, changed) in each_change(name, input, side).enumerate() {
            let result = read(&format!("change {index} to {name}"), &changed);
            assert_eq!(
                result.starts_with("refused"),
                changed.is_broken,
                "change {index} to {name}"
            );
        }
    }
}

#[test]
#[ignore = "up to a hundred million cells each"]
fn so_it_is_up_to_the_greatest_side() {
    let longest = (0..12).map(|seed| {
        let input = generated(seed, true);
        read(&format!("seed {seed}"), &input);
        input.clean.lines().count()
    });
    assert!(longest.max() > Some(5000));
}
