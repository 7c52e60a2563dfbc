//! The runs that a score needs after the first failure.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use gridjudge_differential::{Stage, StageKind};
use gridjudge_runner::interrupt;

use super::subject::{ProgramSubject, search};
use super::tester::Tester;
use crate::case::Case;
use crate::suite::Suite;
use crate::worker::Executor;

/// Searches the tests that still count, again and again, until there are none.
pub(crate) fn finish_groups(
    tester: &Tester<'_>,
    suite: &Suite<'_>,
    workers: &mut [impl Executor],
) -> Result<()> {
    let by_run: HashMap<usize, &Case> =
        suite.stored.iter().filter_map(|case| Some((case.slot.as_ref()?.run, case))).collect();
    loop {
        interrupt::check()?;
        let mut pending = suite.groups.pending(&tester.record().runs)?;
        let Some(&first) = pending.first() else { return Ok(()) };
        if tester.record().runs.contains_key(&first) {
            ProgramSubject::new(tester, &mut workers[0]).run_alone(by_run[&first])?;
            continue;
        }
        let mut seen: HashSet<usize> = tester.record().runs.keys().copied().collect();
        pending.retain(|&run| seen.insert(run));
        let cases: Vec<Case> = pending.iter().map(|run| by_run[run].clone()).collect();
        search(tester, &[Stage::of(StageKind::Stored, cases)], workers)?;
        anyhow::ensure!(
            tester.record().runs.contains_key(&first),
            "{} could not be run",
            by_run[&first].origin
        );
    }
}
