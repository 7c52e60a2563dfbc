//! What a problem's authors say of their own submissions.

use std::ops::RangeInclusive;

use crate::description::Fault;

/// One thing that should be true of a submission.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    /// The names of the groups or tests that it is about. With none, it is about the whole problem.
    pub about: Vec<String>,
    /// What it says of them.
    pub demand: Demand,
}

/// What a claim says.
#[derive(Clone, Debug, PartialEq)]
pub enum Demand {
    /// It is accepted.
    Accepted,
    /// It gets some of the score, but not all.
    Partial,
    /// It fails some test in one of these ways.
    FailsWith(Vec<Fault>),
    /// It fails no test in any other way.
    FailsOnlyWith(Vec<Fault>),
    /// Its score is in this range.
    Score(RangeInclusive<f64>),
}

impl From<Demand> for Claim {
    fn from(demand: Demand) -> Self {
        Self { about: Vec::new(), demand }
    }
}
