//! The engine's public calls, on problems that are declared here.

use std::collections::HashSet;

use gridjudge_differential::{
    Author, Case, Failure, Method, Origin, Problem, Recipe, Schedule, Unstructured, assert_problem,
    check, check_solver, check_solver_on, cross_check, draw, first_found, fuzzing, keep_input,
};
use gridjudge_problems::BOMBERMAN;

/// Counts the `#` in a grid.
fn count(input: &str) -> Result<String, Failure> {
    Ok(format!("{}\n", input.matches('#').count()))
}

fn generate(source: &mut Unstructured<'_>, side: u32) -> String {
    let (rows, columns) = (draw::number(source, 1, side), draw::number(source, 1, side));
    let mut row =
        |_| (0..columns).map(|_| draw::one_of(source, &[".", "#"])).collect::<String>() + "\n";
    format!("{rows} {columns}\n{}", (0..rows).map(&mut row).collect::<String>())
}

fn validate(input: &str) -> Result<(), Failure> {
    let rows: Vec<&str> = input.lines().skip(1).collect();
    let header = format!("{} {}\n", rows.len(), rows.first().ok_or("no rows")?.len());
    let is_legal =
        input.starts_with(&header) && rows.concat().chars().all(|cell| ".#".contains(cell));
    if is_legal { Ok(()) } else { Err("not a grid".into()) }
}

const FAST: &[Method] = &[Method::new("fast", count)];
const NAIVE: &[Method] = &[Method::new("naive", count)];
static BARE: Problem = Problem::new("count", FAST, NAIVE, generate);
static VALIDATED: Problem = Problem::new("count", FAST, NAIVE, generate).with_validator(validate);

#[test]
fn a_problem_with_only_the_three_essentials_is_checked_and_shrunk() {
    assert_problem(&BARE);
    let stops_at_two = |input: &str| format!("{}\n", input.matches('#').count().min(2));
    for problem in [&BARE, &VALIDATED] {
        let finding = check_solver(problem, stops_at_two).unwrap_err();
        assert_eq!(finding.smallest.input, "1 3\n###\n");
    }
}

#[test]
fn generic_edits_shrink_a_failure_that_no_tiny_case_shows() {
    let blind_past_nine = |input: &str| {
        format!(
            "{}\n",
            input.lines().flat_map(|row| row.chars().take(9)).filter(|&cell| cell == '#').count()
        )
    };
    let finding = check_solver(&VALIDATED, blind_past_nine).unwrap_err();
    assert_eq!(finding.smallest.input, "1 10\n##########\n");
}

