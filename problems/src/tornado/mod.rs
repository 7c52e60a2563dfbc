//! The sand tornado.

pub(super) mod sparse;

mod edits;
mod generate;
mod large;
mod mistakes;
mod sand;
mod shapes;

use std::time::Duration;

use gridjudge_naive::tornado as naive;
use gridjudge_solvers::MAX_SIDE;
use gridjudge_solvers::tornado::{self, Desert, SAND, SIDE};

use crate::examples::corpus;
use crate::failure::OrFailure;
use gridjudge_differential::COMMAND;
use gridjudge_differential::{Feature, Method, Problem, SourceFile};
use sand::{read, text};

const SOLVERS: &[Method] = &[Method::new("fast", |text| {
    Ok(format!("{}\n", tornado::sand_lost(Desert::parse(text).or_failure()?)))
})];

const REFERENCES: &[Method] =
    &[Method::budgeted("naive", |text, budget| naive::solve(text, budget).or_failure())];

const FEATURES: &[Feature] = &[
    Feature::header("N", 0, 0..=0).with_setter(resize, SIDE.min as i64..=SIDE.max as i64),
    Feature::new("the largest amount", |input| {
        input.split_ascii_whitespace().skip(1).flat_map(str::parse).max().unwrap_or(0)
    })
    .with_setter(set_largest, 0..=SAND.max as i64),
    Feature::answer(),
];

pub(super) const PROBLEM: Problem =
    Problem::new("tornado", SOLVERS, REFERENCES, generate::generate)
        .with_command(COMMAND)
        .with_aliases(&["20057"])
        .with_limits(Duration::from_secs(1), 512)
        .with_sides(SIDE.min, SIDE.max)
        .with_test_sides(69, 1201, MAX_SIDE)
        .with_validator(|text| Desert::parse_contest(text).map(drop).or_failure())
        .with_printer(|text| Ok(Desert::parse(text).or_failure()?.to_string()))
        .with_invariant(invariant)
        .with_examples(|| corpus("tornado"))
        .with_shapes(shapes::SHAPES)
        .with_large_cases(large::generate, 8)
        .with_edits(edits::edit)
        .with_mistakes(mistakes::MISTAKES)
        .with_features(FEATURES)
        .with_statement(include_str!("statement.md"))
        .with_solution(SourceFile { name: "spiral.cpp", text: include_str!("solution.cpp") })
        .with_strict_validator(SourceFile {
            name: "validate.cpp",
            text: concat!(include_str!("../strict.hpp"), include_str!("validate.cpp")),
        });

fn resize(input: &str, side: i64) -> Option<String> {
    Some(text(&read(input)?.tiled(side as usize, side as usize)))
}

/// Sets the largest piles to this amount, and lowers any others that are above it.
fn set_largest(input: &str, amount: i64) -> Option<String> {
    let mut sand = read(input)?;
    let floor = sand.cells.iter().copied().max()?.min(amount as u32);
    sand.cells.iter_mut().filter(|cell| **cell >= floor).for_each(|cell| *cell = amount as u32);
    Some(text(&sand))
}

fn invariant(input: &str) {
    let sand = read(input).expect("a generated input");
    let amounts: Vec<u16> = sand.cells.iter().map(|&amount| amount as u16).collect();
    let from_values = Desert::new(sand.rows as u32, &amounts);
    assert!(from_values.ok() == Desert::parse(input).ok(), "values and text differ on\n{input}");
}
