//! The table of problems.

use std::ops::RangeInclusive;
use std::time::Duration;

use arbitrary::Unstructured;
use gridjudge_naive::Refusal;
use gridjudge_solvers::ParseError;
use thiserror::Error;

use crate::shrink::Trial;

/// Portable, so a seed gives the same bytes on every machine.
pub(crate) type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// Every problem.
pub static PROBLEMS: &[Problem] =
    &[crate::mecho::PROBLEM, crate::tornado::PROBLEM, crate::bomberman::PROBLEM];

/// A problem: its limits, and plain functions over its text.
#[derive(Debug)]
pub struct Problem {
    /// As the command line spells it.
    pub name: &'static str,
    /// Its numbers on the Baekjoon Online Judge.
    pub aliases: &'static [&'static str],
    /// For a program in a compiled language.
    pub time_limit: Duration,
    /// For a program in a compiled language, in MiB.
    pub memory_limit: u64,
    /// The fast methods. The first is the default.
    pub solvers: &'static [Method],
    /// The literal simulations, most literal first.
    pub references: &'static [Method],
    /// Named inputs that expose particular mistakes.
    pub shapes: &'static [Shape],
    /// From the least side at which every shape fits, to the statement's greatest.
    pub(crate) sides: RangeInclusive<u32>,
    /// The longest side of a random case: past every word and vector boundary in the solvers.
    pub(crate) medium_side: u32,
    pub(crate) reprint: fn(&str) -> Result<String, Failure>,
    pub(crate) validate: fn(&str) -> Result<(), Failure>,
    /// As `reprint`, but through the constructor that takes values instead of the parser.
    pub(crate) from_values: fn(&str) -> Option<String>,
    /// A legal input from any bytes, with no side over the given one.
    pub(crate) generate: fn(&mut Unstructured<'_>, u32) -> String,
    /// Offers simpler versions of an input.
    pub(crate) propose: fn(&str, &mut Trial<'_>),
}

impl Problem {
    /// The problem with this name or BOJ number.
    pub fn find(name: &str) -> Option<&'static Self> {
        PROBLEMS.iter().find(|problem| {
            problem.name.eq_ignore_ascii_case(name) || problem.aliases.contains(&name)
        })
    }

    /// The judge's output, by the default solver.
    ///
    /// # Errors
    ///
    /// The text is not an input, or has no finite answer.
    pub fn solve(&self, input: &str) -> Result<String, Failure> {
        self.solvers[0].run(input, u64::MAX)
    }

    /// Checks the statement's limits and guarantees.
    ///
    /// # Errors
    ///
    /// [`Failure::Rejected`], with the first that is broken.
    pub fn validate(&self, input: &str) -> Result<(), Failure> {
        (self.validate)(input)
    }

    /// The same input, spelled as the judge would.
    ///
    /// # Errors
    ///
    /// [`Failure::Rejected`], if the solvers do not take it.
    pub fn reprint(&self, input: &str) -> Result<String, Failure> {
        (self.reprint)(input)
    }

    /// The shape with this name.
    pub fn shape(&self, name: &str) -> Option<&'static Shape> {
        self.shapes.iter().find(|shape| shape.name == name)
    }

    /// The statement's greatest side.
    pub fn full_side(&self) -> u32 {
        *self.sides.end()
    }

    /// The sides that a [`Recipe`](crate::Recipe) can have. Those past
    /// [`full_side`](Self::full_side) are for measuring scale, and break the statement's limit.
    pub fn buildable_sides(&self) -> RangeInclusive<u32> {
        *self.sides.start()..=gridjudge_solvers::MAX_SIDE
    }
}

/// One way to answer a problem.
#[derive(Debug)]
pub struct Method {
    /// As `--with` spells it.
    pub name: &'static str,
    pub(crate) run: fn(&str, u64) -> Result<String, Failure>,
}

impl Method {
    /// The judge's output. References look at no more than `budget` cells; solvers ignore it.
    ///
    /// # Errors
    ///
    /// Any [`Failure`] but a panic, which is not caught here.
    pub fn run(&self, input: &str, budget: u64) -> Result<String, Failure> {
        (self.run)(input, budget)
    }
}

/// A family of inputs, one for each side and seed.
#[derive(Debug)]
pub struct Shape {
    /// As `--shape` spells it.
    pub name: &'static str,
    /// What it is, and what it is aimed at.
    pub about: &'static str,
    pub(crate) build: fn(usize, &mut Rng) -> String,
}

/// Why there is no output.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Failure {
    /// The input is not accepted, for this reason.
    #[error("{0}")]
    Rejected(String),
    /// Mecho can eat for ever.
    #[error("{}", gridjudge_solvers::mecho::Unbounded)]
    Unbounded,
    /// A reference cannot afford the input.
    #[error("{}", Refusal::OverBudget)]
    OverBudget,
    /// A method panicked during a comparison, with this message.
    #[error("panicked: {0}")]
    Panicked(String),
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self::Rejected(error.to_string())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::OverBudget => Self::OverBudget,
            Refusal::Unbounded => Self::Unbounded,
            other => Self::Rejected(other.to_string()),
        }
    }
}
