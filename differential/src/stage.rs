//! A run of cases of one kind.

use anyhow::Result;

/// A run of cases of one kind, each made when it is asked for.
pub struct Stage<'a, Case> {
    /// What they are.
    pub kind: StageKind,
    /// How many there are, unless the stage [is endless](Self::is_endless).
    pub len: u64,
    make: Box<dyn Fn(u64) -> Result<Case> + Send + Sync + 'a>,
}

/// What the cases of a stage have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageKind {
    /// The problem's own stored cases.
    Stored,
    /// Those that the user added.
    Added,
    /// Shapes at a small size.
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

impl<'a, Case: 'a> Stage<'a, Case> {
    /// `make` gets each place below `len`, and must always give the same case for it.
    pub fn new(
        kind: StageKind,
        len: u64,
        make: impl Fn(u64) -> Result<Case> + Send + Sync + 'a,
    ) -> Self {
        Self { kind, len, make: Box::new(make) }
    }

    /// A stage of these cases.
    pub fn of(kind: StageKind, cases: impl AsRef<[Case]> + Send + Sync + 'a) -> Self
    where
        Case: Clone,
    {
        Self::new(kind, cases.as_ref().len() as u64, move |place| {
            Ok(cases.as_ref()[place as usize].clone())
        })
    }

    /// Whether only a limit on time ends it.
    pub fn is_endless(&self) -> bool {
        self.len >= u64::MAX / 2
    }

    /// The case at this place. It is an error if that cannot be made.
    pub fn case(&self, place: u64) -> Result<Case> {
        (self.make)(place)
    }

    /// Each case in order.
    pub fn into_cases(self) -> impl Iterator<Item = Result<Case>> + 'a {
        (0..self.len).map(move |place| self.case(place))
    }

    /// The same stage, with each case changed as it is made.
    pub fn map<Other: 'a>(
        self,
        change: impl Fn(Case) -> Result<Other> + Send + Sync + 'a,
    ) -> Stage<'a, Other> {
        Stage::new(self.kind, self.len, move |place| change(self.case(place)?))
    }
}

impl StageKind {
    /// Whether its cases were stored, and not generated.
    pub fn is_stored(self) -> bool {
        matches!(self, Self::Stored | Self::Added)
    }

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
            Self::Stored | Self::Added => "stored cases",
            Self::SmallShapes => "small shapes",
            Self::Random | Self::Extra => "random cases",
            Self::Shapes => "full-size shapes",
            Self::Large | Self::PastContest => "large cases",
        }
    }
}
