//! An input, where it came from, and the answer stored with it.

use std::any::Any;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use gridjudge_differential as differential;

use super::problem::Problem;
use super::recipe::Recipe;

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
    /// Somewhere else, in words.
    Described(String),
}

impl differential::Origin for Origin {
    fn is_file(&self) -> bool {
        matches!(self, Self::File(_))
    }
}

impl From<&dyn differential::Origin> for Origin {
    fn from(origin: &dyn differential::Origin) -> Self {
        let own = (origin as &dyn Any).downcast_ref::<Self>().cloned();
        own.unwrap_or_else(|| Self::Described(origin.to_string()))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Corpus(name) => write!(f, "corpus case {name}"),
            Self::File(path) => path.display().fmt(f),
            Self::Generated(recipe) => recipe.fmt(f),
            Self::Fuzzer(_) => f.write_str("the fuzzer's input"),
            Self::Described(words) => f.write_str(words),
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

impl From<Recipe> for Case {
    fn from(recipe: Recipe) -> Self {
        Self::new(Origin::Generated(recipe), recipe.build())
    }
}

impl From<Case> for differential::Case {
    fn from(Case { origin, input, stored_output, .. }: Case) -> Self {
        Self { origin: Arc::new(origin), input, answer: stored_output }
    }
}
