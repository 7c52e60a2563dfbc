//! One copy of a program. A warm run may pass a case, but only a fresh process fails one.

use anyhow::{Context, Result};
use gridjudge_differential::{self as differential, Confirmation, Stage, Subject, Tally, Verdict};
use gridjudge_formats::Fault;
use gridjudge_languages::{WarmOutput, WarmRun};

use super::tester::{Attempt, Extent, Tester};
use crate::case::Case;
use crate::failure::FailedRun;
use crate::rule::{Credit, Decision};
use crate::score::TestRun;
use crate::worker::Executor;

/// One case in so many runs fresh, in case a warm process hides something.
const FRESH_EVERY: u64 = 1000;
/// So many warm cases share a hash seed. Each seed costs CPython a new start.
const CASES_A_SEED: u64 = 16;

pub(crate) struct ProgramSubject<'a, E> {
    tester: &'a Tester<'a>,
    worker: &'a mut E,
    cases: u64,
    hash_seed: u32,
}

enum WarmVerdict {
    Passed(WarmOutput, Credit),
    Failed(Fault),
    Unsure,
}

/// Runs the stages on every worker. Returns what was run, and the first failure.
pub(crate) fn search(
    tester: &Tester<'_>,
    stages: &[Stage<'_, Case>],
    workers: &mut [impl Executor],
) -> Result<(Tally, Option<FailedRun>)> {
    let mut subjects: Vec<_> =
        workers.iter_mut().map(|worker| ProgramSubject::new(tester, worker)).collect();
    let (tally, failed) = differential::search(stages, &mut subjects, tester)?;
    Ok((tally, failed.map(|failed| failed.fault)))
}

impl<'a, E: Executor> ProgramSubject<'a, E> {
    pub(crate) fn new(tester: &'a Tester<'a>, worker: &'a mut E) -> Self {
        Self { tester, worker, cases: 0, hash_seed: 0 }
    }

    /// Its failure on a case that the search does not count. It has the hash seed that failed, since
    /// another may pass.
    pub(crate) fn retest(&mut self, case: &Case) -> Result<Option<FailedRun>> {
        self.hash_seed = self.tester.record().failing_seed.unwrap_or_default();
        let verdict = in_either_form(case, |case| {
            if let WarmVerdict::Passed(..) = self.warm(case)? {
                return Ok(Verdict::Right);
            }
            Ok(match self.tester.attempt(self.worker, case, self.hash_seed)? {
                Attempt::Passed(..) => Verdict::Right,
                Attempt::Failed(failure) => Verdict::Wrong(failure),
                Attempt::Undecided => Verdict::Unknown,
            })
        })?;
        Ok(if let Verdict::Wrong(failure) = verdict { Some(failure) } else { None })
    }

    /// A second run of a stored test whose failure was doubtful.
    pub(super) fn run_alone(&mut self, case: &Case) -> Result<()> {
        if let Verdict::Wrong(failure) = in_either_form(case, |case| self.fresh(case))? {
            self.note_failed_run(&failure, false);
            self.tester.note_failure(&failure);
        }
        Ok(())
    }

    fn note_failed_run(&self, FailedRun { fault, case, run, .. }: &FailedRun, is_doubtful: bool) {
        let run = TestRun { ending: Err(*fault), time: run.time, memory: run.memory, is_doubtful };
        self.tester.record().note_run(case, run);
    }

    /// Adds a case to what an AC would rest on.
    fn count(&self, case: &Case) -> Result<()> {
        let has_room = {
            let mut record = self.tester.record();
            let stage = record.clock.stage();
            record.coverage.add(stage, case);
            record.coverage.has_room()
        };
        if has_room && case.expected.is_run() {
            let sizes = self.tester.problem.sizes(&case.input)?;
            self.tester.record().coverage.reach(&sizes);
        }
        Ok(())
    }

    fn warm_then_fresh(&mut self, case: &Case) -> Result<Verdict<FailedRun>> {
        // A full-size case is always timed in a fresh process.
        let may_run_warm = {
            let record = self.tester.record();
            let is_measured = self.tester.extent == Extent::StoredTests && case.slot.is_some();
            record.trusts_warm && !record.clock.stage().is_large() && !is_measured
        };
        let is_fresh = self.cases.is_multiple_of(FRESH_EVERY) || !may_run_warm;
        if is_fresh || self.cases.is_multiple_of(CASES_A_SEED) {
            self.hash_seed = self.tester.record().new_seed();
        }
        self.cases += 1;
        let warm = if is_fresh { WarmVerdict::Unsure } else { self.warm(case)? };
        if let WarmVerdict::Passed(costs, credit) = &warm
            && !self.tester.record().raises_costs(costs)
        {
            self.tester.record().note_credit(case, *credit, costs.time, costs.memory);
            return Ok(Verdict::Right);
        }
        let verdict = self.fresh(case)?;
        if let (WarmVerdict::Failed(fault), Verdict::Right) = (warm, &verdict) {
            // If the warm process caused the failure, it fails the same case again.
            let is_flaky = matches!(self.warm(case)?, WarmVerdict::Passed(..));
            let mut record = self.tester.record();
            record.trusts_warm = false;
            if is_flaky {
                record.forgiven.get_or_insert((case.clone(), fault));
            }
        }
        Ok(verdict)
    }

    fn warm(&mut self, case: &Case) -> Result<WarmVerdict> {
        let Some(answer) = case.expected.answer().filter(|_| self.tester.record().trusts_warm)
        else {
            return Ok(WarmVerdict::Unsure);
        };
        Ok(match self.worker.run_warm(case, self.hash_seed)? {
            // A checker that cannot judge this output may judge a fresh one.
            WarmRun::Printed(output) => match case.rule.decide(&case.input, answer, &output.stdout)
            {
                Ok(Decision::Right(credit)) => WarmVerdict::Passed(output, credit),
                _ => WarmVerdict::Failed(Fault::WrongAnswer),
            },
            WarmRun::Crashed => WarmVerdict::Failed(Fault::Crash),
            WarmRun::Unsure => WarmVerdict::Unsure,
            WarmRun::Unusable => {
                self.tester.record().trusts_warm = false;
                WarmVerdict::Unsure
            }
        })
    }

    fn fresh(&mut self, case: &Case) -> Result<Verdict<FailedRun>> {
        let attempt = self.tester.attempt(self.worker, case, self.hash_seed);
        Ok(match attempt.with_context(|| case.origin.to_string())? {
            Attempt::Passed(run, credit) => {
                let mut record = self.tester.record();
                record.note_pass(&run, case);
                record.note_credit(case, credit, run.time, run.memory);
                Verdict::Right
            }
            Attempt::Undecided => {
                self.tester.record().note_undecided(case);
                Verdict::Unknown
            }
            Attempt::Failed(failure) => Verdict::Wrong(failure),
        })
    }
}

/// A test that was saved on Windows is passed if it is passed with Unix's line ends, or as it is stored.
fn in_either_form(
    case: &Case,
    mut run: impl FnMut(&Case) -> Result<Verdict<FailedRun>>,
) -> Result<Verdict<FailedRun>> {
    let Some(tidy) = case.as_on_unix()? else { return run(case) };
    let verdict = run(&tidy)?;
    let passes_as_stored =
        matches!(verdict, Verdict::Wrong(_)) && matches!(run(case), Ok(Verdict::Right));
    Ok(if passes_as_stored { Verdict::Right } else { verdict })
}

impl<E: Executor> Subject for ProgramSubject<'_, E> {
    type Case = Case;
    type Fault = FailedRun;

    fn test(&mut self, case: &Case) -> Result<Verdict<FailedRun>> {
        self.count(case)?;
        let verdict = if case.expected.is_run() {
            in_either_form(case, |case| self.warm_then_fresh(case))?
        } else {
            Verdict::Unknown
        };
        if let Verdict::Wrong(failure) = &verdict {
            self.note_failed_run(
                failure,
                self.tester.doubts(failure.fault) || (self.tester.may_collide)(),
            );
        }
        let has_verdict = self.tester.record().failing_seed.is_some();
        if let (Verdict::Wrong(failure), true) = (&verdict, has_verdict) {
            self.tester.note_failure(failure);
        }
        Ok(verdict)
    }

    /// A second try, alone, in case our own other jobs were the cause.
    fn confirm(
        &mut self,
        case: &Case,
        failure: FailedRun,
        copies: usize,
    ) -> Result<Confirmation<FailedRun>> {
        let fault = failure.fault;
        let collides = copies > 1 && (self.tester.may_collide)();
        self.hash_seed = failure.hash_seed;
        let again = if self.tester.doubts(fault) || collides {
            self.fresh(&failure.case)?
        } else {
            Verdict::Wrong(failure)
        };
        Ok(match again {
            Verdict::Wrong(failure) => {
                self.tester.record().failing_seed.get_or_insert(self.hash_seed);
                self.note_failed_run(&failure, false);
                self.tester.note_failure(&failure);
                Confirmation::Stands(failure)
            }
            _ if fault != Fault::Time => Confirmation::Interference,
            _ => {
                self.tester.record().forgiven.get_or_insert((case.clone(), fault));
                Confirmation::Dismissed
            }
        })
    }
}
