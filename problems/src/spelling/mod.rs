//! Inputs of any size that are respelled, or broken at one place, against a plain reader.
//!
//! ```text
//! mecho parse        the problem, and the function that reads it
//! 3 2
//! GMG
//! g G  d             respelled: it must read as the clean text does
//! GG?                broken: it must be refused at line 4, column 3
//! ```
//!
//! Each parser has vector code for plain rows and a careful reader for the rest. A clean input tests
//! only the first, and a short one only the second.

mod damage;
mod respell;
mod sheet;

use std::fmt::Display;

use arbitrary::Unstructured;
use gridjudge_differential::{Failure, FuzzSize, Method, Problem, draw, fuzzing};
use gridjudge_solvers::ParseError;
use gridjudge_solvers::bomberman::Game;
use gridjudge_solvers::mecho::Forest;
use gridjudge_solvers::tornado::Desert;

use crate::PROBLEMS;
use sheet::Sheet;

const SOLVERS: &[Method] = &[Method::new("fast", fast)];
const REFERENCES: &[Method] = &[Method::new("plain", plain)];

pub(crate) const PROBLEM: Problem =
    Problem::new("spelling", SOLVERS, REFERENCES, |source, _| generate(source, FUZZED_SIDE).text)
        .with_validator(|_| Ok(()))
        .with_printer(|text| Ok(text.into()));

/// A longer side would take seconds for one input, and more memory than a fuzzer has.
const FUZZED_SIDE: usize = 2100;
/// Each change has so many bytes of its own, so that a mutation alters one change.
const CHANGE_BYTES: usize = 16;
/// So many bytes choose the size, the problem and the changes. The rest make the clean input.
pub const CHOICE_BYTES: usize = 8 + 4 * CHANGE_BYTES;

/// A generated input, before and after it was changed.
pub struct Spelling {
    /// The input as its generator made it.
    pub clean: String,
    /// Whether the change was meant to make it illegal.
    pub is_broken: bool,
    /// A line that names the problem and the parser, and then the changed input.
    pub text: String,
}

/// The input that these choices make. The first chooses its size, and 255 makes a side of up to `most_side`.
pub fn generate(source: &mut Unstructured<'_>, most_side: usize) -> Spelling {
    use FuzzSize::{Full, PastContest, Small};
    // Tiling a small input is the quickest way to a long side. Each doubling is rarer, as it is slower.
    let (size, tiled_side) = match draw::bytes(source) {
        [0..=149] => (Small, None),
        [150..=179] => (PastContest, None),
        [180..=183] => (Full, None),
        [184..=229] => (Small, Some(160)),
        [230..=249] => (Small, Some(400)),
        [250..=254] => (Small, Some(900)),
        [255] => (Small, Some(most_side)),
    };
    let shorter = draw::place(source, tiled_side.unwrap_or(2) / 2);
    let problem = draw::one_of(source, &[&PROBLEMS[0], &PROBLEMS[1], &PROBLEMS[2]]);
    let is_contest =
        draw::one_of(source, &[false, true]) && size != PastContest && tiled_side.is_none();
    let is_broken = draw::one_of(source, &[false, true]);
    let damage: [u8; CHANGE_BYTES] = draw::bytes(source);
    let respellings: [[u8; CHANGE_BYTES]; 3] = [(); 3].map(|()| draw::bytes(source));
    let count = draw::one_of(source, &[0, 0, 1, 1, 1, 2]) + usize::from(!is_broken);

    let mut sheet = Sheet::of(problem.name, &fuzzing::drawn_input(problem, size, source));
    if let Some(side) = tiled_side {
        sheet = sheet.tiled(side - shorter);
    }
    let clean = sheet.text();
    let broken = is_broken.then(|| damage::apply(&mut sheet, &mut Unstructured::new(&damage)));
    for respelling in &respellings[..count] {
        respell::apply(&mut sheet, &mut Unstructured::new(respelling), broken);
    }
    let parser = if is_contest { "parse_contest" } else { "parse" };
    Spelling { clean, is_broken, text: format!("{} {parser}\n{}", problem.name, sheet.text()) }
}

/// Every respelling and every damage once, on the problem's input tiled to this side. Random choices
/// would need minutes to pair each of them with so long a side.
pub fn each_change(name: &str, input: &str, side: usize) -> impl Iterator<Item = Spelling> {
    let sheet = Sheet::of(name, input).tiled(side);
    let clean = sheet.text();
    let respellings = respell::each_everywhere(&sheet).into_iter().map(|choices| (false, choices));
    let damages = damage::each_near_the_end().into_iter().map(|choices| (true, choices));
    respellings.chain(damages).map(move |(is_broken, choices)| {
        let mut changed = sheet.clone();
        let source = &mut Unstructured::new(&choices);
        if is_broken {
            damage::apply(&mut changed, source);
        } else {
            respell::apply(&mut changed, source, None);
        }
        Spelling {
            clean: clean.clone(),
            is_broken,
            text: format!("{name} parse\n{}", changed.text()),
        }
    })
}

/// The problem's name, whether the contest's limits hold, and the input.
fn parts(script: &str) -> (&str, bool, &str) {
    let (line, input) = script.split_once('\n').expect("a generated script");
    let (name, parser) = line.split_once(' ').expect("a generated script");
    (name, parser == "parse_contest", input)
}

fn fast(script: &str) -> Result<String, Failure> {
    let (name, is_contest, input) = parts(script);
    Ok(match name {
        "mecho" => read(input, if is_contest { Forest::parse_contest } else { Forest::parse }),
        "tornado" => read(input, if is_contest { Desert::parse_contest } else { Desert::parse }),
        _ => read(input, if is_contest { Game::parse_contest } else { Game::parse }),
    })
}

fn read<Input: Display + PartialEq>(
    input: &str,
    parse: fn(&str) -> Result<Input, ParseError>,
) -> String {
    match parse(input) {
        Ok(value) => {
            let printed = value.to_string();
            assert!(
                parse(&printed).is_ok_and(|again| again == value),
                "two values print alike, and differ"
            );
            printed
        }
        Err(error) => refusal(error.line, error.column),
    }
}

fn plain(script: &str) -> Result<String, Failure> {
    let (name, is_contest, input) = parts(script);
    Ok(gridjudge_naive::spelling::clean(name, is_contest, input)
        .unwrap_or_else(|(line, column)| refusal(line, column)))
}

fn refusal(line: usize, column: usize) -> String {
    format!("refused at line {line}, column {column}\n")
}
