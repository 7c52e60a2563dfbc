//! Mecho the bear.

pub(super) mod calls;

mod edits;
mod features;
mod generate;
mod large;
mod map;
mod mistakes;
mod shapes;
mod texture;
mod tighten;

use std::borrow::Cow;
use std::time::Duration;

use gridjudge_naive::mecho::{self as naive, textbook};
use gridjudge_solvers::MAX_SIDE;
use gridjudge_solvers::mecho::{self, Forest, SIDE, Unbounded};

pub(super) use map::terrain;

use crate::examples::corpus;
use crate::failure::OrFailure;
use gridjudge_differential::COMMAND;
use gridjudge_differential::{Failure, Method, Problem, SourceFile};

const SOLVERS: &[Method] = &[
    Method::consuming("fast", |text| print(mecho::sweep(forest(text)?))),
    Method::consuming("bisect", |text| print(mecho::bisect(forest(text)?))),
];

const REFERENCES: &[Method] = &[
    Method::budgeted("naive", |text, budget| naive::solve(text, budget).or_failure()),
    Method::new("textbook", |text| textbook::solve(text).or_failure()).with_confirmation(confirms),
];

pub(super) const PROBLEM: Problem = Problem::new("mecho", SOLVERS, REFERENCES, generate::generate)
    .with_command(COMMAND)
    .with_aliases(&["5465"])
    .with_limits(Duration::from_secs(1), 128)
    .with_sides(3, SIDE.max)
    .with_test_sides(70, 1200, MAX_SIDE)
    .with_unbounded_cause("the bees never reach M, so the bear can eat for ever")
    .with_validator(validate)
    .with_printer(|text| Ok(Forest::parse(text).or_failure()?.to_string()))
    .with_invariant(invariant)
    .with_examples(|| corpus("mecho"))
    .with_shapes(shapes::SHAPES)
    .with_large_cases(large::generate, 48)
    .with_edits(edits::edit)
    .with_mistakes(mistakes::MISTAKES)
    .with_features(features::FEATURES)
    .with_statement(include_str!("statement.md"))
    .with_solution(SourceFile { name: "sweep.cpp", text: include_str!("solution.cpp") })
    .with_strict_validator(SourceFile {
        name: "validate.cpp",
        text: concat!(include_str!("../strict.hpp"), include_str!("validate.cpp")),
    });

/// The text is freed here, since it is as large as the forest.
fn forest(text: Cow<'_, str>) -> Result<Forest, Failure> {
    Forest::parse(&text).or_failure()
}

fn print(answer: Result<Option<u32>, Unbounded>) -> Result<String, Failure> {
    let minutes = answer.map_err(|Unbounded| Failure::Unbounded)?;
    Ok(format!("{}\n", minutes.map_or(-1, i64::from)))
}

fn confirms(text: &str, output: &str) -> bool {
    let answer = output.trim_ascii_end().parse().ok();
    // "07" and "+7" parse too, and are wrong.
    let answer = answer.filter(|answer: &i32| answer.to_string() == output.trim_ascii_end());
    answer.is_some_and(|answer| textbook::confirms(text, answer) == Ok(true))
}

fn validate(text: &str) -> Result<(), Failure> {
    let kept = Forest::parse_contest(text).or_failure()?.check_guarantees();
    kept.map_err(Failure::rejected)
}

fn invariant(input: &str) {
    let (map, speed) = map::read(input).expect("a generated input");
    let terrain = map.cells.iter().map(|&letter| terrain(letter));
    let from_values = Forest::new(map.rows as u32, speed, &terrain.collect::<Vec<_>>());
    assert!(from_values.ok() == Forest::parse(input).ok(), "values and text differ on\n{input}");
}
