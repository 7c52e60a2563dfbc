//! A run of cases of one kind.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use crate::case::Case;
use crate::parallel::{first_found, lock};

/// A run of cases of one kind, each made when it is asked for.
pub struct Stage<'a> {
    /// What they are.
    pub kind: StageKind,
    /// How many there are, unless the stage [is endless](Self::is_endless).
    pub len: u64,
    make: Box<dyn Fn(u64) -> Result<Arc<Case>> + Send + Sync + 'a>,
}

/// What the cases of a stage have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageKind {
    /// The problem's own stored cases, then the user's tests.
    Stored,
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

impl<'a> Stage<'a> {
    /// `make` gets each place below `len`, and must always give the same case for it.
    pub fn new(
        kind: StageKind,
        len: u64,
        make: impl Fn(u64) -> Result<Case> + Send + Sync + 'a,
    ) -> Self {
        Self { kind, len, make: Box::new(move |place| make(place).map(Arc::new)) }
    }

    /// Whether only a limit on time ends it.
    pub fn is_endless(&self) -> bool {
        self.len >= u64::MAX / 2
    }

    /// The case at this place.
    ///
    /// # Errors
    ///
    /// It cannot be made.
    pub fn case(&self, place: u64) -> Result<Arc<Case>> {
        (self.make)(place)
    }

    /// Each case in order.
    pub fn into_cases(self) -> impl Iterator<Item = Result<Case>> + 'a {
        (0..self.len).map(move |place| self.case(place).map(Arc::unwrap_or_clone))
    }

    /// The same stage, with each case changed as it is made.
    #[must_use]
    pub fn map(self, change: impl Fn(Case) -> Result<Case> + Send + Sync + 'a) -> Self {
        Self::new(self.kind, self.len, move |place| change(Arc::unwrap_or_clone(self.case(place)?)))
    }

    /// Makes the cases now on so many threads, and holds them. `goes_on` sees each, and may end the
    /// stage early.
    ///
    /// # Errors
    ///
    /// A case cannot be made.
    pub fn made_now(
        &self,
        jobs: usize,
        goes_on: impl Fn(&Case) -> bool + Sync,
    ) -> Result<Stage<'static>> {
        let made = Mutex::new(BTreeMap::new());
        let ending = first_found(
            0..self.len,
            &mut vec![(); jobs],
            || false,
            |(), place| {
                let case = match self.case(place) {
                    Ok(case) => case,
                    Err(error) => return Some(Err(error)),
                };
                let is_last = !goes_on(&case);
                lock(&made).insert(place, case);
                is_last.then_some(Ok(place))
            },
        );
        let last = ending.transpose()?.unwrap_or(u64::MAX);
        let cases: Vec<Arc<Case>> =
            lock(&made).range(..=last).map(|(_, case)| Arc::clone(case)).collect();
        let len = cases.len() as u64;
        Ok(Stage {
            kind: self.kind,
            len,
            make: Box::new(move |place| Ok(Arc::clone(&cases[place as usize]))),
        })
    }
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
