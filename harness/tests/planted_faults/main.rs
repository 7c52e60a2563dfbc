//! The harness against deliberately wrong solvers, with generators and shapes alone.
//!
//! `--nocapture` prints the figures in `docs/fuzzing.md`.

mod faults;

use std::ops::ControlFlow;
use std::panic;
use std::sync::Once;

use faults::{FAULTS, Fault};
use gridjudge_harness::{PROBLEMS, Problem, Recipe, shrink, shrink_recipe};

const RANDOM_CASES: u64 = 3000;
/// The bytes of candidates that shrinking one fault may try.
const SHRINK_BYTES: usize = 40_000_000;

fn recipes(problem: &'static Problem, seed: u64) -> impl Iterator<Item = Recipe> {
    let random = (0..RANDOM_CASES).map(move |index| Recipe::nth_random(problem, seed, index));
    random.chain(problem.shapes.iter().map(move |shape| Recipe::new(problem, Some(shape), seed)))
}

fn is_wrong(problem: &Problem, fault: &str, input: &str) -> bool {
    let name = problem.name;
    panic::catch_unwind(|| faults::solve(name, fault, input)).ok() != problem.solve(input).ok()
}

/// The first case that shows the fault, and how many cases that took.
fn catch(fault: &Fault, seed: u64) -> (Recipe, usize) {
    let problem = Problem::find(fault.problem).unwrap();
    let mut cases = recipes(problem, seed).zip(1..);
    let caught = cases.find(|(recipe, _)| is_wrong(problem, fault.name, &recipe.build()));
    caught.unwrap_or_else(|| panic!("{} {} survived seed {seed}", fault.problem, fault.name))
}

/// Some faults crash, and shrinking one does so hundreds of times.
fn silence_the_faults() {
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !info.location().is_some_and(|place| place.file().contains("faults/faults")) {
                hook(info);
            }
        }));
    });
}

fn catch_and_shrink(name: &str) {
    silence_the_faults();
    for fault in FAULTS.iter().filter(|fault| fault.problem == name) {
        let (recipe, cases) = catch(fault, 0);
        let problem = recipe.problem();
        let mut tried = 0;
        let mut still_fails = |input: &str| {
            tried += input.len();
            if tried > SHRINK_BYTES {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(is_wrong(problem, fault.name, input))
        };
        let input = shrink_recipe(recipe, &mut still_fails).build();
        let small = shrink(problem, &input, still_fails);

        let source = recipe.shape().map_or("random", |shape| shape.name);
        println!("| {name} | {} | {cases} | {source} | {} |", fault.name, small.len());
        assert_eq!(problem.validate(&small), Ok(()), "{}, from {recipe}", fault.name);
        assert!(is_wrong(problem, fault.name, &small), "{}, from {recipe}", fault.name);
        assert!(
            small.len() <= fault.shrinks_to,
            "{}: {} bytes, from {recipe}",
            fault.name,
            small.len()
        );
    }
}

#[test]
fn every_mecho_fault_is_caught_and_shrunk() {
    catch_and_shrink("mecho");
}

#[test]
fn every_tornado_fault_is_caught_and_shrunk() {
    catch_and_shrink("tornado");
}

#[test]
fn every_bomberman_fault_is_caught_and_shrunk() {
    catch_and_shrink("bomberman");
}

#[test]
#[ignore = "repeats the hunt at ten more seeds"]
fn catching_a_fault_takes_no_lucky_seed() {
    silence_the_faults();
    for fault in FAULTS {
        let most = (1..=10).map(|seed| catch(fault, seed).1).max().unwrap();
        println!("| {} | {} | {most} |", fault.problem, fault.name);
    }
}

#[test]
fn without_a_fault_the_same_solvers_pass() {
    for problem in PROBLEMS {
        for recipe in recipes(problem, 0) {
            assert!(!is_wrong(problem, "none", &recipe.build()), "{recipe}");
        }
    }
}

#[test]
fn the_published_mistakes_are_the_ones_planted() {
    for (name, fault, input, right) in [
        ("mecho", "start-unchecked", "2 5/MD/HH/", "0"),
        ("mecho", "misses-last-spread", "3 1/HHG/HGM/DGG/", "-1"),
        ("mecho", "bees-cross-home", "3 2/GMG/GGD/GGH/", "2"),
        ("mecho", "row-0-off-limits", "2 9/DG/MH/", "0"),
        ("tornado", "flat-alpha", "3/0 0 5/0 0 0/0 0 0/", "5"),
        ("bomberman", "plain-mod-4", "1 2 5/O./", "OO"),
        ("bomberman", "first-second-as-fifth", "1 2 1/.O/", ".O"),
        ("bomberman", "one-by-one", "1 3 3/OO./", "..."),
    ] {
        let (problem, input) = (Problem::find(name).unwrap(), input.replace('/', "\n"));
        assert_eq!(problem.solve(&input), Ok(format!("{right}\n")), "{fault}");
        assert!(is_wrong(problem, fault, &input), "{fault}");
    }
}
