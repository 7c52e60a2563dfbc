//! Counting what a hunt ran.

use std::time::Duration;

use gridjudge_harness::{Origin, StageKind};

use crate::Fault;

/// A hunt that goes on after a failure gives up on a size of case after so many broken limits.
const MOST_OVERRUNS: u64 = 2;

/// What a hunt ran.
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
    /// The slowest case that passed in a fresh process.
    pub slowest: Option<(Duration, Origin)>,
    /// In bytes, among those that passed in a fresh process.
    pub peak_memory: u64,
    /// The cases that failed once and then passed, and were not held against the program.
    pub(crate) forgiven: Vec<(Origin, Fault)>,
}

/// How many cases of one size were planned, run and passed.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Count {
    /// Extra cases that only a limit on time ends are not planned.
    pub planned: u64,
    /// It may be more than were planned.
    pub run: u64,
    /// Of those that were run.
    pub passed: u64,
    overruns: u64,
}

impl Tally {
    pub(super) fn count(&mut self, kind: StageKind) -> &mut Count {
        if kind.is_large() { &mut self.large } else { &mut self.small }
    }

    pub(super) fn record(
        &mut self,
        kind: StageKind,
        passed: bool,
        is_file: bool,
        is_counting: bool,
    ) {
        self.cases += u64::from(!is_counting);
        self.tests += u64::from(is_file);
        self.count(kind).run += 1;
        self.count(kind).passed += u64::from(passed);
    }

    pub(super) fn note_fault(&mut self, kind: StageKind, fault: Fault) {
        self.count(kind).overruns +=
            u64::from(matches!(fault, Fault::Time | Fault::Memory | Fault::Output));
    }

    pub(super) fn has_given_up(&mut self, kind: StageKind) -> bool {
        self.count(kind).overruns >= MOST_OVERRUNS
    }
}
