//! The sand tornado.

pub(super) mod sparse;

mod edits;
mod generate;
mod large;
mod mistakes;
mod shapes;

use std::sync::LazyLock;
use std::time::Duration;

use gridjudge_naive::tornado as naive;
use gridjudge_solvers::MAX_SIDE;
use gridjudge_solvers::tornado::{self, Desert, SAND, SIDE};

use crate::examples::corpus;
use crate::failure::OrFailure;
use crate::grid::{Grid, split_header};
use gridjudge_differential::COMMAND;
use gridjudge_differential::{Feature, Method, Problem, SourceFile};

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

type Sand = Grid<u32>;

/// The greatest odd side that is not over this one.
fn odd(side: usize) -> usize {
    (side - 1) | 1
}

/// Each amount and a space, padded so that copying takes no branch, and the length of the two.
static WORDS: LazyLock<Vec<([u8; 5], usize)>> = LazyLock::new(|| {
    let word = |amount: u32| format!("{amount:<5}").into_bytes().try_into().expect("four digits");
    (0..=SAND.max).map(|amount| (word(amount), amount.to_string().len() + 1)).collect()
});

/// The input, with the centre emptied.
fn text(sand: &Sand) -> String {
    let mut text = format!("{}\n", sand.rows).into_bytes();
    text.reserve(5 * sand.cells.len());
    let centre = sand.rows / 2 * sand.columns + sand.columns / 2;
    for (row, amounts) in sand.cells.chunks(sand.columns).enumerate() {
        for (index, &amount) in (row * sand.columns..).zip(amounts) {
            let (word, length) = &WORDS[if index == centre { 0 } else { amount as usize }];
            text.extend_from_slice(word);
            text.truncate(text.len() - word.len() + length);
        }
        text.pop();
        text.push(b'\n');
    }
    String::from_utf8(text).expect("digits are ASCII")
}

fn read(input: &str) -> Option<Sand> {
    let ([side], words) = split_header(input)?;
    let mut cells = Vec::new();
    for word in words {
        cells.push(word.parse().ok().filter(|&amount| amount <= SAND.max)?);
    }
    Sand::from_cells(side as usize, side as usize, cells)
}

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
