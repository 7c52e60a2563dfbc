//! Counting what a search ran.

use std::ops::AddAssign;

use crate::stage::StageKind;
use crate::subject::Verdict;

/// What a search ran.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Up to and including the first that failed.
    pub cases: u64,
    /// The cases of up to medium size.
    pub small: Count,
    /// The cases at or near full size.
    pub large: Count,
    /// How many of the cases that were run the user had added.
    pub tests: u64,
    /// How many of the cases that were run the oracle could not judge.
    pub skipped: u64,
    /// How many of the usual cases the observer left no time for.
    pub left_out: u64,
}

/// How many cases of one size were passed, run and planned.
#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    /// Of those that were run.
    pub passed: u64,
    /// It may be more than were planned.
    pub run: u64,
    /// Extra cases that only a limit on time ends are not planned.
    pub planned: u64,
}

impl Tally {
    /// How many cases were run.
    pub fn run(&self) -> u64 {
        self.small.run + self.large.run
    }

    /// How many of them passed.
    pub fn passed(&self) -> u64 {
        self.small.passed + self.large.passed
    }

    pub(crate) fn count(&mut self, kind: StageKind) -> &mut Count {
        if kind.is_large() { &mut self.large } else { &mut self.small }
    }

    pub(crate) fn record<Fault>(&mut self, kind: StageKind, verdict: &Verdict<Fault>) {
        self.count(kind).run += 1;
        self.count(kind).passed += u64::from(matches!(verdict, Verdict::Right));
        self.skipped += u64::from(matches!(verdict, Verdict::Unknown));
        self.tests += u64::from(kind == StageKind::Added);
    }
}

/// Adds what another has recorded.
impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        for (ours, theirs) in [(&mut self.small, other.small), (&mut self.large, other.large)] {
            ours.run += theirs.run;
            ours.passed += theirs.passed;
        }
        self.tests += other.tests;
        self.skipped += other.skipped;
    }
}
