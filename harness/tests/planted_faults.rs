//! The harness against each problem's known mistakes, through the calls that anyone's solver gets.
//!
//! `--nocapture` prints the figures in `docs/fuzzing.md`.

use std::panic;

use gridjudge_differential::{Mistake, Problem, Recipe, check_solver, fuzzing};
use gridjudge_problems::PROBLEMS;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

/// A counterexample must shrink to this many bytes, unless its mistake needs room to show.
const TINY: usize = 40;

const NEEDS_ROOM: &[(&str, &str, usize)] = &[
    ("mecho", "search-bound-2000", 4000),
    ("mecho", "search-bound-half-the-map", 1000),
    ("mecho", "16-bit-minutes", 110_000),
    ("mecho", "16-bit-steps", 200_000),
    ("mecho", "float-minutes", 100_000),
    ("mecho", "queue-of-100000", 110_000),
    ("mecho", "ring-of-4096", 641_000),
    ("mecho", "array-one-short", 641_000),
    ("tornado", "16-bit-product", 400),
    ("tornado", "16-bit-total", 1500),
    ("tornado", "array-one-short", 1_000_000),
    ("bomberman", "no-carry-between-words", 73),
    ("bomberman", "array-one-short", 209),
];

/// The mistakes whose counterexamples are, or are not, under a kilobyte and a half.
fn mistakes(small: bool) -> impl Iterator<Item = (&'static Problem, &'static Mistake, usize)> {
    let all = PROBLEMS.iter().flat_map(|problem| {
        problem.mistakes.iter().map(move |mistake| {
            let row = NEEDS_ROOM.iter().find(|row| (row.0, row.1) == (problem.name, mistake.name));
            (problem, mistake, row.map_or(TINY, |row| row.2))
        })
    });
    all.filter(move |row| (row.2 < 1000) == small)
}

fn is_wrong(problem: &Problem, mistake: &Mistake, input: &str) -> bool {
    mistake.output(input) != problem.solve(input)
}

fn catch_and_shrink((problem, mistake, most_bytes): (&'static Problem, &Mistake, usize)) {
    let name = format!("{} {}", problem.name, mistake.name);
    let finding = check_solver(problem, mistake.solution()).expect_err(&name);
    let input = &finding.smallest.input;
    println!("{name}: {} bytes, from {}", input.len(), finding.origin);
    assert_eq!(problem.validate(input), Ok(()), "{name}: {finding}");
    assert!(is_wrong(problem, mistake, input), "{name}: {finding}");
    assert!(input.len() <= most_bytes, "{name}: {} bytes\n{finding}", input.len());
}

#[test]
fn every_mistake_that_shows_on_a_small_input_is_caught_and_shrunk() {
    mistakes(true).for_each(catch_and_shrink);
}

#[test]
#[ignore = "each needs most of the schedule, then a long shrink"]
fn every_mistake_that_shows_only_at_scale_is_caught_and_shrunk() {
    // Shrinking uses one core.
    mistakes(false).par_bridge().for_each(catch_and_shrink);
}

#[test]
fn the_fuzzing_call_catches_them_too_and_reports_both_answers() {
    for (problem, mistake, _) in mistakes(true) {
        let report = (0..20_000).find_map(|seed| {
            let mut bytes = [0; 2000];
            Xoshiro256PlusPlus::seed_from_u64(seed).fill_bytes(&mut bytes);
            panic::catch_unwind(|| fuzzing::solver(problem, &bytes, mistake.solution())).err()
        });
        let report = report.expect(mistake.name).downcast::<String>().unwrap();
        for part in ["--- input", "--- your solver", "To replay, call your solver on"] {
            assert!(report.contains(part), "{}: {report}", mistake.name);
        }
    }
}

#[test]
#[ignore = "repeats the search at five more seeds"]
fn catching_a_mistake_takes_neither_the_corpus_nor_a_lucky_seed() {
    for (problem, mistake, _) in mistakes(true).chain(mistakes(false)) {
        for seed in 1..=5 {
            let shapes = problem.shapes.iter().map(|shape| Recipe::named(shape.name, seed));
            let random = (0..3000).map(|index| problem.nth_random(seed, index));
            let caught = random
                .chain(shapes.rev())
                .any(|recipe| is_wrong(problem, mistake, &problem.case(&recipe).input));
            assert!(caught, "{} {} survived seed {seed}", problem.name, mistake.name);
        }
    }
}

#[test]
fn the_published_mistakes_are_the_ones_planted() {
    for (name, mistake, input, right) in [
        ("mecho", "start-unchecked", "2 5/MD/HH/", "0"),
        ("mecho", "misses-last-spread", "3 1/HHG/HGM/DGG/", "-1"),
        ("mecho", "bees-cross-home", "3 2/GMG/GGD/GGH/", "2"),
        ("mecho", "row-0-off-limits", "2 9/DG/MH/", "0"),
        ("tornado", "flat-alpha", "3/0 0 5/0 0 0/0 0 0/", "5"),
        ("bomberman", "plain-mod-4", "1 2 5/O./", "OO"),
        ("bomberman", "first-second-as-fifth", "1 2 1/.O/", ".O"),
        ("bomberman", "one-by-one", "1 3 3/OO./", "..."),
    ] {
        let (problem, input) = (gridjudge_problems::find(name).unwrap(), input.replace('/', "\n"));
        let mistake = problem.mistakes.iter().find(|known| known.name == mistake).unwrap();
        assert_eq!(problem.solve(&input), Ok(format!("{right}\n")), "{}", mistake.name);
        assert!(is_wrong(problem, mistake, &input), "{}", mistake.name);
    }
}

#[test]
fn each_problems_page_has_its_statement_its_limits_and_its_mistakes() {
    for problem in PROBLEMS {
        let path = format!("{}/../docs/{}.md", env!("CARGO_MANIFEST_DIR"), problem.name);
        let page = std::fs::read_to_string(&path).unwrap();
        let (_title, statement) = problem.statement.unwrap().split_once("\n\n").unwrap();
        let limits =
            format!("has {} s and {} MB.", problem.time_limit.as_secs(), problem.memory_limit);
        assert!(page.contains(statement) && page.contains(&limits), "{path} lacks one of the two");
        let row = |mistake: &Mistake| format!("| `{}` | {} |\n", mistake.name, mistake.about);
        let table: String = problem.mistakes.iter().map(row).collect();
        assert!(page.contains(&table), "{path} should have these rows:\n{table}");
    }
}
