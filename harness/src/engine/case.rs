//! An input, where it came from, and the answer stored with it.

use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;

use super::problem::Problem;
use super::recipe::Recipe;

/// A file's bytes as text: UTF-8, or UTF-16 after a byte-order mark. Bytes that are neither become
/// U+FFFD, which the parsers reject with its place.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A case that is built into a problem.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// What it shows.
    pub name: &'static str,
    /// The input.
    pub input: &'static str,
    /// The right output.
    pub output: &'static str,
}

/// One input to try.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// Where it came from.
    pub origin: Origin,
    /// The input.
    pub input: String,
    /// The stored answer, for a case that has one.
    pub stored_output: Option<String>,
    /// The file that holds that answer.
    pub answer_file: Option<PathBuf>,
}

/// Where a case came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Origin {
    /// The built-in case with this name.
    Corpus(&'static str),
    /// This `.in` file.
    File(PathBuf),
    /// A generator or a shape.
    Generated(Recipe),
    /// The generator, from these bytes of a fuzzer's.
    Fuzzer(Vec<u8>),
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Corpus(name) => write!(f, "corpus case {name}"),
            Self::File(path) => path.display().fmt(f),
            Self::Generated(recipe) => recipe.fmt(f),
            Self::Fuzzer(_) => f.write_str("the fuzzer's input"),
        }
    }
}

impl Case {
    pub(crate) fn new(origin: Origin, input: String) -> Self {
        Self { origin, input, stored_output: None, answer_file: None }
    }

    /// The built-in cases, shortest first.
    pub fn corpus(problem: &Problem) -> Vec<Self> {
        let mut examples = (problem.examples)();
        examples.sort_by_key(|example| (example.input.len(), example.name));
        let cases = examples.into_iter().map(|example| Self {
            stored_output: Some(example.output.to_owned()),
            ..Self::new(Origin::Corpus(example.name), example.input.to_owned())
        });
        cases.collect()
    }
}

impl Problem {
    /// The built-in case that best shows the rules.
    pub fn sample(&self) -> Option<Example> {
        (self.examples)().first().copied()
    }
}

impl From<Recipe> for Case {
    fn from(recipe: Recipe) -> Self {
        Self::new(Origin::Generated(recipe), recipe.build())
    }
}
