//! What judging a program comes to.

use gridjudge_differential::Tally;
use gridjudge_languages::{Builder, Language};
use gridjudge_runner::Limits;

use crate::counterexample::Counterexample;
use crate::coverage::Bound;
use crate::note::Note;
use crate::suite::Unit;
use crate::testing::Usage;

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
    /// What it counts.
    pub unit: Unit,
    /// What was run.
    pub tally: Tally,
    /// For an AC, how far the cases went in each size.
    pub bounds: Vec<Bound>,
    /// The time and memory that it took.
    pub usage: Usage,
    /// Remarks, the most useful first. They never change the verdict.
    pub notes: Vec<Note>,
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
    pub(crate) fn new(builder: &Builder, unit: Unit) -> Self {
        Self {
            outcome: Outcome::Accepted,
            language: builder.language(),
            limits: builder.limits(),
            is_sandboxed: builder.is_confined(),
            unit,
            tally: Tally::default(),
            bounds: Vec::new(),
            usage: Usage::default(),
            notes: Vec::new(),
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
