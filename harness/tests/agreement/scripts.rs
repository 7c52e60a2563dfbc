//! Every public call of the solvers, in every form and at every size that they accept.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use gridjudge_differential::{Problem, Recipe, cross_check, fuzzing};
use gridjudge_problems::scripts::{HUGE, MECHO_CALLS, VALUES};
use gridjudge_problems::{BOMBERMAN, MECHO, TORNADO};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn bytes(seed: u64) -> [u8; 1200] {
    let mut bytes = [0; 1200];
    Xoshiro256PlusPlus::seed_from_u64(seed).fill_bytes(&mut bytes);
    bytes
}

/// Runs the scripts of these seeds. Returns each, with the reference's answer.
fn run(problem: &'static Problem, seeds: impl Iterator<Item = u64>) -> Vec<(String, String)> {
    let run = |seed| {
        fuzzing::small(problem, &bytes(seed));
        let script = fuzzing::small_input(problem, &bytes(seed));
        let answer = problem.references.last().unwrap().run(&script, u64::MAX).unwrap();
        (script, answer)
    };
    seeds.map(run).collect()
}

/// Makes every kind of call twice on one map, in each form, with the switch at these minutes.
pub(crate) fn assert_every_form(input: &str, minutes: &[u32], page: usize, origin: &str) {
    let side = input.split(' ').next().unwrap();
    let switches = minutes.iter().flat_map(|&minute| [("cells", minute), ("both", minute)]);
    for (form, minute) in switches.chain([("tiles", 0)]) {
        let calls = "sweep bisect clone sweep 0 4294967295";
        let script = format!("{side} 0 0 text\n{form} {page} {minute}\n{calls}\n{input}");
        if let Err(found) = cross_check(&MECHO_CALLS, &script, 0) {
            let (expected, actual) = (found.smallest.expected.text(), found.smallest.actual.text());
            panic!(
                "{form} {page} {minute} on {origin}\n--- expected\n{expected}--- actual\n{actual}"
            );
        }
    }
}

#[test]
fn calls_in_any_order_agree_in_every_form_on_legal_and_illegal_maps() {
    let runs = run(&MECHO_CALLS, 0..6000);
    for form in ["\ncells ", "\ntiles ", "\nboth ", "\ncheapest "] {
        for result in
            ["Ok(Some(", "Ok(None)", "Unbounded", "NoWayHome", "NoWayToHive", "true", "false"]
        {
            let count = runs.iter().filter(|run| run.0.contains(form) && run.1.contains(result));
            assert!(count.count() >= 5, "too few scripts have {form:?} and give {result}");
        }
    }
}

#[test]
fn the_switch_can_come_at_any_minute_of_every_shape() {
    for shape in MECHO.shapes {
        let case = MECHO.case(&Recipe::named(shape.name, 0).with_side(19));
        let minutes = Vec::from_iter((0..40).chain((40..240).step_by(9)));
        assert_every_form(&case.input, &minutes, 30, &case.origin.to_string());
    }
}

#[test]
#[ignore = "runs each form on the maps that suit it worst"]
fn every_form_agrees_on_every_full_size_shape() {
    for case in MECHO.shapes.iter().map(|shape| MECHO.case(&Recipe::named(shape.name, 0))) {
        assert_every_form(&case.input, &[0, 500], 50_000, &case.origin.to_string());
    }
}

#[test]
fn values_and_text_are_refused_just_when_they_break_a_limit() {
    let runs = run(&VALUES, 0..2500);
    let kind = |(script, answer): &(String, String)| {
        (script.lines().next().unwrap().rsplit(' ').next().unwrap().to_owned(), answer.clone())
    };
    // For each problem: refused, accepted, and accepted only beyond the contest.
    assert_eq!(runs.iter().map(kind).collect::<HashSet<_>>().len(), 9);
}

fn side(problem: &Problem, seed: u64) -> u32 {
    fuzzing::small_input(problem, &bytes(seed)).split(' ').next().unwrap().parse().unwrap()
}

fn assert_huge_grids_agree(sides: RangeInclusive<u32>, count: usize) {
    for problem in &HUGE {
        let seeds = (0..).filter(|&seed| sides.contains(&side(problem, seed)));
        let answers = run(problem, seeds.take(count)).into_iter().map(|run| run.1);
        assert!(answers.collect::<HashSet<_>>().len() > count / 3, "{}", problem.name);
    }
}

#[test]
#[ignore = "takes several seconds"]
fn a_few_cells_agree_anywhere_on_a_grid_of_any_side() {
    assert_huge_grids_agree(0..=700, 100);
    assert_huge_grids_agree(2100..=3000, 12);
    assert_huge_grids_agree(8200..=10_000, 1);
}

#[test]
#[ignore = "a hundred million cells each"]
fn a_few_cells_agree_anywhere_on_a_grid_of_the_greatest_side() {
    assert_huge_grids_agree(9999..=10_000, 5);
}

fn assert_agrees_at(side: u32, shapes: &[(&'static Problem, &str)]) {
    for &(problem, shape) in shapes {
        let case = problem.case(&Recipe::named(shape, 0).with_side(side));
        let witness = cross_check(problem, &case.input, 0);
        assert!(matches!(witness, Ok(Some(_))), "{witness:?} on {}", case.origin);
    }
}

/// The bees' log no longer fits in one page, and their minutes pass 20 bits.
#[test]
fn full_maps_agree_at_three_times_the_side() {
    let shapes = ["one-step-short-field", "field-and-stairs", "wide-front-any"];
    assert_agrees_at(2400, &shapes.map(|shape| (&MECHO, shape)));
}

#[test]
#[ignore = "a hundred million cells each"]
fn full_grids_agree_at_the_greatest_side() {
    let mecho =
        ["forest", "one-step-short-long-wait", "wide-front-last"].map(|shape| (&MECHO, shape));
    assert_agrees_at(10_000, &mecho);
    assert_agrees_at(10_000, &[(&TORNADO, "maximum"), (&BOMBERMAN, "random-1mod4")]);
}
