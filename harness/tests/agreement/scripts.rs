//! Every public call of the solvers, in every form and at every size that they accept.

use std::collections::HashSet;
use std::fmt::Debug;
use std::ops::RangeInclusive;

use gridjudge_differential::{Comparison, Problem, Recipe, cross_check};
use gridjudge_problems::scripts::{
    Call, Entry, HUGE_BOMBERMAN, HUGE_MECHO, HUGE_TORNADO, MECHO_CALLS, Start, VALUES,
};
use gridjudge_problems::{BOMBERMAN, MECHO, TORNADO};
use gridjudge_solvers::mecho::{Bees, Forest, Strategy, Switch};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn bytes(seed: u64) -> [u8; 64] {
    let mut bytes = [0; 64];
    Xoshiro256PlusPlus::seed_from_u64(seed).fill_bytes(&mut bytes);
    bytes
}

/// Tries the inputs of these seeds, and returns them.
fn run<Input: Debug>(test: &Comparison<'_, Input>, seeds: impl Iterator<Item = u64>) -> Vec<Input> {
    let run = |seed| {
        test.fuzz(&bytes(seed));
        test.fuzzed_input(&bytes(seed))
    };
    seeds.map(run).collect()
}

/// Makes every kind of call twice on one map, in each form, with the switch at these minutes.
pub(crate) fn assert_every_form(input: &str, minutes: &[u32], page_entries: usize) {
    use Call::{Bisect, Clone, Escapes, Sweep};
    let side = input.split(' ').next().unwrap().parse().unwrap();
    let switches = minutes.iter().flat_map(|&minute| {
        [false, true].map(|sweep_returns| Some(Switch { minute, sweep_returns }))
    });
    for switch in switches.chain([None]) {
        let strategy = Strategy::Forced { switch, page_entries };
        let start = Start { side, corner: (0, 0), entry: Entry::Text, strategy, map: input.into() };
        MECHO_CALLS
            .assert_on(&(start, vec![Sweep, Bisect, Clone, Sweep, Escapes(0), Escapes(u32::MAX)]));
    }
}

#[test]
fn calls_in_any_order_agree_in_every_form_on_legal_and_illegal_maps() {
    MECHO_CALLS.assert();
    let kind = |(start, _): (Start, _)| {
        let forest = Forest::parse(&start.map).unwrap();
        format!(
            "{:?} {:?} {:?}",
            start.strategy,
            forest.check_guarantees(),
            Bees::spread(forest).sweep()
        )
    };
    let kinds: Vec<String> = run(&MECHO_CALLS, 0..4000).into_iter().map(kind).collect();
    for form in ["returns: false", "switch: None", "returns: true", "Cheapest"] {
        for result in ["Ok(Some(", "Ok(None)", "Unbounded", "NoWayHome", "NoWayToHive"] {
            let count =
                kinds.iter().filter(|kind| kind.contains(form) && kind.contains(result)).count();
            assert!(count >= 5, "too few inputs have {form:?} and give {result}");
        }
    }
}

#[test]
fn the_switch_can_come_at_any_minute_of_every_shape() {
    for shape in MECHO.shapes {
        let case = MECHO.case(&Recipe::named(shape.name, 0).with_side(19));
        let minutes = Vec::from_iter((0..40).chain((40..240).step_by(9)));
        assert_every_form(&case.input, &minutes, 30);
    }
}

#[test]
#[ignore = "runs each form on the maps that suit it worst"]
fn every_form_agrees_on_every_full_size_shape() {
    for case in MECHO.shapes.iter().map(|shape| MECHO.case(&Recipe::named(shape.name, 0))) {
        assert_every_form(&case.input, &[0, 500], 50_000);
    }
}

#[test]
fn values_and_text_are_refused_just_when_they_break_a_limit() {
    let kinds: HashSet<_> = run(&VALUES, 0..2500)
        .iter()
        .map(|input| (input.problem, input.by_the_statement()))
        .collect();
    // For each problem: refused, accepted, and accepted only beyond the contest.
    assert_eq!(kinds.len(), 9);
}

fn assert_huge_grids_agree(sides: RangeInclusive<usize>, count: usize) {
    let seeds = |side: fn(&[u8]) -> usize| {
        let sides = sides.clone();
        (0..).filter(move |&seed| sides.contains(&side(&bytes(seed)))).take(count)
    };
    run(&HUGE_MECHO, seeds(|bytes| HUGE_MECHO.fuzzed_input(bytes).0.side));
    run(&HUGE_TORNADO, seeds(|bytes| HUGE_TORNADO.fuzzed_input(bytes).side));
    run(&HUGE_BOMBERMAN, seeds(|bytes| HUGE_BOMBERMAN.fuzzed_input(bytes).size.0));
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
