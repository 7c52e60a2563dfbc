//! What a problem is. Every command, and all of the core, sees a problem through this trait.

use std::borrow::Cow;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::case::{Case, Origin};
use crate::comparison::Comparison;
use crate::feature::Feature;
use crate::mistake::Mistake;
use crate::note::Note;
use crate::recipe::Recipe;
use crate::shrinker::{Recording, Shrinker, Way};
use crate::solver::{Purpose, Solver};
use crate::stage::Stage;
use crate::tally::{Bound, Coverage};

/// A problem of either kind: functions that are declared in Rust, or programs on disk.
///
/// An error from any method means that one of the problem's own parts could not do its job.
#[allow(clippy::missing_errors_doc, reason = "it is said once, above")]
pub trait AnyProblem: Sync {
    /// Its limits, and the size of a default run.
    fn profile(&self) -> Profile;

    /// Builds and tries its parts, before a run that starts from this seed.
    fn prepare(&self, _seed: u64) -> Result<()> {
        Ok(())
    }

    // Cases.

    /// Its stored cases, each read when it is asked for.
    fn examples(&self) -> Stage<'_>;

    /// One of the endless list of small random cases that a seed stands for, if it has any.
    fn random_recipe(&self, seed: u64, index: u64) -> Option<Recipe>;

    /// The names of the full-size inputs that every run tries.
    fn shapes(&self) -> Result<Vec<String>>;

    /// The small inputs with a purpose that every run tries.
    fn small_shapes(&self, seed: u64) -> Vec<Recipe>;

    /// Every name that a recipe may have, each with what it makes.
    fn named_generators(&self) -> Result<Vec<(String, String)>>;

    /// Makes an input. For [`Purpose::Case`], it is one that the problem knows to be legal.
    fn generate(&self, recipe: &Recipe, purpose: Purpose) -> Result<Case>;

    // Legality.

    /// Why an input breaks the statement's limits or guarantees, if it does.
    fn refusal(&self, input: &str, purpose: Purpose) -> Result<Option<String>>;

    /// The text of a saved file, as this reader should get it. It is an error if it must not.
    fn normalized<'a>(&self, text: &'a str, reader: Reader) -> Result<Cow<'a, str>>;

    /// Whether the bytes of a saved file are a legal input.
    fn legality(&self, bytes: &[u8]) -> Result<Legality>;

    /// The limits on the sizes of an input, if they are known.
    fn bounds(&self) -> Vec<Bound> {
        Vec::new()
    }

    /// The greatest value that a legal input has for each of those sizes.
    fn sizes(&self, _input: &str) -> Result<Vec<u64>> {
        Ok(Vec::new())
    }

    // Answers.

    /// The quick ways to answer. The first gives the answers that a program is held to.
    fn solvers(&self) -> Result<Vec<&dyn Solver>>;

    /// The ways that confirm an answer, the most trusted first.
    fn references(&self) -> Vec<&dyn Solver>;

    /// What decides whether an output is right, for a problem with several right answers.
    fn checker(&self) -> Option<&dyn Checker>;

    /// Its own rules for comparing the outputs for an input, if it has any. An output must keep all.
    fn comparisons(&self, _input: &str) -> Vec<Comparison> {
        Vec::new()
    }

    // Shrinking.

    /// The choices that a generator made for the input from this origin, if they can be changed.
    fn record(&self, origin: &Origin) -> Option<Recording<'_>>;

    /// How the text of an input can be made simpler.
    fn edits(&self) -> Edits;

    /// The work of running an input, in bytes of an ordinary one.
    fn cost(&self, input: &str) -> usize {
        input.len()
    }

    // Judging a program.

    /// What is known of the ways in which people fail it.
    fn pitfalls(&self) -> Pitfalls {
        Pitfalls::default()
    }

    /// What an AC on these cases rests on. It is an error if such an AC is worth nothing.
    fn notes_on_acceptance(&self, _coverage: &Coverage) -> Result<Vec<Note>> {
        Ok(Vec::new())
    }

    /// How far a counterexample can be relied on.
    fn notes_on_failure(&self, _failure: &FailedCase<'_>) -> Result<Vec<Note>> {
        Ok(Vec::new())
    }
}

/// Decides whether an output is right.
pub trait Checker {
    /// `None` if `actual` is as good as `expected`. Otherwise the reason, which may be empty.
    ///
    /// # Errors
    ///
    /// The checker itself failed.
    fn objection(&self, input: &str, expected: &str, actual: &str) -> Result<Option<String>>;
}

/// A problem's fixed values.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    /// For a program in a compiled language.
    pub limits: Limits,
    /// How many small random cases a run has by default.
    pub random_cases: u64,
    /// How long a judged program gets for them.
    pub random_time: Duration,
    /// The sizes of input that it can be asked for, if it takes a size.
    pub sides: Option<Sides>,
    /// How many full-size shapes are tried before most of the random cases.
    pub early_shapes: u64,
    /// Without sides, a failing input over this length is first swapped for a shorter random one.
    pub long_bytes: usize,
    /// Whether a program has anything to read.
    pub has_input: bool,
    /// Whether its stored tests define it. Their answers then need no solver, and overrule any.
    pub has_official_tests: bool,
    /// Whether a program that is not C++17 is tried as C++23.
    pub takes_newest_cpp: bool,
}

/// What one run of a program may use.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// On a processor or asleep.
    pub time: Duration,
    /// Resident, in bytes.
    pub memory: u64,
}

/// The sizes of a problem's inputs, in rising order. A side is any measure of size.
#[derive(Clone, Copy, Debug)]
pub struct Sides {
    /// The least at which every shape fits.
    pub least: u32,
    /// The longest of a small random case.
    pub medium: u32,
    /// The statement's greatest.
    pub full: u32,
    /// The longest of a large case in `check` and the fuzzers.
    pub past_contest: u32,
    /// The longest that the solvers take.
    pub most: u32,
    /// How many large random cases a run has by default.
    pub large_cases: u64,
}

/// Who will read a saved file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// One of the problem's solvers, which may read untidy text itself.
    Solver,
    /// One of its references, which needs exact text but may know no limits.
    Reference,
    /// A contestant's program, which needs exact text within the statement's limits.
    Contestant,
}

/// What a problem makes of a saved file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Legality {
    /// These very bytes are legal.
    Legal,
    /// They are legal once they are tidied, and this is the first thing to tidy.
    Untidy(String),
    /// They are illegal, for this reason.
    Illegal(String),
}

/// How the text of an input can be made simpler.
#[derive(Clone, Copy, Debug)]
pub enum Edits {
    /// It cannot, since nothing could tell whether the result is legal.
    None,
    /// By the core's guesses, which the problem's validator checks.
    Generic,
    /// By this function, which offers simpler versions of an input.
    Own(fn(&str, &mut Shrinker<'_>)),
}

/// What is known of the ways in which people fail a problem.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pitfalls {
    /// The numbers by which a failure can be described.
    pub features: &'static [Feature],
    /// The usual mistakes.
    pub mistakes: &'static [Mistake],
    /// A letter of the problem, and the digit that people take it for.
    pub confusable: Option<(char, char)>,
}

/// A case that a program failed, and what it was shrunk to.
pub struct FailedCase<'a> {
    /// Where it came from.
    pub origin: &'a Origin,
    /// Whether a reference could answer it.
    pub has_answer: bool,
    /// The input from there.
    pub input: &'a str,
    /// How that was reached.
    pub ways: &'a [Way],
    /// Whether the program ended well on it, and only its output is wrong.
    pub is_wrong_answer: bool,
}