#[test]
fn a_problem_that_makes_no_sense_is_refused() {
    type Attempt = fn() -> Problem;
    let attempts: [(Attempt, &str); 5] = [
        (|| Problem::new("My Problem", FAST, NAIVE, generate), "a-z"),
        (|| Problem::new("a", &[], NAIVE, generate), "needs a solver"),
        (|| Problem::new("a", FAST, &[], generate), "needs a reference"),
        (|| Problem::new("a", FAST, FAST, generate), "used twice"),
        (|| Problem::new("a", FAST, NAIVE, generate).with_sides(9, 3), "sides"),
    ];
    for (attempt, reason) in attempts {
        let message = std::panic::catch_unwind(attempt).unwrap_err().downcast::<&str>().unwrap();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_misspelt_shape_is_an_error() {
    let error = BOMBERMAN.try_case(&Recipe::named("typo", 0)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "bomberman has no shape 'typo'; see `gridjudge gen bomberman --list`"
    );
}

#[test]
fn a_panic_comes_back_shrunk_with_its_message() {
    let finding = check_solver(&BOMBERMAN, |input| {
        assert!(input.lines().count() < 4, "out of bounds");
        BOMBERMAN.solve(input).unwrap()
    });
    let report = finding.unwrap_err().to_string();
    assert!(
        report.ends_with(
            "3 1 1\n.\n.\n.\n--- naive\n.\n.\n.\n--- your solver\npanicked: out of bounds\n"
        ),
        "{report}"
    );
}

#[test]
fn a_large_failure_shows_both_answers_where_they_differ() {
    let finding = check_solver(&BOMBERMAN, |input| {
        let right = BOMBERMAN.solve(input).unwrap();
        if right.lines().count() > 150 { right.replace('.', "O") } else { right }
    });
    let finding = finding.unwrap_err();
    assert!(finding.smallest.input.starts_with("151 1 1\n"));
    assert!(
        finding.to_string().ends_with("--- your solver, line 1 from column 1\nO\n"),
        "{finding}"
    );
    let kept = keep_input(&finding.smallest.input).unwrap();
    assert_eq!(std::fs::read_to_string(&kept).unwrap(), finding.smallest.input);
    std::fs::remove_file(kept).unwrap();
}

#[test]
fn a_wrong_stored_answer_is_blamed_and_its_input_is_kept() {
    let input = "2 2 999\nO.\n..\n";
    let test = Case { answer: Some("O\n".into()), ..Case::new(Origin::Given, input.into()) };
    let schedule = Schedule::new(&BOMBERMAN, 0).with_tests([test]);
    let found = check(&BOMBERMAN, &schedule, &()).unwrap().finding.unwrap().smallest;
    assert_eq!((found.actual.source, found.input.as_str()), (Author::Stored, input));
}

#[test]
fn an_input_that_no_reference_can_afford_is_skipped_and_not_agreed() {
    let witness =
        |budget| cross_check(&BOMBERMAN, "1 1 9\nO\n", budget).unwrap().unwrap().to_string();
    assert_eq!([witness(0), witness(1000)], ["recurrence", "naive"]);

    const REFUSING: &[Method] = &[Method::budgeted("naive", |_, _| Err(Failure::OverBudget))];
    static UNJUDGED: Problem = Problem::new("count", FAST, REFUSING, generate);
    let checked = check(&UNJUDGED, &Schedule::new(&UNJUDGED, 0).with_random_cases(9), &()).unwrap();
    assert_eq!((checked.agreed, checked.skipped), (0, 10));
}

#[test]
fn the_search_gives_the_earliest_failure_with_any_number_of_workers() {
    for workers in [1, 7] {
        // With company, the earlier of two findings ends only once the later one has begun.
        let barrier = std::sync::Barrier::new(workers.min(2));
        let slow_first = |(): &mut (), index: u64| {
            if index == 40 || index == 41 {
                barrier.wait();
            }
            (index >= 40).then_some(index)
        };
        assert_eq!(first_found(0..99, &mut vec![(); workers], || false, slow_first), Some(40));
    }
}

fn numbers(source: &mut Unstructured<'_>, count: u32) -> String {
    let numbers = (0..count).map(|_| source.arbitrary::<u64>().unwrap().to_string());
    numbers.collect::<Vec<_>>().join(" ") + "\n"
}

#[test]
fn a_generator_that_draws_more_than_a_grid_would_never_runs_dry() {
    static THIRSTY: Problem =
        Problem::new("count", FAST, NAIVE, |source, side| numbers(source, 500 * side));
    for side in [1, 30] {
        let input = THIRSTY.case(&Recipe::random(0).with_side(side)).input;
        assert_eq!(input.split_whitespace().collect::<HashSet<_>>().len(), 500 * side as usize);
    }
}

#[test]
fn a_generator_that_uses_up_its_bytes_on_purpose_gets_no_more() {
    static GREEDY: Problem = Problem::new("count", FAST, NAIVE, |source, _| {
        numbers(source, source.len().div_ceil(8) as u32)
    });
    assert_eq!(
        GREEDY.case(&Recipe::random(0).with_side(4)).input.split(' ').count(),
        (64 + 3 * 16) / 8
    );
}

#[test]
fn a_side_may_be_the_length_of_a_long_array() {
    static ARRAY: Problem = Problem::new("count", FAST, NAIVE, numbers).with_sides(1, 2_000_000);
    let input = ARRAY.case(&Recipe::large(0)).input;
    assert_eq!(input.split(' ').filter(|number| number.trim() != "0").count(), 2_000_000);
}

#[test]
fn a_count_and_its_lines_shrink_when_the_generator_reads_the_bytes_itself() {
    static LIST: Problem = Problem::new("count", FAST, NAIVE, |source, side| {
        let count = source.int_in_range(0..=side * 4).unwrap();
        let mut number = || source.int_in_range(1..=200).unwrap();
        format!(
            "{count}\n{}",
            (0..count).map(|_| format!("{} {}\n", number(), number())).collect::<String>()
        )
    });
    let fails_on_two_lines = |input: &str| {
        let has = |start| input.lines().skip(1).any(|line| line.starts_with(start));
        format!("{}\n", u8::from(has("77 ") && has("199 ")))
    };
    for seed in 0..5 {
        let finding = check_solver_on(&Schedule::new(&LIST, seed), fails_on_two_lines).unwrap_err();
        let mut lines: Vec<&str> = finding.smallest.input.lines().collect();
        lines.sort_unstable();
        assert_eq!(lines, ["199 1", "2", "77 1"], "seed {seed}");
    }
}

#[test]
fn a_solver_that_panics_is_shrunk_even_with_no_validator() {
    const PANICS: &[Method] = &[Method::new("fast", |input| {
        assert!(input.matches('#').count() < 30, "too many");
        count(input)
    })];
    static FRAGILE: Problem = Problem::new("count", PANICS, NAIVE, generate);
    let input =
        check(&FRAGILE, &Schedule::new(&FRAGILE, 0), &()).unwrap().finding.unwrap().smallest.input;
    assert_eq!(input.matches('#').count(), 30, "{input}");
}

#[test]
fn a_large_fuzz_input_shrinks_through_the_generator_that_made_it() {
    // Only the large generator makes a `!`, so the small one can make no input that fails.
    static MARKED: Problem = Problem::new("count", FAST, NAIVE, generate)
        .with_large_cases(|source, _| "!".repeat(draw::number(source, 1, 999) as usize) + "\n", 1);
    let fails_from_five = |input: &str| format!("{}\n", u8::from(input.contains("!!!!!")));
    let fuzz = || fuzzing::large_solver(&MARKED, &[0, 0, 0, 6], fails_from_five);
    let report = std::panic::catch_unwind(fuzz).unwrap_err().downcast::<String>().unwrap();
    assert!(report.contains("--- input\n!!!!!\n---"), "{report}");
}

#[test]
fn no_place_is_marked_in_outputs_that_a_checker_compares() {
    const LONG: &[Method] = &[Method::new("naive", |_| Ok("a\n".repeat(99)))];
    static ANY_ORDER: Problem = Problem::new("count", FAST, LONG, generate)
        .with_checker(|_, _, output| output.len() == 198);
    let report = check_solver(&ANY_ORDER, |_| "b\n".repeat(98)).unwrap_err().to_string();
    assert!(report.ends_with("--- your solver, the start of 196 bytes\nb\n"), "{report}");
}

#[test]
fn only_bomberman_has_a_letter_that_is_taken_for_a_digit() {
    let confusable = |problem: &Problem| problem.confusable;
    assert_eq!([confusable(&BOMBERMAN), confusable(&BARE)], [Some(('O', '0')), None]);
}

#[test]
fn a_solver_is_held_to_the_blanks_of_the_answer() {
    let indented = |input: &str| format!(" {}", gridjudge_problems::MECHO.solve(input).unwrap());
    assert!(check_solver(&gridjudge_problems::MECHO, indented).is_err());
}
