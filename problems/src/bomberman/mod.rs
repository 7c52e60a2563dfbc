//! Bomberman 2.

pub(super) mod patch;

mod board;
mod edits;
mod generate;
mod large;
mod mistakes;
mod shapes;

use std::time::Duration;

use gridjudge_naive::bomberman as naive;
use gridjudge_solvers::MAX_SIDE;
use gridjudge_solvers::bomberman::{self, COLUMNS, Game, ROWS, SECONDS};

use crate::examples::corpus;
use crate::failure::OrFailure;
use board::{bomb_if, read, text};
use gridjudge_differential::COMMAND;
use gridjudge_differential::{Feature, Method, Problem, SourceFile};

const SOLVERS: &[Method] =
    &[Method::new("fast", |text| Ok(bomberman::play(Game::parse(text).or_failure()?).to_string()))];

const REFERENCES: &[Method] = &[
    Method::budgeted("naive", |text, budget| naive::solve(text, budget).or_failure()),
    Method::budgeted("recurrence", |text, budget| {
        naive::solve_by_recurrence(text, budget).or_failure()
    }),
];

const FEATURES: &[Feature] = &[
    Feature::header("R", 0, 0..=0)
        .with_setter(|input, rows| resize(input, Some(rows), None), 1..=ROWS.max as i64),
    Feature::header("C", 1, 0..=0)
        .with_setter(|input, columns| resize(input, None, Some(columns)), 1..=COLUMNS.max as i64),
    Feature::header("N", 2, 1..=SECONDS.max as i64),
    Feature::new("the number of bombs", |input| input.matches('O').count() as i64),
];

pub(super) const PROBLEM: Problem = Problem::new(
    "bomberman",
    SOLVERS,
    REFERENCES,
    generate::generate,
)
.with_command(COMMAND)
.with_aliases(&["16919"])
.with_lookalikes(&[(
    "16918",
    "Bomberman has the same rules as 16919, but N is at most 200 there and 1,000,000,000 here, \
         so a program that steps through every second passes there and is too slow here",
)])
.with_limits(Duration::from_secs(2), 512)
.with_sides(ROWS.min, ROWS.max)
.with_test_sides(ROWS.max, MAX_SIDE, MAX_SIDE)
.with_validator(|text| Game::parse_contest(text).map(drop).or_failure())
.with_printer(|text| Ok(Game::parse(text).or_failure()?.to_string()))
.with_invariant(invariant)
.with_examples(|| corpus("bomberman"))
.with_shapes(shapes::SHAPES)
.with_large_cases(large::generate, 24)
.with_edits(edits::edit)
.with_mistakes(mistakes::MISTAKES)
.with_features(FEATURES)
.with_confusable(('O', '0'))
.with_statement(include_str!("statement.md"))
.with_solution(SourceFile { name: "cycle.cpp", text: include_str!("solution.cpp") })
.with_strict_validator(SourceFile {
    name: "validate.cpp",
    text: concat!(include_str!("../strict.hpp"), include_str!("validate.cpp")),
});

fn resize(input: &str, rows: Option<i64>, columns: Option<i64>) -> Option<String> {
    let (board, seconds) = read(input)?;
    let side = |wanted: Option<i64>, kept| wanted.map_or(kept, |side| side as usize);
    Some(text(&board.tiled(side(rows, board.rows), side(columns, board.columns)), seconds))
}

fn invariant(input: &str) {
    let (board, seconds) = read(input).expect("a generated input");
    let bombs: Vec<bool> = board.cells.iter().map(|&cell| cell == bomb_if(true)).collect();
    let from_values = Game::new(board.rows as u32, board.columns as u32, seconds, &bombs);
    assert!(from_values.ok() == Game::parse(input).ok(), "values and text differ on\n{input}");
}
