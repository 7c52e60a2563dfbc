//! A declared problem as the core sees it.

use std::borrow::Cow;
use std::time::Duration;

use anyhow::Result;

use super::Problem;
use super::spelling::first_departure;
use crate::case::{Case, Origin};
use crate::comparison::Comparison;
use crate::files::decode;
use crate::guard::caught;
use crate::problem::{AnyProblem, Checker, Edits, Legality, Limits, Pitfalls, Profile, Reader};
use crate::recipe::Recipe;
use crate::shrinker::Recording;
use crate::solver::{Purpose, Solver};
use crate::stage::{Stage, StageKind};

const RANDOM_CASES: u64 = 6000;
const RANDOM_TIME: Duration = Duration::from_secs(25);

/// A function of an input, a right output and another output, which says whether that is right too.
#[derive(Clone, Copy, Debug)]
pub(super) struct CheckerFunction(pub(super) fn(&str, &str, &str) -> bool);

impl Checker for CheckerFunction {
    /// The function is asked only when the two differ, and a panic means no.
    fn objection(&self, input: &str, expected: &str, actual: &str) -> Result<Option<String>> {
        let is_right = Comparison::default().accepts(expected, actual)
            || caught("the checker", || self.0(input, expected, actual)) == Ok(true);
        Ok((!is_right).then(String::new))
    }
}

/// So many shapes are tried early, so that an array that is too short shows soon.
const EARLY_SHAPES: u64 = 2;
/// Shapes are also tried at this side, which a literal simulation can afford.
const SMALL_SIDE: u32 = 17;

impl AnyProblem for Problem {
    fn profile(&self) -> Profile {
        Profile {
            early_shapes: EARLY_SHAPES,
            limits: Limits { time: self.time_limit, memory: self.memory_limit << 20 },
            random_cases: RANDOM_CASES,
            random_time: RANDOM_TIME,
            sides: Some(self.sides),
            long_bytes: usize::MAX,
            has_input: true,
            has_official_tests: false,
            takes_newest_cpp: false,
        }
    }

    /// The shortest come first.
    fn examples(&self) -> Stage<'_> {
        let mut examples = (self.examples)();
        examples.sort_by_key(|example| (example.input.len(), example.name));
        Stage::new(StageKind::Stored, examples.len() as u64, move |place| {
            let example = &examples[place as usize];
            let case = Case::new(Origin::Corpus(example.name), example.input.to_owned());
            Ok(Case { answer: Some(example.output.to_owned()), ..case })
        })
    }

    fn random_recipe(&self, seed: u64, index: u64) -> Option<Recipe> {
        Some(self.nth_random(seed, index))
    }

    fn shapes(&self) -> Result<Vec<String>> {
        Ok(self.shapes.iter().map(|shape| shape.name.into()).collect())
    }

    fn small_shapes(&self, seed: u64) -> Vec<Recipe> {
        let side = SMALL_SIDE.min(self.sides.full);
        self.shapes.iter().map(|shape| Recipe::named(shape.name, seed).with_side(side)).collect()
    }

    fn named_generators(&self) -> Result<Vec<(String, String)>> {
        Ok(self.shapes.iter().map(|shape| (shape.name.into(), shape.about.into())).collect())
    }

    fn generate(&self, recipe: &Recipe, _: Purpose) -> Result<Case> {
        self.try_case(recipe)
    }

    fn refusal(&self, input: &str, _: Purpose) -> Result<Option<String>> {
        Ok(self.validate(input).err().map(|failure| failure.to_string()))
    }

    fn normalized<'a>(&self, text: &'a str, reader: Reader) -> Result<Cow<'a, str>> {
        if reader == Reader::Solver {
            return Ok(self.tidied(text));
        }
        if reader == Reader::Contestant {
            self.validate(text)?;
        }
        Ok(self.reprint(text)?.into())
    }

    fn legality(&self, bytes: &[u8]) -> Result<Legality> {
        Ok(match self.normalized(&decode(bytes), Reader::Contestant) {
            Ok(exact) => {
                first_departure(bytes, exact.as_bytes()).map_or(Legality::Legal, Legality::Untidy)
            }
            Err(reason) => Legality::Illegal(reason.to_string()),
        })
    }

    fn solvers(&self) -> Result<Vec<&dyn Solver>> {
        Ok(self.solvers.iter().map(|method| method as &dyn Solver).collect())
    }

    fn references(&self) -> Vec<&dyn Solver> {
        self.references.iter().map(|method| method as &dyn Solver).collect()
    }

    fn checker(&self) -> Option<&dyn Checker> {
        self.checker.as_ref().map(|checker| checker as &dyn Checker)
    }

    fn record(&self, origin: &Origin) -> Option<Recording<'_>> {
        self.recording(origin)
    }

    fn edits(&self) -> Edits {
        match self.edit {
            Some(edit) => Edits::Own(edit),
            None if self.validate.is_some() => Edits::Generic,
            None => Edits::None,
        }
    }

    fn cost(&self, input: &str) -> usize {
        (self.cost)(input)
    }

    fn pitfalls(&self) -> Pitfalls {
        Pitfalls { features: self.features, mistakes: self.mistakes, confusable: self.confusable }
    }
}
