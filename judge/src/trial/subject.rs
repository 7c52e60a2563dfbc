//! A program as the core's subject. A warm run may pass a case, but only a fresh process fails one.

use anyhow::{Context, Result};
use gridjudge_differential::{
    Case, Confirmation, Edits, Effort, ProblemError, Purpose, Subject, Verdict,
};

use super::Trial;
use crate::executor::Executor;
use crate::fault::{FailedRun, Fault};
use crate::warm::WarmRun;

/// One case in so many runs fresh, in case a warm process hides something.
const FRESH_EVERY: u64 = 1000;
/// So many warm cases share a hash seed. Each seed costs CPython a new start.
const CASES_A_SEED: u64 = 16;
/// A time-out on a longer input is not shrunk. Each step would take the whole limit, and end at a
/// case that only just breaks it.
const SLOW_BYTES: usize = 64 << 10;

pub(super) struct Contestant<'a, E> {
    trial: &'a Trial<'a>,
    worker: &'a mut E,
    cases: u64,
    hash_seed: u32,
}

enum WarmVerdict {
    Passed,
    Failed(Fault),
    Unsure,
}

impl<'a, E: Executor> Contestant<'a, E> {
    pub(super) fn new(trial: &'a Trial<'a>, worker: &'a mut E) -> Self {
        Self { trial, worker, cases: 0, hash_seed: 0 }
    }

    /// Adds a case to what an AC would rest on.
    fn count(&self, case: &Case) -> Result<()> {
        let has_room = {
            let mut record = self.trial.record();
            let stage = record.clock.stage();
            record.coverage.add(stage, case);
            record.coverage.has_room()
        };
        if has_room && (case.answer.is_some() || case.is_unanswerable) {
            let sizes = self.trial.oracle.problem().sizes(&case.input)?;
            self.trial.record().coverage.reach(&sizes);
        }
        Ok(())
    }

    fn warm(&mut self, input: &str, expected: &str) -> Result<WarmVerdict> {
        if !self.trial.record().trusts_warm {
            return Ok(WarmVerdict::Unsure);
        }
        Ok(match self.worker.run_warm(input, self.hash_seed)? {
            // A checker that cannot judge this output may judge a fresh one.
            WarmRun::Printed(output) if self.trial.oracle.accepts(input, expected, &output) => {
                WarmVerdict::Passed
            }
            WarmRun::Printed(_) => WarmVerdict::Failed(Fault::WrongAnswer),
            WarmRun::Crashed => WarmVerdict::Failed(Fault::Crash),
            WarmRun::Unsure => WarmVerdict::Unsure,
            WarmRun::Unusable => {
                self.trial.record().trusts_warm = false;
                WarmVerdict::Unsure
            }
        })
    }

    fn try_candidate(&mut self, Case { input, answer, .. }: &Case) -> Result<Verdict<FailedRun>> {
        let expected = match answer {
            Some(stored) => Some(stored.clone()),
            None => self.trial.oracle.answer(input, Purpose::Candidate)?,
        };
        let Some(expected) = expected else { return Ok(Verdict::Unknown) };
        if let WarmVerdict::Passed = self.warm(input, &expected)? {
            return Ok(Verdict::Right);
        }
        Ok(match self.trial.attempt(self.worker, input, Some(&expected), self.hash_seed)? {
            Ok(_) => Verdict::Right,
            Err(failure) => Verdict::Wrong(*failure),
        })
    }

    /// Whether an official test can be edited, and the reference's output can stand in for its answer.
    fn has_trusted_reference(&self, FailedRun { input, expected, .. }: &FailedRun) -> bool {
        let oracle = self.trial.oracle;
        let problem = oracle.problem();
        if matches!(problem.edits(), Edits::None)
            || !matches!(problem.refusal(input, Purpose::Case), Ok(None))
        {
            return false;
        }
        let Ok(Some(answer)) = oracle.answer(input, Purpose::Case) else { return false };
        oracle.accepts(input, expected, &answer) && oracle.accepts(input, &answer, &answer)
    }

