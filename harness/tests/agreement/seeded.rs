//! The corpus and the default schedule, over every method.

use gridjudge_harness::problems::MECHO;
use gridjudge_harness::{Case, PROBLEMS, Recipe, assert_problem, cross_check, fuzzing};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{BUDGET, agrees};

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
        let shapes = problem.shapes.iter().map(|shape| Recipe::shaped(problem, shape, 0));
        for recipe in shapes.chain((0..40).map(|seed| Recipe::large(problem, seed))) {
            for recipe in (3..=14).map(|side| recipe.with_side(side)) {
                assert!(
                    agrees(problem, &recipe.build(), recipe),
                    "no reference can afford {recipe}"
                );
            }
        }
    }
}

#[test]
fn every_shape_is_printed_as_it_was_read() {
    for problem in PROBLEMS {
        for recipe in problem.shapes.iter().map(|shape| Recipe::shaped(problem, shape, 1)) {
            let input = recipe.build();
            assert!(problem.reprint(&input).as_ref() == Ok(&input), "{recipe}");
        }
    }
}

/// Elsewhere the textbook mostly confirms an answer. Here it must find one.
#[test]
fn the_textbook_search_finds_the_simulations_answers() {
    let [naive, textbook] = MECHO.references else { panic!("Mecho has two references") };
    let mut compared = 0;
    for recipe in (0..3000).map(|index| Recipe::nth_random(&MECHO, 9, index)) {
        let input = recipe.build();
        if let Ok(answer) = naive.run(&input, BUDGET / 8) {
            assert_eq!(textbook.run(&input, 0), Ok(answer), "{recipe}");
            compared += 1;
        }
    }
    assert!(compared > 2700, "only {compared} were affordable");
}

#[test]
fn the_simulation_is_the_witness_wherever_it_is_affordable() {
    let witness = |side| {
        let input = Recipe::named(&MECHO, "maze", 0).unwrap().with_side(side).build();
        cross_check(&MECHO, &input, BUDGET).unwrap()
    };
    assert_eq!([witness(15), witness(800)], [Some("naive"), Some("textbook")]);
}
