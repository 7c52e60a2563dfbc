//! A text input, and where it came from.

use std::fmt;
use std::path::PathBuf;

use crate::recipe::Recipe;

/// One input to try.
#[derive(Clone, Debug)]
pub struct Case {
    /// Where it came from.
    pub origin: Origin,
    /// The input.
    pub input: String,
    /// An answer that was stored with it.
    pub answer: Option<String>,
}

impl Case {
    /// A case with no answer.
    pub fn new(origin: Origin, input: String) -> Self {
        Self { origin, input, answer: None }
    }
}

/// Where an input came from. It displays as the way to get that input again.
#[derive(Clone, Debug)]
pub enum Origin {
    /// The built-in case with this name.
    Corpus(&'static str),
    /// A file of the problem's own.
    Fixed(PathBuf),
    /// A file that the user added.
    Test(PathBuf),
    /// The one case of a problem that has no input.
    Empty,
    /// A generator or a shape.
    Generated {
        /// How to make it.
        recipe: Recipe,
        /// The same for a person, as a command if there is one.
        words: String,
    },
    /// A generator, from a fuzzer's bytes.
    Fuzzer {
        /// The bytes.
        bytes: Vec<u8>,
        /// Which generator read them.
        size: FuzzSize,
    },
    /// A caller's own text.
    Given,
    /// A candidate in shrinking an input from this origin.
    Shrunk(Box<Origin>),
}

/// Which generator reads a fuzzer's bytes, and how far its sides go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FuzzSize {
    /// The usual generator, up to medium size.
    Small,
    /// The large generator, up to the statement's greatest side.
    Contest,
    /// The large generator, at that side.
    Full,
    /// The large generator, past that side too.
    PastContest,
}

impl Origin {
    /// Whether it is a test that the user gave.
    pub fn is_test(&self) -> bool {
        matches!(self, Self::Test(_))
    }

    /// How it was generated, if it was.
    pub fn recipe(&self) -> Option<&Recipe> {
        match self {
            Self::Generated { recipe, .. } => Some(recipe),
            _ => None,
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Corpus(name) => write!(f, "corpus case {name}"),
            Self::Fixed(path) | Self::Test(path) => path.display().fmt(f),
            Self::Empty => f.write_str("the empty input"),
            Self::Generated { words, .. } => f.write_str(words),
            Self::Fuzzer { .. } => f.write_str("the fuzzer's input"),
            Self::Given => f.write_str("the input given"),
            Self::Shrunk(origin) => write!(f, "an input that was being shrunk from {origin}"),
        }
    }
}
