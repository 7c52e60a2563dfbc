//! The corpus and the default schedule, over every method.

use gridjudge_differential::{Case, Recipe, assert_problem, cross_check, fuzzing};
use gridjudge_problems::MECHO;
use gridjudge_problems::PROBLEMS;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{BUDGET, agrees};

#[test]
fn the_corpus_is_legal_and_every_method_gives_its_answers() {
    for problem in PROBLEMS {
        let corpus = problem.examples();
        assert!(corpus.len() >= 8, "{} has too few cases", problem.name);
        for Case { origin, input, answer, .. } in corpus {
            assert_eq!(problem.validate(&input), Ok(()), "{origin}");
            assert_eq!(problem.solve(&input).ok(), answer, "{origin}");
            assert!(agrees(problem, &input, &origin), "no reference can afford {origin}");
            fuzzing::text(problem, &input);
        }
    }
}

#[test]
fn every_case_of_the_schedule_agrees_with_a_reference() {
    PROBLEMS.iter().for_each(assert_problem);
}

#[test]
fn the_fuzz_targets_pass_on_seeded_bytes() {
    for problem in PROBLEMS {
        for seed in 0..600 {
            println!("{}, seed {seed}", problem.name);
            let mut bytes = [0; 4000];
            Xoshiro256PlusPlus::seed_from_u64(seed).fill_bytes(&mut bytes);
            fuzzing::small(problem, &bytes);
            if seed % 6 == 0 {
                fuzzing::large(problem, &bytes);
            }
        }
    }
}

#[test]
fn shapes_and_large_cases_agree_with_the_literal_simulation_at_small_sides() {
    for problem in PROBLEMS {
        let shapes = problem.shapes.iter().map(|shape| Recipe::named(shape.name, 0));
        for recipe in shapes.chain((0..40).map(Recipe::large)) {
            for recipe in (3..=14).map(|side| recipe.with_side(side)) {
                let Case { origin, input, .. } = problem.case(&recipe);
                assert!(agrees(problem, &input, &origin), "no reference can afford {origin}");
            }
        }
    }
}

#[test]
fn every_shape_is_printed_as_it_was_read() {
    for problem in PROBLEMS {
        for recipe in problem.shapes.iter().map(|shape| Recipe::named(shape.name, 1)) {
            let Case { origin, input, .. } = problem.case(&recipe);
            assert!(problem.reprint(&input).as_ref() == Ok(&input), "{origin}");
        }
    }
}

/// Elsewhere the textbook mostly confirms an answer. Here it must find one.
#[test]
fn the_textbook_search_finds_the_simulations_answers() {
    let [naive, textbook] = MECHO.references else { panic!("Mecho has two references") };
    let mut compared = 0;
    for recipe in (0..3000).map(|index| MECHO.nth_random(9, index)) {
        let Case { origin, input, .. } = MECHO.case(&recipe);
        if let Ok(answer) = naive.run(&input, BUDGET / 8) {
            assert_eq!(textbook.run(&input, 0), Ok(answer), "{origin}");
            compared += 1;
        }
    }
    assert!(compared > 2700, "only {compared} were affordable");
}

#[test]
fn the_simulation_is_the_witness_wherever_it_is_affordable() {
    let witness = |side| {
        let input = MECHO.case(&Recipe::named("maze", 0).with_side(side)).input;
        cross_check(&MECHO, &input, BUDGET).unwrap().unwrap().to_string()
    };
    assert_eq!([witness(15), witness(800)], ["naive", "textbook"]);
}
