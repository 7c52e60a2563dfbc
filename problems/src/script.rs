//! What the problems whose inputs are scripts share.

use arbitrary::Unstructured;
use gridjudge_differential::{Method, Problem, draw};
use gridjudge_solvers::{MAX_SIDE, ParseError, ValueError};

/// Only the generator writes scripts, so shrinking goes through its bytes.
pub(super) const fn script(
    name: &'static str,
    solvers: &'static [Method],
    references: &'static [Method],
    generate: fn(&mut Unstructured<'_>, u32) -> String,
) -> Problem {
    let problem = Problem::new(name, solvers, references, generate);
    problem.with_validator(|_| Ok(())).with_printer(|text| Ok(text.into())).with_cost(cost)
}

/// A script starts with the side of its grid.
fn cost(script: &str) -> usize {
    let side = script.split(' ').next().and_then(|side| side.parse().ok());
    script.len() + side.unwrap_or(0_usize).pow(2) / 32
}

/// A side from `least` to the solvers' limit. Each doubling is about as likely as any other, and the
/// last is likelier, since it shows every fault that needs only a long side.
pub(super) fn huge_side(source: &mut Unstructured<'_>, least: usize) -> usize {
    let most = MAX_SIDE >> draw::one_of(source, &[7, 6, 5, 4, 3, 2, 2, 1, 0, 0, 0]);
    let side = most / 2 + draw::place(source, most as usize / 2) as u32 + 1;
    least.max(side as usize)
}

/// The way in which an input reaches the solver.
pub(super) fn entry(source: &mut Unstructured<'_>) -> &'static str {
    draw::one_of(source, &["text", "text", "text", "text", "values", "values", "values", "printed"])
}

/// Builds an input in the way that [`entry`] chose.
pub(super) fn enter<Input: ToString>(
    entry: &str,
    text: impl FnOnce() -> String,
    parse: fn(&str) -> Result<Input, ParseError>,
    from_values: impl FnOnce() -> Result<Input, ValueError>,
) -> Result<Input, String> {
    let parse = |text: String| parse(&text).map_err(|error| error.to_string());
    let from_values = || from_values().map_err(|error| error.to_string());
    match entry {
        "text" => parse(text()),
        "values" => from_values(),
        _ => parse(from_values()?.to_string()),
    }
}

/// The numbers in a line of a script.
pub(super) fn numbers(line: &str) -> Vec<usize> {
    line.split(' ').flat_map(str::parse).collect()
}

/// A script's first line, as its numbers and its last word, and the rest.
pub(super) fn head<const N: usize>(script: &str) -> ([usize; N], &str, &str) {
    let (line, rest) = script.split_once('\n').expect("a generated script");
    let (_, word) = line.rsplit_once(' ').expect("a generated script");
    (numbers(line).try_into().expect("a generated script"), word, rest)
}
