//! The one loop. It runs cases in parallel, with the result that running them in order would give.
//!
//! ```text
//! for each stage:
//!     hand out its cases, until one fails or the observer says that it is over
//!     let the subject take a second look at that failure; if it is dismissed, go on after it
//! ```

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::Result;

use crate::observer::Observer;
use crate::parallel::{first_found, lock};
use crate::stage::{Stage, StageKind};
use crate::subject::{Confirmation, Subject, Verdict};
use crate::tally::Tally;

/// A case that a subject failed.
pub struct Failed<S: Subject> {
    /// The case.
    pub case: S::Case,
    /// How it failed.
    pub fault: S::Fault,
    /// The place of the case in its stage.
    place: u64,
}

/// Runs the stages, on a thread for each copy of the subject. Returns what was run, and the first failure.
/// It is an error if a case cannot be made, or the subject cannot be run.
pub fn search<S: Subject + Send>(
    stages: &[Stage<'_, S::Case>],
    mut subjects: &mut [S],
    observer: &dyn Observer,
) -> Result<(Tally, Option<Failed<S>>)> {
    let mut tally = Tally::default();
    for stage in stages.iter().filter(|stage| !stage.is_endless()) {
        tally.count(stage.kind).planned += stage.len;
    }
    let mut first = None;
    for stage in stages {
        let run_before = tally.run();
        let mut next = 0;
        observer.enter(stage.kind);
        while first.is_none() || observer.counts_all() {
            let (counted, failed) = pass(stage, next, subjects, observer, first.is_none())?;
            tally += counted;
            let Some(Failed { case, fault, place }) = failed else {
                if stage.kind != StageKind::Extra {
                    tally.left_out += stage.len - (tally.run() - run_before);
                }
                break;
            };
            next = place + 1;
            let copies = subjects.len();
            let confirmation = subjects[0].confirm(&case, fault, copies)?;
            if let Confirmation::Interference = confirmation {
                subjects = &mut subjects[..1];
            }
            if let Confirmation::Stands(fault) = confirmation {
                tally.record(stage.kind, &Verdict::Wrong(()));
                tally.cases = tally.run();
                first = Some(Failed { case, fault, place });
            } else {
                tally.record(stage.kind, &Verdict::<()>::Right);
            }
        }
    }
    if first.is_none() {
        tally.cases = tally.run();
    }
    Ok((tally, first))
}

/// Runs a stage from one place to its end, or to its next failure if it `stops` there.
fn pass<S: Subject + Send>(
    stage: &Stage<'_, S::Case>,
    from: u64,
    subjects: &mut [S],
    observer: &dyn Observer,
    stops: bool,
) -> Result<(Tally, Option<Failed<S>>)> {
    let in_order = Mutex::new(InOrder { next: from, ..InOrder::default() });
    let test = |subject: &mut S, place, tally: &mut Tally| {
        let case = stage.case(place)?;
        match subject.test(&case)? {
            Verdict::Wrong(fault) if stops => return Ok(Some(Failed { case, fault, place })),
            verdict => tally.record(stage.kind, &verdict),
        }
        anyhow::Ok(None)
    };
    let is_over = || observer.is_over(stage.kind);
    let failed = first_found(from..stage.len, subjects, is_over, |subject, place| {
        let mut tally = Tally::default();
        let failed = test(subject, place, &mut tally).transpose();
        observer.progress(stage.kind.name());
        lock(&in_order).add(place, tally, failed.is_some());
        failed
    });
    Ok((lock(&in_order).total, failed.transpose()?))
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
