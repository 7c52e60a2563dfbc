//! The engine's public calls, on problems that are declared here.

use gridjudge_harness::problems::BOMBERMAN;
use gridjudge_harness::{
    Answer, Comparison, Failure, Method, Problem, Recipe, Schedule, Unstructured, assert_problem,
    check, check_solver, compare, cross_check, draw, first_found,
};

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
    let error = Recipe::named(&BOMBERMAN, "typo", 0).unwrap_err();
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
    let kept = finding.keep_input().unwrap();
    assert_eq!(std::fs::read_to_string(&kept).unwrap(), finding.smallest.input);
    std::fs::remove_file(kept).unwrap();
}

#[test]
fn a_wrong_stored_answer_is_blamed_and_its_input_is_kept() {
    let input = "2 2 999\nO.\n..\n";
    let Comparison::Disagreed(found) = compare(&BOMBERMAN, input, Some("O\n"), 10_000) else {
        panic!()
    };
    let found = found.shrunk(&BOMBERMAN, 10_000);
    assert_eq!((found.actual.method, found.input.as_str()), (Answer::STORED, input));
}

#[test]
fn an_input_that_no_reference_can_afford_is_skipped_and_not_agreed() {
    assert!(matches!(compare(&BOMBERMAN, "1 1 9\nO\n", None, 0), Comparison::Skipped));
    assert_eq!(cross_check(&BOMBERMAN, "1 1 9\nO\n", 0).ok(), Some(Some("recurrence")));
    assert_eq!(cross_check(&BOMBERMAN, "1 1 9\nO\n", 1000).ok(), Some(Some("naive")));

    const REFUSING: &[Method] = &[Method::budgeted("naive", |_, _| Err(Failure::OverBudget))];
    static UNJUDGED: Problem = Problem::new("count", FAST, REFUSING, generate);
    let checked = check(&Schedule::new(&UNJUDGED, 0).with_random_cases(9), &());
    assert_eq!((checked.agreed, checked.skipped), (0, 10));
}

#[test]
fn the_search_gives_the_earliest_failure_with_any_number_of_workers() {
    for workers in [1, 7] {
        // The earlier of the two findings takes longer.
        let slow_first = |(): &mut (), index: u64| {
            std::thread::sleep(std::time::Duration::from_millis(20 * u64::from(index == 40)));
            (index >= 40).then_some(index)
        };
        assert_eq!(
            first_found(0..99, &mut vec![(); workers], || false, slow_first),
            (41, Some(40))
        );
    }
}
