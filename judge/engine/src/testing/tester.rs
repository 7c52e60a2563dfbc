//! What the copies of one program share while the core searches, and when a stage is over.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Result;
use gridjudge_differential::{Observer, StageKind};
use gridjudge_formats::Fault;
use gridjudge_runner::{Limits, Run, interrupt};

use super::clock::TimeBound;
use super::record::Record;
use crate::case::{Case, Expected};
use crate::failure::{FailedRun, fault_of};
use crate::options::Progress;
use crate::problem::{Judged, Purpose};
use crate::rule::{Credit, Decision};
use crate::worker::{Executor, Finished};

/// A search that goes on after a failure gives up on a size of case after so many broken limits.
const MOST_OVERRUNS: u64 = 2;

/// How far a search goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    FirstFailure,
    /// Past that, until it has broken too many limits.
    Overruns,
    /// The same, but through every official test, as a grade needs.
    OfficialTests,
    /// Through every stored test, each in a fresh process, and then to the first failure.
    StoredTests,
}

/// What becomes of a time-out, which our own other jobs may have caused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TimeOuts {
    /// It counts only if it happens again when the case is run alone.
    Repeated,
    /// It counts at once.
    Stand,
}

pub(crate) struct Tester<'a> {
    pub(crate) problem: &'a dyn Judged,
    pub(crate) limits: Limits,
    pub(crate) bound: TimeBound,
    pub(crate) extent: Extent,
    pub(crate) time_outs: TimeOuts,
    /// The time since the search began.
    pub(crate) elapsed: Box<dyn Fn() -> Duration + Sync + 'a>,
    /// Whether the jobs share a folder in which something has been written.
    pub(crate) may_collide: Box<dyn Fn() -> bool + Sync + 'a>,
    pub(crate) progress: Progress<'a>,
    pub(crate) record: Mutex<Record>,
}

/// What one fresh run comes to.
pub(crate) enum Attempt {
    Passed(Run, Credit),
    Failed(FailedRun),
    /// Its output differs from the answer, and may be right all the same.
    Undecided,
}

impl Tester<'_> {
    pub(crate) fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("no worker panics")
    }

    /// Runs a case in a fresh process. With no right answer, any output passes.
    pub(crate) fn attempt(
        &self,
        worker: &mut impl Executor,
        case: &Case,
        hash_seed: u32,
    ) -> Result<Attempt> {
        let Finished { run, ruling } = worker.run(case, hash_seed)?;
        let failed = |fault, run, reason| {
            FailedRun::new(fault, case, run, reason, hash_seed).map(Attempt::Failed)
        };
        if let Some(fault) = fault_of(&run, self.limits) {
            return failed(fault, run, String::new());
        }
        let decision = match (case.expected.answer(), ruling) {
            (None, _) => Decision::Right(Credit::Full),
            (_, Some(Err(reason))) => Decision::Wrong(reason),
            (Some(answer), Some(Ok((credit, written)))) => {
                match case.rule.decide(&case.input, answer, &written)? {
                    Decision::Right(Credit::Full) => Decision::Right(credit),
                    of_checker => of_checker,
                }
            }
            (Some(answer), None) => case.rule.decide(&case.input, answer, &run.stdout)?,
        };
        let rests_on_reference =
            matches!(case.expected, Expected::Reference(_)) && run.dialogue.is_none();
        match decision {
            Decision::Right(credit) => Ok(Attempt::Passed(run, credit)),
            Decision::Unknown => Ok(Attempt::Undecided),
            Decision::Wrong(_)
                if rests_on_reference && self.problem.doubt(case, Purpose::Case)?.is_some() =>
            {
                Ok(Attempt::Undecided)
            }
            Decision::Wrong(reason) => failed(Fault::WrongAnswer, run, reason),
        }
    }

    /// Whether a failure stands only if it happens again when the case is run alone.
    pub(super) fn doubts(&self, fault: Fault) -> bool {
        fault == Fault::Time && self.time_outs == TimeOuts::Repeated
    }

    pub(super) fn note_failure(&self, failure: &FailedRun) {
        let mut record = self.record();
        let is_exempt = match self.extent {
            Extent::FirstFailure | Extent::StoredTests => true,
            Extent::Overruns => false,
            Extent::OfficialTests => failure.case.is_official(),
        };
        if record.note_failure(failure) && !is_exempt {
            let size = usize::from(record.clock.stage().is_large());
            record.overruns[size] += 1;
        }
    }
}

impl Observer for Tester<'_> {
    fn progress(&self, activity: &str) {
        (self.progress)(activity);
    }

    fn enter(&self, kind: StageKind) {
        self.record().clock.enter(kind, self.bound, (self.elapsed)());
    }

    fn is_over(&self, kind: StageKind) -> bool {
        let record = self.record();
        self.is_interrupted()
            || (self.elapsed)() >= record.clock.deadline
            || record.overruns[usize::from(kind.is_large())] >= MOST_OVERRUNS
    }

    fn counts_all(&self) -> bool {
        match self.extent {
            Extent::FirstFailure => false,
            Extent::StoredTests => self.record().clock.stage().is_stored(),
            Extent::Overruns | Extent::OfficialTests => true,
        }
    }

    fn is_interrupted(&self) -> bool {
        interrupt::is_pending()
    }
}
