//! Remarks on a verdict.

use gridjudge_formats::Visibility;
use serde::Serialize;
use strum::Display;

/// One remark on a run. It never changes the verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// Plain sentences. They may quote a compiler or a program.
    pub text: String,
    /// Whether it may give away something of a secret test.
    #[serde(skip)]
    pub visibility: Visibility,
}

impl Note {
    /// The same, about a case that has this visibility.
    #[must_use]
    pub fn about(self, visibility: Visibility) -> Self {
        Self { visibility, ..self }
    }
}

/// What a note is about, in the order in which notes are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, Serialize)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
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
    /// What a checker said, or is known to let pass.
    Checker,
    /// The counterexample comes from an input that was grown to the problem's limits.
    Grown,
    /// A generator does not repeat itself.
    Generator,
    /// How to get a smaller counterexample.
    Shrinking,
    /// What an AC rests on.
    Coverage,
}

impl NoteKind {
    /// A note of this kind.
    pub fn note(self, text: impl Into<String>) -> Note {
        Note { kind: self, text: text.into(), visibility: Visibility::Public }
    }
}

/// A count, and its noun in the singular or the plural.
pub fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
