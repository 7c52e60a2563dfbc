//! What judging a program comes to.

use std::path::PathBuf;
use std::time::Duration;

use gridjudge_differential::{self as differential, Count};

use crate::released::Origin;
use crate::trial::Record;
use crate::{Counterexample, Language, Limits};

/// A verdict, and all that is known about it.
#[non_exhaustive]
pub struct Report {
    /// The verdict.
    pub outcome: Outcome,
    /// The language, unless a command did not show it.
    pub language: Option<Language>,
    /// The limits that were applied.
    pub limits: Limits,
    /// The rule by which outputs were compared, unless a checker decided.
    pub comparison: Option<differential::Comparison>,
    /// What was run.
    pub tally: Tally,
    /// Remarks, the most useful first. They never change the verdict.
    pub notes: Vec<Note>,
    /// The other files that the source includes or imports.
    pub uses: Vec<PathBuf>,
}

/// What was run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    /// Up to and including the first that failed.
    pub cases: u64,
    /// The cases of up to medium size.
    pub small: Count,
    /// The cases at or near full size.
    pub large: Count,
    /// How many of the cases that were run are files.
    pub tests: u64,
    /// How many of them had no answer to compare with.
    pub skipped: u64,
    /// The slowest case that passed in a fresh process.
    pub slowest: Option<(Duration, Origin)>,
    /// In bytes, among those that passed in a fresh process.
    pub peak_memory: u64,
    /// The most time that a case had taken when it was stopped for that.
    pub over_time: Option<Duration>,
    /// The same for memory, in bytes.
    pub over_memory: Option<u64>,
}

impl Tally {
    pub(crate) fn of(counted: differential::Tally, record: &Record) -> Self {
        let differential::Tally { cases, small, large, files: tests, skipped, .. } = counted;
        let slowest =
            record.slowest.as_ref().map(|(time, origin)| (*time, Origin::from(&**origin)));
        let Record { peak_memory, over_time, over_memory, .. } = *record;
        Self { cases, small, large, tests, skipped, slowest, peak_memory, over_time, over_memory }
    }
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

impl Outcome {
    /// `AC`, `CE`, or the code of the fault.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::CompileError(_) => "CE",
            Self::Failed(found) => found.smallest.fault.code(),
        }
    }
}

/// One remark on a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// Plain sentences. They may quote a compiler or a program.
    pub text: String,
}

/// What a note is about, in the order in which notes are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum NoteKind {
    /// An everyday slip.
    Hint,
    /// The known mistake that the program answers like.
    Mistake,
    /// A line at which a sanitizer stopped the program.
    Sanitizer,
    /// A compiler's warning that predicts a bug.
    Warning,
    /// When the program fails, or what its cost grows with.
    Condition,
    /// A failure did not repeat.
    Flaky,
    /// Some cases were left out, or the time for notes ran out.
    CutShort,
    /// Time or memory passed 80% of its limit.
    NearLimit,
    /// Why a checker rejects the output.
    Checker,
    /// A generator does not repeat itself.
    Generator,
    /// How to get a smaller counterexample, or a doubt about the one that was found.
    Shrinking,
    /// What an AC rests on.
    Coverage,
}

impl NoteKind {
    /// As JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hint => "hint",
            Self::Mistake => "mistake",
            Self::Sanitizer => "sanitizer",
            Self::Warning => "warning",
            Self::Condition => "condition",
            Self::Flaky => "flaky",
            Self::CutShort => "cut-short",
            Self::NearLimit => "near-limit",
            Self::Checker => "checker",
            Self::Generator => "generator",
            Self::Shrinking => "shrinking",
            Self::Coverage => "coverage",
        }
    }

    pub(crate) fn note(self, text: impl Into<String>) -> Note {
        Note { kind: self, text: text.into() }
    }
}

/// Bytes as the judge's MB, which are MiB.
pub fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}
