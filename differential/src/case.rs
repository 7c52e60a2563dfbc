//! Inputs to try, in stages.

use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

use anyhow::Result;

/// Where an input came from. It displays as the way to get that input again.
pub trait Origin: Any + Display + Send + Sync {
    /// Whether it is a test that the user gave.
    fn is_file(&self) -> bool {
        false
    }
}

impl Origin for String {}

/// One input to try.
#[derive(Clone)]
pub struct Case {
    /// Where it came from.
    pub origin: Arc<dyn Origin>,
    /// The input.
    pub input: String,
    /// An answer that came with it.
    pub answer: Option<String>,
}

impl Case {
    /// A case with no answer.
    pub fn new(origin: impl Origin, input: String) -> Self {
        Self { origin: Arc::new(origin), input, answer: None }
    }
}

/// A run of cases of one kind, each made when it is asked for.
pub struct Stage<'a> {
    /// What they are.
    pub kind: StageKind,
    /// How many there are. Half of `u64::MAX` or more stands for as many as there is time for.
    pub len: u64,
    make: Box<dyn Fn(u64) -> Result<Arc<Case>> + Send + Sync + 'a>,
}

impl<'a> Stage<'a> {
    /// `make` gets each place below `len`, and must always give the same case for it.
    pub fn new(
        kind: StageKind,
        len: u64,
        make: impl Fn(u64) -> Result<Arc<Case>> + Send + Sync + 'a,
    ) -> Self {
        Self { kind, len, make: Box::new(make) }
    }

    /// The case at this place.
    ///
    /// # Errors
    ///
    /// It cannot be made.
    pub fn case(&self, place: u64) -> Result<Arc<Case>> {
        (self.make)(place)
    }
}

/// What the cases of a stage have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StageKind {
    /// The corpus, then the tests given.
    Stored,
    /// Every shape at a small size.
    SmallShapes,
    /// Random cases from tiny to medium.
    Random,
    /// Shapes at full size.
    Shapes,
    /// Random cases with a structure, up to full size.
    Large,
    /// The same at sizes that break the statement's limit.
    PastContest,
    /// The random cases beyond the default number, a few of them large.
    Extra,
}

impl StageKind {
    /// Whether a limit on time may cut the stage short.
    pub fn is_random(self) -> bool {
        matches!(self, Self::Random | Self::Large | Self::PastContest | Self::Extra)
    }

    /// Whether its cases are at or near full size.
    pub fn is_large(self) -> bool {
        matches!(self, Self::Shapes | Self::Large | Self::PastContest)
    }

    /// What a progress line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stored => "stored cases",
            Self::SmallShapes => "small shapes",
            Self::Random | Self::Extra => "random cases",
            Self::Shapes => "full-size shapes",
            Self::Large | Self::PastContest => "large cases",
        }
    }
}
