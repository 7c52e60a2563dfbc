//! How the results of tests add up.

use crate::description::Fault;

/// Whether a problem gives a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Objective {
    /// It gives none, and a submission must pass every test.
    #[default]
    Pass,
    /// A higher score is better.
    Maximize,
    /// A lower one is.
    Minimize,
}

/// How a group's result follows from those of its members. The default is that of a problem with no score.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// What happens after a member is rejected.
    pub on_reject: OnReject,
    /// When the group is accepted.
    pub acceptance: Acceptance,
    /// Which member's verdict it gets when it is not.
    pub blame: Blame,
    /// How scores are combined.
    pub aggregation: Aggregation,
    /// The best score that it can get.
    pub best: Best,
    /// The names of earlier groups. Unless every test of theirs is passed, this one is not run and scores 0.
    pub requires: Vec<String>,
}

/// What happens after a member of a group is rejected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OnReject {
    /// The later members are not run.
    #[default]
    Break,
    /// They are.
    Continue,
}

/// When a group is accepted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Acceptance {
    /// When all of its members are.
    #[default]
    All,
    /// When any is.
    Any,
    /// Always.
    Always,
}

/// Which of several faults is a group's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blame {
    /// The first.
    #[default]
    First,
    /// The earliest in [`Blame::WORST_FIRST`].
    Worst,
}

impl Blame {
    /// Kattis's order.
    pub const WORST_FIRST: [Fault; 5] =
        [Fault::Crash, Fault::Memory, Fault::Time, Fault::Output, Fault::WrongAnswer];
}

/// How the scores of the members that were run are combined.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aggregation {
    /// Their sum.
    #[default]
    Sum,
    /// Their mean.
    Average,
    /// The least.
    Min,
    /// The greatest.
    Max,
    /// So much if all are accepted, and otherwise 0.
    AllOrNothing(f64),
    /// Only the last counts, for the verdict too. That is how samples are ignored.
    Last,
}

/// The best score of a group.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Best {
    /// It is what passing every test in full gives.
    #[default]
    Implied,
    /// The same, but no better than this.
    Within(f64),
    /// The problem says.
    Stated(f64),
    /// There is no telling, since a checker gives as many points as it likes.
    Unknown,
}

/// What a test is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Worth {
    /// When it is passed in full. It is `None` if only the checker can say, with no bound.
    pub accepted: Option<f64>,
    /// When it is failed.
    pub rejected: f64,
}

impl Worth {
    /// So much, or nothing.
    pub fn of(points: f64) -> Self {
        Self { accepted: Some(points), rejected: 0.0 }
    }
}

/// What a checker's or an interactor's score means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scores {
    /// It gives none that counts, and partial credit is a rejection.
    #[default]
    None,
    /// It may give a test's points.
    Points,
    /// It may give a percentage of them.
    Percent,
}
