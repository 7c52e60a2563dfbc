//! What the judge asks of a problem, beyond what the core does. Any of it may be made at run time.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Result;
use gridjudge_differential::{self as differential, Case, Origin, accepts};

use crate::released::DEFAULT_CASES;
use crate::trial::TimeBound;
use crate::{Failure, Language, Limits, Note, Options, Outcome, Tally};

pub(crate) trait Problem: Sync {
    fn core(&self) -> &dyn differential::Problem;

    /// For a program in a compiled language.
    fn limits(&self) -> Limits;

    /// How many random cases there are by default, and what ends them early.
    fn usual_run(&self) -> (u64, TimeBound) {
        (DEFAULT_CASES, TimeBound::Patience)
    }

    /// The language of a source that the problem itself has.
    fn language_of(&self, _source: &Path) -> Option<Language> {
        None
    }

    /// Whether a program that is not C++17 is tried as C++23.
    fn takes_newest_cpp(&self) -> bool {
        false
    }

    /// Builds what it needs, while the program is being built.
    fn prepare(&self, _options: &Options) -> Result<()> {
        Ok(())
    }

    /// A right output, for an input that is not one of the cases.
    fn solve(&self, input: &str) -> Result<String>;

    /// Whether an output is right, given one that is.
    fn accepts(&self, input: &str, expected: &str, actual: &str) -> Result<bool> {
        Ok(accepts(self.core(), input, expected, actual))
    }

    /// The rule that decides whether an output is right, unless a checker does.
    fn comparison(&self) -> Option<differential::Comparison> {
        None
    }

    /// A reference that bears a failure's answer out, if one can. It is an error if one contradicts
    /// it.
    fn confirm(&self, _failure: &Failure, _origin: &dyn Origin) -> Result<Option<&'static str>> {
        Ok(None)
    }

    /// One of an endless list of small cases, of mixed sizes.
    fn random(&self, _seed: u64, _index: u64) -> Option<Case> {
        None
    }

    /// A few stored cases, and a few large ones.
    fn sample(&self, _seed: u64) -> [Vec<Case>; 2] {
        Default::default()
    }

    /// The input that this origin gives at so many tenths of its size.
    fn resized(&self, _origin: &dyn Origin, _tenths: u32) -> Option<String> {
        None
    }

    /// Varied inputs, from a little larger than this one upward.
    fn larger_than(&self, _input: &str) -> Box<dyn Iterator<Item = String>> {
        Box::new(std::iter::empty())
    }

    /// Adds what it knows to a verdict. It is an error if the verdict is worth nothing.
    fn conclude(&self, _outcome: &mut Outcome, _tally: &Tally) -> Result<Vec<Note>> {
        Ok(Vec::new())
    }

    fn lore(&self) -> &Lore {
        static NONE: Lore = Lore { features: Vec::new(), mistakes: Vec::new(), lookalike: None };
        &NONE
    }
}

/// What is known of the ways in which people fail a problem.
pub(crate) struct Lore {
    pub(crate) features: Vec<Feature>,
    pub(crate) mistakes: Vec<Mistake>,
    /// A letter of the problem, and the digit that people take it for.
    pub(crate) lookalike: Option<(char, char)>,
}

impl Lore {
    pub(crate) fn is_empty(&self) -> bool {
        self.features.is_empty() && self.mistakes.is_empty() && self.lookalike.is_none()
    }
}

type Closure<Argument, Output> = Box<dyn Fn(&str, &Argument) -> Option<Output> + Send + Sync>;

/// A number that describes an input.
pub(crate) struct Feature {
    pub(crate) name: String,
    /// Its value, for an input and the right answer.
    pub(crate) of: Closure<str, i64>,
    /// The values that it can be set to, if it can be.
    pub(crate) range: Option<RangeInclusive<i64>>,
    /// The input with another value, if that is legal.
    pub(crate) set: Closure<i64, String>,
}

impl Feature {
    pub(crate) fn of(&self, input: &str, answer: &str) -> Option<i64> {
        (self.of)(input, answer)
    }

    pub(crate) fn set(&self, input: &str, value: i64) -> Option<String> {
        (self.set)(input, &value)
    }
}

/// A solution with a usual fault.
pub(crate) struct Mistake {
    /// Words that go on from "a solution".
    pub(crate) about: String,
    /// What it prints, unless it crashes.
    pub(crate) output: Output,
}

type Output = Box<dyn Fn(&str) -> Option<String> + Send + Sync>;
