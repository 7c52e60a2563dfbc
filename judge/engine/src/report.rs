//! What judging a program comes to.

use anyhow::Result;
use gridjudge_differential::Tally;
use gridjudge_formats::Objective;
use gridjudge_languages::{Builder, Language};
use gridjudge_runner::Limits;

use crate::counterexample::Counterexample;
use crate::coverage::Bound;
use crate::groups::Groups;
use crate::note::Note;
use crate::score::GroupResult;
use crate::scorecard::Scorecard;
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
    /// Whether the problem gives a score.
    pub objective: Objective,
    /// What the stored tests came to.
    pub result: GroupResult,
    /// For an AC, how far the cases went in each size.
    pub bounds: Vec<Bound>,
    /// The time and memory that it took.
    pub usage: Usage,
    /// Remarks, the most useful first. They never change the verdict.
    pub notes: Vec<Note>,
}

/// A verdict.
pub enum Outcome {
    /// Every case passed. With a score, that is the best, and the problem's rules forgive any test that failed.
    Accepted,
    /// Every case passed, but a checker gave less than the best score.
    Partial,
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

    /// Its score. For a problem that gives none, that is empty.
    pub fn scorecard(&self) -> Scorecard {
        match self.objective {
            Objective::Pass => Scorecard::default(),
            objective => Scorecard::new(&self.result, objective),
        }
    }

    /// For a program that has not been run yet.
    pub(crate) fn new(builder: &Builder, unit: Unit, groups: &Groups) -> Result<Self> {
        Ok(Self {
            outcome: Outcome::Accepted,
            language: builder.language(),
            limits: builder.limits(),
            is_sandboxed: builder.is_confined(),
            unit,
            objective: groups.objective,
            result: groups.result(None)?,
            tally: Tally::default(),
            bounds: Vec::new(),
            usage: Usage::default(),
            notes: Vec::new(),
        })
    }
}

impl Outcome {
    /// `AC`, `PA`, `CE`, or the code of the fault.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::Partial => "PA",
            Self::CompileError(_) => "CE",
            Self::Failed(found) => found.finding.smallest.fault.into(),
        }
    }
}
