//! The generators of small and medium inputs, and the shapes.

use std::collections::{BTreeSet, HashSet};

use gridjudge_differential::{Problem, Recipe, fuzzing};
use gridjudge_problems::PROBLEMS;

use crate::header;

const CASES: u64 = 3000;

fn random_inputs(name: &str) -> Vec<String> {
    let problem = gridjudge_problems::find(name).unwrap();
    (0..CASES).map(|index| problem.case(&problem.nth_random(0, index)).input).collect()
}

fn assert_share(what: &str, count: usize, percent: usize) {
    assert!(count * 100 >= CASES as usize * percent, "only {count} of {CASES} cases have {what}");
}

fn minutes(input: &str) -> i64 {
    gridjudge_problems::find("mecho").unwrap().solve(input).unwrap().trim().parse().unwrap()
}

#[test]
fn random_inputs_and_shapes_are_legal() {
    for problem in PROBLEMS {
        let random = (0..CASES).map(|index| problem.nth_random(5, index));
        let shapes = problem.shapes.iter().flat_map(|shape| {
            let sides = (1..=40).chain([problem.sides.full]);
            sides.map(move |side| Recipe::named(shape.name, side.into()).with_side(side))
        });
        for recipe in random.chain(shapes) {
            let case = problem.case(&recipe);
            assert_eq!(problem.validate(&case.input), Ok(()), "{}", case.origin);
        }
    }
}

#[test]
fn short_and_extreme_bytes_make_legal_inputs() {
    for problem in PROBLEMS {
        for byte in [0, 1, 6, 127, 128, 254, 255] {
            for length in [0, 1, 5, 20, 40, 500] {
                let bytes = vec![byte; length];
                fuzzing::small(problem, &bytes);
                // The first byte only chooses the size, and the largest takes long to judge.
                fuzzing::large(problem, &[&[0], &bytes[..]].concat());
            }
        }
    }
}

/// Whether every best route leaves the rectangle that has the bear and his home at its corners.
fn must_detour(input: &str) -> bool {
    let (header, rows) = input.split_once('\n').unwrap();
    let stride = rows.find('\n').unwrap() + 1;
    let [bear, home] = ['M', 'D'].map(|letter| rows.find(letter).unwrap());
    let between = |at: usize, axis: fn(usize, usize) -> usize| {
        let [at, bear, home] = [at, bear, home].map(|index| axis(index, stride));
        (bear.min(home)..=bear.max(home)).contains(&at)
    };
    // Trees outside it only hinder the bees, unless the bear needed that grass.
    let fenced = rows.char_indices().map(|(at, letter)| {
        let inside = between(at, |at, stride| at / stride) && between(at, |at, stride| at % stride);
        if letter == 'G' && !inside { 'T' } else { letter }
    });
    let fenced = format!("{header}\n{}", fenced.collect::<String>());
    let answer = gridjudge_problems::find("mecho").unwrap().solve(&fenced);
    answer.is_ok_and(|answer| answer.trim().parse::<i64>().unwrap() < minutes(input))
}

#[test]
fn mecho_outcomes_are_mixed() {
    let inputs = random_inputs("mecho");
    let count = |test: fn(&str) -> bool| inputs.iter().filter(|input| test(input)).count();
    assert_share("no escape", count(|input| minutes(input) == -1), 5);
    assert_share("no time to eat", count(|input| minutes(input) == 0), 15);
    assert_share("time to eat", count(|input| minutes(input) > 0), 30);
    assert!(count(|input| minutes(input) > 32) >= 10, "too few waits outlast the solver's stamps");
    assert_share("a route that must detour", count(must_detour), 3);
}