    fn fresh(&mut self, case: &Case, expected: Option<&str>) -> Result<Verdict<FailedRun>> {
        let attempt = self.trial.attempt(self.worker, &case.input, expected, self.hash_seed);
        let attempt = attempt.with_context(|| case.origin.to_string())?;
        let mut record = self.trial.record();
        match attempt {
            Ok(run) => {
                record.note_pass(&run, &case.origin);
                Ok(Verdict::Right)
            }
            Err(failure) => {
                if record.failing_seed.is_some() {
                    record.note_failure(&failure);
                }
                Ok(Verdict::Wrong(*failure))
            }
        }
    }
}

impl<E: Executor> Subject for Contestant<'_, E> {
    type Fault = FailedRun;

    fn test(&mut self, case: &Case) -> Result<Verdict<FailedRun>> {
        self.count(case)?;
        if case.is_unanswerable {
            return self.fresh(case, None);
        }
        let Some(expected) = &case.answer else { return Ok(Verdict::Unknown) };
        let is_fresh = self.cases.is_multiple_of(FRESH_EVERY) || !self.trial.may_run_warm();
        if is_fresh || self.cases.is_multiple_of(CASES_A_SEED) {
            self.hash_seed = self.trial.record().new_seed();
        }
        self.cases += 1;
        let warm = if is_fresh { WarmVerdict::Unsure } else { self.warm(&case.input, expected)? };
        if let WarmVerdict::Passed = warm {
            return Ok(Verdict::Right);
        }
        let verdict = self.fresh(case, Some(expected))?;
        if let (WarmVerdict::Failed(fault), Verdict::Right) = (warm, &verdict) {
            // If the warm process caused the failure, it fails the same case again.
            let is_flaky = matches!(self.warm(&case.input, expected)?, WarmVerdict::Passed);
            let mut record = self.trial.record();
            record.trusts_warm = false;
            if is_flaky {
                record.forgiven.get_or_insert((case.origin.clone(), fault));
            }
        }
        Ok(verdict)
    }

    /// With the hash seed that failed, since another may pass.
    fn retest(&mut self, candidate: &Case) -> Result<Verdict<FailedRun>> {
        self.hash_seed = self.trial.record().failing_seed.unwrap_or_default();
        let verdict = ProblemError::tolerated(self.try_candidate(candidate))?;
        Ok(verdict.unwrap_or(Verdict::Unknown))
    }

    fn effort(&self, failure: &FailedRun) -> Effort {
        let is_slow = failure.fault == Fault::Time && failure.input.len() > SLOW_BYTES;
        if is_slow || self.trial.is_official() && !self.has_trusted_reference(failure) {
            return Effort::Nothing;
        }
        Effort::Time(self.trial.shrinking)
    }

    /// The verdict on official tests is that of the first to fail.
    fn is_like(&self, first: &FailedRun, other: &FailedRun) -> bool {
        !self.trial.is_official() || first.fault == other.fault
    }

    /// A second try, alone, in case our own other jobs were the cause.
    fn confirm(
        &mut self,
        case: &Case,
        failure: FailedRun,
        had_company: bool,
    ) -> Result<Confirmation<FailedRun>> {
        let fault = failure.fault;
        let collides = had_company && (self.trial.may_collide)();
        self.hash_seed = failure.run.hash_seed;
        let again = if fault == Fault::Time || collides {
            self.fresh(case, failure.answer())?
        } else {
            Verdict::Wrong(failure)
        };
        let mut record = self.trial.record();
        Ok(match again {
            Verdict::Wrong(failure) => {
                record.failing_seed = Some(self.hash_seed);
                record.note_failure(&failure);
                Confirmation::Stands(failure)
            }
            _ if fault != Fault::Time => Confirmation::Interference,
            _ => {
                record.forgiven.get_or_insert((case.origin.clone(), fault));
                Confirmation::Dismissed
            }
        })
    }
}
