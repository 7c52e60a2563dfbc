//! The legal range of one number in an input.

use std::fmt;

/// A named number's legal range, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limit {
    /// What the number is, as error messages call it.
    pub name: &'static str,
    /// The least legal value.
    pub min: u32,
    /// The greatest legal value.
    pub max: u32,
}

impl Limit {
    pub(crate) const fn new(name: &'static str, min: u32, max: u32) -> Self {
        Self { name, min, max }
    }

    /// A side's limit, raised from the statement's to the solvers' own.
    pub(crate) const fn beyond_contest(self) -> Self {
        Self::new(self.name, self.min, crate::MAX_SIDE)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from {} to {}", self.name, self.min, self.max)
    }
}
