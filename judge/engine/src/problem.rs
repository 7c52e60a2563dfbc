//! What the judge needs to know of a problem, beyond what the core does.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use gridjudge_differential::{AnyProblem, Feature, Mistake, Recipe, Way};
use gridjudge_formats::{Allowances, Group, Objective, Test};

use crate::case::Case;
use crate::coverage::{Bound, Coverage};
use crate::data::Data;
use crate::exported::Exported;
use crate::note::Note;
use crate::score::Slot;

/// A problem that programs are judged on.
///
/// An error from any method means that one of the problem's own parts could not do its job.
pub trait Judged: AnyProblem {
    /// What a program gets, apart from time.
    fn terms(&self) -> Terms;

    /// The time for one case, before any allowance. It may have to be measured.
    fn time_limit(&self) -> Result<Duration>;

    /// The input file and the output file that a program may use in place of its standard streams.
    #[cfg(unix)]
    fn files(&self) -> Option<gridjudge_runner::NamedFiles> {
        None
    }

    /// The name of a source's language, if that is one of the problem's own files.
    fn language_of(&self, _source: &Path) -> Option<&'static str> {
        None
    }

    /// Builds and tries its parts, before a run that starts from this seed.
    fn prepare(&self, _seed: u64) -> Result<()> {
        Ok(())
    }

    /// Whether it has yet to grow its large inputs, which may take long.
    fn has_to_grow(&self) -> bool {
        false
    }

    /// Does that, once it is prepared.
    fn grow(&self) -> Result<()> {
        Ok(())
    }

    // Cases.

    /// Its stored cases.
    fn tests(&self) -> Vec<Case>;

    /// The tree in which those sit, unless they are one group with no score.
    fn groups(&self) -> Option<&Group<Slot>> {
        None
    }

    /// The problem with only the inputs that are legal in the group of one of those, if that is fewer.
    fn subtask(&self, _place: usize) -> Option<Box<dyn AnyProblem + '_>> {
        None
    }

    /// A test that the user adds.
    fn added(&self, test: &Test) -> Result<Case>;

    /// Makes an input. For [`Purpose::Case`], it is one that the problem knows to be legal.
    fn generate(&self, recipe: &Recipe, purpose: Purpose) -> Result<Case>;

    /// Every name that a recipe may have, each with what it makes.
    fn named_generators(&self) -> Result<Vec<(String, String)>>;

    /// A saved input, as a program should get it. It is an error if that is illegal.
    fn normalized(&self, saved: &Data) -> Result<Data>;

    /// Whether the bytes of a saved file are a legal input.
    fn legality(&self, saved: &[u8]) -> Result<Legality>;

    // Answers.

    /// The names of the ways to answer. The first is the reference that programs are held to.
    fn methods(&self) -> Result<Vec<&str>>;

    /// What one of those prints for a saved file.
    fn solve(&self, method: &str, saved: Vec<u8>) -> Result<Vec<u8>>;

    /// The reference's answer, or `None` if it cannot afford the input.
    fn answer(&self, input: &Data, purpose: Purpose) -> Result<Option<Data>>;

    /// Why the reference's answer to a case cannot be relied on, if it cannot.
    fn doubt(&self, _case: &Case, _purpose: Purpose) -> Result<Option<String>> {
        Ok(None)
    }

    /// Checks all that a case's answer rests on once more, and names another method that bears it out,
    /// if any can. It is an error if the input is illegal, or one of its own parts contradicts the answer.
    fn confirm(&self, case: &Case, purpose: Purpose) -> Result<Option<String>>;

    // Reports.

    /// The limits on the sizes of an input, if they are known.
    fn bounds(&self) -> Vec<Bound> {
        Vec::new()
    }

    /// The greatest value that a legal input has for each of those sizes.
    fn sizes(&self, _input: &Data) -> Result<Vec<u64>> {
        Ok(Vec::new())
    }

    /// What is known of the ways in which people fail it.
    fn pitfalls(&self) -> Pitfalls {
        Pitfalls::default()
    }

    /// What an AC on these cases rests on. It is an error if such an AC is worth nothing.
    fn notes_on_acceptance(&self, _coverage: &Coverage) -> Result<Vec<Note>> {
        Ok(Vec::new())
    }

    /// How far a counterexample can be relied on, given its case and the ways in which that was shrunk.
    fn notes_on_failure(&self, _case: &Case, _ways: &[Way]) -> Result<Vec<Note>> {
        Ok(Vec::new())
    }

    /// What another judge needs, in which the problem has this name.
    fn exported(&self, name: &str) -> Result<Exported>;
}

/// What a program gets, apart from time.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// In bytes, before any allowance.
    pub memory: u64,
    /// How many bytes it may print, whatever the length of the answer.
    pub output: usize,
    /// Whether it gets a score.
    pub objective: Objective,
    /// Whether slow languages get more.
    pub allowances: Allowances,
    /// Whether a source that is not C++17 is tried as C++23.
    pub takes_newest_cpp: bool,
    /// How long it gets for the random cases.
    pub random_time: Duration,
    /// Whether it has anything to read.
    pub has_input: bool,
    /// Whether it talks to an interactor.
    pub is_interactive: bool,
}

/// What an input is for. A program is run differently for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It is one of a run's cases.
    Case,
    /// It was made for shrinking or explaining, and is dropped at the first doubt.
    Candidate,
    /// The user will see the result, so no shortcut may be taken.
    Report,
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