#[test]
fn tornado_and_bomberman_outcomes_are_mixed() {
    let answers = |name| {
        let problem = gridjudge_problems::find(name).unwrap();
        random_inputs(name).iter().map(|input| problem.solve(input).unwrap()).collect::<Vec<_>>()
    };
    let lost = answers("tornado");
    assert_share("no sand lost", lost.iter().filter(|lost| *lost == "0\n").count(), 2);
    assert_share("an answer of their own", lost.iter().collect::<HashSet<_>>().len(), 40);
    let boards = answers("bomberman");
    let mixed = boards.iter().filter(|board| board.contains('.') && board.contains('O'));
    assert_share("both bombs and gaps at the end", mixed.count(), 25);
}

#[test]
fn numbers_reach_their_limits_and_both_sides_of_each_boundary() {
    let assert_drawn = |name, place: usize, wanted: &[u32]| {
        let problem = gridjudge_problems::find(name).unwrap();
        let inputs = (0..CASES).map(|seed| problem.case(&Recipe::random(seed)).input);
        let drawn: BTreeSet<u32> = inputs.map(|input| header(&input)[place]).collect();
        let missed: Vec<_> = wanted.iter().filter(|number| !drawn.contains(number)).collect();
        assert!(missed.is_empty(), "{name} never drew {missed:?} as number {place}");
    };
    assert_drawn("mecho", 0, &[2, 15, 16, 17, 31, 32, 33, 63, 64, 65]);
    assert_drawn("mecho", 1, &[1, 2, 255, 256, 257, 999, 1000]);
    assert_drawn("tornado", 0, &[3, 15, 17, 31, 33, 63, 65]);
    assert_drawn("bomberman", 1, &[1, 15, 16, 17, 63, 64, 65, 127, 128, 129, 192, 193, 200]);
    assert_drawn("bomberman", 2, &[1, 2, 3, 4, 5, 999_999_997, 999_999_999, 1_000_000_000]);
}

#[test]
fn the_longest_corridor_has_the_largest_answer() {
    let mecho = gridjudge_problems::find("mecho").unwrap();
    let corridor = mecho.case(&Recipe::named("longest-corridor", 0)).input;
    assert_eq!(minutes(&corridor), 425_600);
}

fn fingerprint(problem: &Problem, recipes: impl Iterator<Item = Recipe>) -> u64 {
    let bytes = recipes.flat_map(|recipe| problem.case(&recipe).input.into_bytes());
    bytes.fold(0, |hash: u64, byte| hash.wrapping_mul(1_000_003).wrapping_add(byte.into()))
}

/// People keep `gen` commands in place of files. A change here breaks them, so a new shape goes at
/// the end of its list and gets a new row.
#[test]
fn a_seed_gives_the_same_bytes_as_ever() {
    // The problem, a run of its shapes, and how many random and large cases go before them.
    let pinned = [
        ("mecho", 0..15, 200, 0, 3955282591516784228),
        ("tornado", 0..7, 200, 0, 16065135216687070742),
        ("bomberman", 0..28, 200, 0, 7317352542013297801),
        ("mecho", 15..29, 0, 200, 3185505847509452882),
        ("tornado", 7..7, 0, 200, 15037191266007662029),
        ("bomberman", 28..28, 0, 200, 10354097246014080904),
        ("mecho", 29..31, 0, 0, 9766003612373255143),
        ("mecho", 31..34, 0, 0, 167896564648200608),
    ];
    for problem in PROBLEMS {
        let covered = pinned.iter().filter(|row| row.0 == problem.name).map(|row| row.1.len());
        assert_eq!(covered.sum::<usize>(), problem.shapes.len(), "pin {}'s shapes", problem.name);
    }
    let found = pinned.clone().map(|(name, shapes, random, large, _)| {
        let problem = gridjudge_problems::find(name).unwrap();
        let random = (0..random).map(|index| problem.nth_random(7, index));
        let large = (0..large).map(Recipe::large);
        let shapes = problem.shapes[shapes].iter().map(|shape| Recipe::named(shape.name, 7));
        fingerprint(problem, random.chain(large.chain(shapes).map(|recipe| recipe.with_side(40))))
    });
    assert_eq!(found, pinned.map(|row| row.4));
}
