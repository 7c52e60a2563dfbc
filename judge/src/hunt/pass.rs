//! One pass over a group, up to its next failure: warm batches where they are trusted, and fresh
//! processes for everything else.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use gridjudge_harness::{Origin, first_difference, first_found};

use super::{Hunt, SMALL_BYTES, Tally, lock};
use crate::Failure;
use crate::executor::{Executor, Screened};
use crate::plan::{Group, Test};

/// The most cases for one warm process.
const BATCH: u64 = 1000;

/// A failure, and its case's place in its group.
type Found = (u64, Arc<Test>, Failure);

pub(super) struct Pass<'a> {
    pub(super) hunt: &'a Hunt<'a>,
    pub(super) group: &'a Group<'a>,
    pub(super) deadline: Duration,
    /// Whether the verdict is settled, so that failures are only counted.
    pub(super) is_counting: bool,
    pub(super) tally: &'a Mutex<Tally>,
    pub(super) trusts_warm: &'a AtomicBool,
    /// Each place that is done, whether it passed, and whether it is a file.
    pub(super) done: Mutex<Vec<(u64, bool, bool)>>,
}

impl Pass<'_> {
    fn is_over(&self) -> bool {
        (self.hunt.elapsed)() >= self.deadline || lock(self.tally).has_given_up(self.group.kind)
    }

    pub(super) fn run<E: Executor>(
        &self,
        places: Range<u64>,
        workers: &mut [E],
    ) -> Result<Option<Found>> {
        let len = places.end - places.start;
        let screens = self.trusts_warm.load(Relaxed) && !self.group.kind.is_large();
        let size = if screens { len.div_ceil(workers.len() as u64).clamp(1, BATCH) } else { 1 };
        let (_, found) = first_found(
            0..len.div_ceil(size),
            workers,
            || self.is_over(),
            |worker, batch| {
                let start = places.start + batch * size;
                self.run_batch(start..places.end.min(start.saturating_add(size)), worker)
                    .transpose()
            },
        );
        let found = found.transpose()?;
        let counts = |place| found.as_ref().is_none_or(|found| place < found.0);
        for &(_, passed, is_file) in lock(&self.done).iter().filter(|done| counts(done.0)) {
            lock(self.tally).record(self.group.kind, passed, is_file, self.is_counting);
        }
        Ok(found)
    }

    fn run_batch(&self, places: Range<u64>, worker: &mut impl Executor) -> Result<Option<Found>> {
        let tests = places.clone().map(&self.group.test).collect::<Result<Vec<_>>>()?;
        let mut screened = Vec::new().into_iter();
        for (index, (place, test)) in places.zip(&tests).enumerate() {
            // The first of a batch runs fresh, in case a warm process hides something.
            let is_warm =
                index > 0 && test.input.len() <= SMALL_BYTES && self.trusts_warm.load(Relaxed);
            if index > 0 && screened.len() == 0 && self.is_over() {
                break;
            }
            if is_warm && screened.len() == 0 {
                let small =
                    tests[index..].iter().take_while(|test| test.input.len() <= SMALL_BYTES);
                let inputs: Vec<&str> = small.map(|test| test.input.as_str()).collect();
                screened = worker
                    .screen(&inputs, self.deadline.saturating_sub((self.hunt.elapsed)()))?
                    .into_iter();
            }
            let warm_passed = match screened.next() {
                Some(Screened::Printed(output)) if is_warm => {
                    Some(first_difference(&test.expected, &output).is_none())
                }
                Some(Screened::Crashed) if is_warm => Some(false),
                _ => None,
            };
            let passed = match warm_passed {
                Some(passed) if passed || self.is_counting => passed,
                _ => match self.hunt.run_fresh(test, worker, self.tally)? {
                    Some(failure) if self.is_counting => {
                        lock(self.tally).note_fault(self.group.kind, failure.fault);
                        false
                    }
                    Some(failure) => return Ok(Some((place, Arc::clone(test), failure))),
                    None => {
                        self.trusts_warm.fetch_and(warm_passed.is_none(), Relaxed);
                        true
                    }
                },
            };
            lock(&self.done).push((place, passed, matches!(test.origin, Origin::File(_))));
            (self.hunt.progress)(self.group.kind.name());
        }
        Ok(None)
    }
}
