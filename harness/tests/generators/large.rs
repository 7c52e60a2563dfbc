//! The large generators.

use std::collections::HashSet;

use gridjudge_differential::{Problem, Recipe, Schedule, StageKind, fuzzing};
use gridjudge_problems::PROBLEMS;
use gridjudge_problems::{BOMBERMAN, TORNADO};

use crate::header;

fn large_inputs(problem: &'static Problem) -> Vec<String> {
    let schedule = Schedule::new(problem, 0).past_contest();
    let is_random = |kind| matches!(kind, StageKind::Large | StageKind::PastContest);
    schedule.cases(is_random).map(|case| case.unwrap().input).collect()
}

#[test]
fn a_large_recipe_is_legal_at_any_side() {
    for problem in PROBLEMS {
        for seed in 0..3000 {
            let case = problem.case(&Recipe::large(seed).with_side(seed as u32 % 40));
            assert_eq!(problem.validate(&case.input), Ok(()), "{}", case.origin);
        }
    }
}

#[test]
fn only_the_stage_past_the_contest_breaks_its_limits() {
    for problem in PROBLEMS {
        for stage in Schedule::new(problem, 3).with_random_cases(1500).past_contest().stages() {
            let is_legal = stage.kind != StageKind::PastContest;
            for case in stage.into_cases().map(Result::unwrap) {
                assert_eq!(problem.validate(&case.input).is_ok(), is_legal, "{}", case.origin);
            }
        }
    }
}

#[test]
fn the_schedule_and_the_fuzzers_reach_a_side_of_1100() {
    let side = |input: &str| input.lines().count().max(input.lines().last().unwrap().len() / 5);
    for problem in PROBLEMS {
        let schedule = Schedule::new(problem, 0).past_contest();
        let mut past = schedule.cases(|kind| kind == StageKind::PastContest);
        assert!(past.any(|case| side(&case.unwrap().input) > 1100), "{}", problem.name);
        let mut fuzzed = (0..=255).map(|byte| {
            fuzzing::input(problem, gridjudge_differential::FuzzSize::PastContest, &[255, byte, 2])
        });
        assert!(
            fuzzed.any(|input| header(&input).iter().take(2).any(|&side| side > 1100)),
            "{}",
            problem.name
        );
    }
}

#[test]
#[ignore = "builds dozens of full-size inputs"]
fn deserts_range_from_the_fullest_to_ones_whose_middle_decides_the_answer() {
    let inputs = large_inputs(&TORNADO);
    let lost = |input: &str| TORNADO.solve(input).unwrap().trim().parse::<u64>().unwrap();
    assert!(inputs.iter().any(|input| lost(input) > 1 << 21));
    assert!(
        inputs.iter().map(|input| lost(input)).collect::<HashSet<_>>().len() * 4
            >= inputs.len() * 3
    );
    // One more grain next to the centre.
    let is_tight = |input: &&String| {
        let mut words: Vec<String> = input.split_inclusive([' ', '\n']).map(String::from).collect();
        let index = words.len() / 2 - 1;
        words[index] = format!("{} ", words[index].trim().parse::<u32>().unwrap() % 1000 + 1);
        lost(&words.concat()) != lost(input)
    };
    assert!(inputs.iter().filter(is_tight).count() >= 2);
}

#[test]
fn boards_are_long_both_ways_and_end_with_bombs_and_gaps() {
    let inputs = large_inputs(&BOMBERMAN);
    let is_mixed = |input: &&String| {
        let board = BOMBERMAN.solve(input).unwrap();
        board.contains('.') && board.contains('O')
    };
    let headers: Vec<Vec<u32>> =
        inputs.iter().filter(is_mixed).map(|input| header(input)).collect();
    assert!(headers.len() * 2 >= inputs.len());
    for (axis, phase) in [(0, 1), (0, 3), (1, 1), (1, 3)] {
        let is_long = |header: &Vec<u32>| header[axis] > 4096 && header[2] % 4 == phase;
        assert!(headers.iter().any(is_long), "axis {axis}, second {phase} mod 4");
    }
}
