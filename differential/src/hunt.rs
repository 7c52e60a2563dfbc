//! The one loop. It runs cases in parallel, with the result that running them in order would give.
//!
//! ```text
//! for each stage:
//!     hand out its cases, until one fails or the observer says that it is over
//!     let the subject take a second look at that failure; if it is dismissed, go on after it
//! shrink the failure that stood
//! ```

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use crate::case::Case;
use crate::finding::Finding;
use crate::guard::watch_for_hangs;
use crate::observer::Observer;
use crate::parallel::{first_found, lock, pool};
use crate::problem::AnyProblem;
use crate::stage::{Stage, StageKind};
use crate::subject::{Confirmation, Subject, Verdict};
use crate::tally::Tally;

/// A search for a case that a subject fails.
pub struct Hunt<'a> {
    problem: &'a dyn AnyProblem,
    observer: &'a dyn Observer,
    counts_all: bool,
    is_watched: bool,
    shrinks: bool,
}

/// A fault that ended a pass, and the place of its case in the stage.
struct Stop<Fault> {
    place: u64,
    case: Arc<Case>,
    fault: Fault,
}

impl<'a> Hunt<'a> {
    /// A hunt that ends at the first failure.
    pub fn new(problem: &'a dyn AnyProblem, observer: &'a dyn Observer) -> Self {
        Self { problem, observer, counts_all: false, is_watched: false, shrinks: true }
    }

    /// Sets whether it goes on after that failure, to count the cases that pass.
    #[must_use]
    pub fn counting_all(self, counts_all: bool) -> Self {
        Self { counts_all, ..self }
    }

    /// Sets whether that failure is shrunk.
    #[must_use]
    pub fn shrinking(self, shrinks: bool) -> Self {
        Self { shrinks, ..self }
    }

    /// Makes a method that spends 30 s on one case, or as many as `GRIDJUDGE_HANG_SECONDS` says, end
    /// the process with status 1. It is named on standard error, with its case.
    #[must_use]
    pub fn ending_hangs(self) -> Self {
        Self { is_watched: true, ..self }
    }

    /// Runs the stages, on a thread for each copy of the subject. Returns what was run, and the first
    /// failure, shrunk.
    ///
    /// # Errors
    ///
    /// A case cannot be made, or the subject cannot be run.
    pub fn run<S: Subject + Send>(
        &self,
        stages: &[Stage<'_>],
        mut subjects: &mut [S],
    ) -> Result<(Tally, Option<Finding<S::Fault>>)> {
        let mut tally = Tally::default();
        for stage in stages.iter().filter(|stage| !stage.is_endless()) {
            tally.count(stage.kind).planned += stage.len;
        }
        let mut first = None;
        for stage in stages {
            let run_before = tally.run();
            let mut next = 0;
            self.observer.enter(stage.kind);
            while first.is_none() || self.counts_all {
                let (counted, stop) = self.pass(stage, next, subjects, first.is_some())?;
                tally += counted;
                let Some(Stop { place, case, fault }) = stop else {
                    if stage.kind != StageKind::Extra {
                        tally.left_out += stage.len - (tally.run() - run_before);
                    }
                    break;
                };
                next = place + 1;
                let had_company = subjects.len() > 1;
                let confirmation = subjects[0].confirm(&case, fault, had_company)?;
                if let Confirmation::Interference = confirmation {
                    subjects = &mut subjects[..1];
                }
                if let Confirmation::Stands(fault) = confirmation {
                    tally.record(stage.kind, &case, &Verdict::Wrong(()));
                    tally.cases = tally.run();
                    first = Some((case, fault));
                } else {
                    tally.record(stage.kind, &case, &Verdict::<()>::Right);
                }
            }
        }
        let Some((case, fault)) = first else {
            tally.cases = tally.run();
            return Ok((tally, None));
        };
        if !self.shrinks {
            return Ok((tally, Some(Finding::unshrunk(case.origin.clone(), fault))));
        }
        // On a stack as deep as the one on which it failed.
        let subject = &mut subjects[0];
        let finding = pool(1).install(move || {
            self.watch();
            Finding::shrink(self.problem, subject, &case, fault, self.observer)
        });
        Ok((tally, Some(finding?)))
    }

    /// Runs a stage from one place up to its next failure, or to its end if failures only count.
    fn pass<S: Subject + Send>(
        &self,
        stage: &Stage<'_>,
        from: u64,
        subjects: &mut [S],
        only_counts: bool,
    ) -> Result<(Tally, Option<Stop<S::Fault>>)> {
        let in_order = Mutex::new(InOrder { next: from, ..InOrder::default() });
        let test = |subject: &mut S, place, tally: &mut Tally| {
            let case = stage.case(place)?;
            match subject.test(&case)? {
                Verdict::Wrong(fault) if !only_counts => {
                    return Ok(Some(Stop { place, case, fault }));
                }
                verdict => tally.record(stage.kind, &case, &verdict),
            }
            anyhow::Ok(None)
        };
        let is_over = || self.observer.is_over(stage.kind);
        let stop = first_found(from..stage.len, subjects, is_over, |subject, place| {
            self.watch();
            let mut tally = Tally::default();
            let stop = test(subject, place, &mut tally).transpose();
            self.observer.progress(stage.kind.name());
            lock(&in_order).add(place, tally, stop.is_some());
            stop
        });
        Ok((lock(&in_order).total, stop.transpose()?))
    }

    fn watch(&self) {
        if self.is_watched {
            watch_for_hangs();
        }
    }
}

/// Adds up cases in order, so that nothing after the first failure is counted.
#[derive(Default)]
struct InOrder {
    total: Tally,
    next: u64,
    /// Those that ended before their turn, and whether each ended in a failure.
    waiting: BTreeMap<u64, (Tally, bool)>,
}

impl InOrder {
    fn add(&mut self, index: u64, tally: Tally, failed: bool) {
        self.waiting.insert(index, (tally, failed));
        while let Some((tally, failed)) = self.waiting.remove(&self.next) {
            self.total += tally;
            self.next += u64::from(!failed);
        }
    }
}
