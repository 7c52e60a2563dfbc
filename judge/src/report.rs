//! What judging a program comes to.

use std::path::PathBuf;

use gridjudge_differential::{Bound, Comparison, Limits, Note, Tally};

use crate::counterexample::Counterexample;
use crate::language::Language;
use crate::trial::Usage;

/// A verdict, and all that is known about it.
pub struct Report {
    /// The verdict.
    pub outcome: Outcome,
    /// The language, unless a command did not show it.
    pub language: Option<Language>,
    /// The limits that were applied.
    pub limits: Limits,
    /// Whether the program was confined.
    pub is_sandboxed: bool,
    /// The rule that a wrong answer breaks, unless a checker decided.
    pub comparison: Option<Comparison>,
    /// What was run.
    pub tally: Tally,
    /// For an AC, how far the cases went in each size.
    pub bounds: Vec<Bound>,
    /// The time and memory that it took.
    pub usage: Usage,
    /// Remarks, the most useful first. They never change the verdict.
    pub notes: Vec<Note>,
    /// The other files that the source includes or imports.
    pub uses: Vec<PathBuf>,
}

/// A verdict.
pub enum Outcome {
    /// Every case passed.
    Accepted,
    /// It did not compile, for this reason.
    CompileError(String),
    /// It failed a case.
    Failed(Box<Counterexample>),
}

impl Report {
    /// Whether it is an AC in which some size stayed under half of its bound.
    pub fn rests_on_small_cases(&self) -> bool {
        self.bounds.iter().any(Bound::is_far)
    }

    /// For a program that has not failed yet.
    pub(crate) fn new(language: Option<Language>, limits: Limits) -> Self {
        Self {
            outcome: Outcome::Accepted,
            language,
            limits,
            is_sandboxed: false,
            comparison: None,
            tally: Tally::default(),
            bounds: Vec::new(),
            usage: Usage::default(),
            notes: Vec::new(),
            uses: Vec::new(),
        }
    }
}

impl Outcome {
    /// `AC`, `CE`, or the code of the fault.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::CompileError(_) => "CE",
            Self::Failed(found) => found.finding.smallest.fault.into(),
        }
    }
}
