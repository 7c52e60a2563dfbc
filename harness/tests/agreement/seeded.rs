//! The corpus, random cases and shapes, over every method.

use gridjudge_harness::{Case, PROBLEMS, Recipe, fuzzing};

use crate::{BUDGET, agrees, problem};

const CASES: u64 = 1500;

#[test]
fn the_corpus_is_legal_and_every_method_gives_its_answers() {
    for problem in PROBLEMS {
        let corpus = Case::corpus(problem);
        assert!(corpus.len() >= 8, "{} has too few cases", problem.name);
        for Case { origin, input, stored_output, .. } in corpus {
            assert_eq!(problem.validate(&input), Ok(()), "{origin}");
            assert_eq!(problem.solve(&input).ok(), stored_output, "{origin}");
            assert!(agrees(problem, &input, &origin), "no reference can afford {origin}");
            fuzzing::text(input.as_bytes());
        }
    }
}

fn random_cases_agree(name: &str) {
    let recipes = (0..CASES).map(|index| Recipe::nth_random(problem(name), 1, index));
    let agreed = recipes.filter(|recipe| agrees(problem(name), &recipe.build(), recipe)).count();
    assert!(agreed as u64 * 100 >= CASES * 95, "only {agreed} of {CASES} were affordable");
}

#[test]
fn random_forests_agree() {
    random_cases_agree("mecho");
}

#[test]
fn random_deserts_agree() {
    random_cases_agree("tornado");
}

#[test]
fn random_games_agree() {
    random_cases_agree("bomberman");
}

#[test]
fn every_shape_agrees_with_a_reference_at_small_sides() {
    for problem in PROBLEMS {
        for (shape, side) in
            problem.shapes.iter().flat_map(|shape| (3..=14).map(move |side| (shape, side)))
        {
            let recipe = Recipe::new(problem, Some(shape), side.into()).with_side(side);
            assert!(agrees(problem, &recipe.build(), recipe), "no reference can afford {recipe}");
        }
    }
}

/// At this size, for Mecho, that is the sweep against the binary search.
#[test]
fn every_shape_agrees_at_full_size() {
    for problem in PROBLEMS {
        for shape in problem.shapes {
            let recipe = Recipe::new(problem, Some(shape), 1);
            let input = recipe.build();
            let witnessed = agrees(problem, &input, recipe);
            assert!(witnessed || problem.name == "mecho", "no reference can afford {recipe}");
            assert_eq!(problem.reprint(&input).as_ref(), Ok(&input), "{recipe}");
        }
    }
}

/// A row of hives keeps the frontier wide until the stamps run out and the search must take over.
#[test]
fn a_wide_frontier_that_outlasts_the_stamps_agrees() {
    let mecho = problem("mecho");
    for bear_row in 28..38 {
        let row = |index: usize| match index {
            0 => "H".repeat(38),
            _ => "G".repeat(38),
        };
        let mut rows: Vec<String> = (0..38).map(row).collect();
        rows[bear_row].replace_range(..1, "M");
        rows[37].replace_range(37.., "D");
        let input = format!("38 9\n{}\n", rows.join("\n"));
        let expected = mecho.references[0].run(&input, 10 * BUDGET);
        for solver in mecho.solvers {
            assert_eq!(solver.run(&input, 0), expected, "{}, bear in row {bear_row}", solver.name);
        }
    }
}
