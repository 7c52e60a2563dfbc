//! A program as the core's subject. A warm run may pass a case, but only a fresh process fails one.

use std::sync::Arc;

use anyhow::{Context, Result};
use gridjudge_differential::{Case, Confirmation, Effort, Subject, Verdict};

use super::Trial;
use crate::blame::unless_blamed;
use crate::executor::Executor;
use crate::warm::Screened;
use crate::{Failure, Fault, Run};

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

enum Screening {
    Passed,
    Failed(Fault),
    Unsure,
}

impl<'a, E: Executor> Contestant<'a, E> {
    pub(super) fn new(trial: &'a Trial<'a>, worker: &'a mut E) -> Self {
        Self { trial, worker, cases: 0, hash_seed: 0 }
    }

    fn screen(&mut self, input: &str, expected: &str) -> Result<Screening> {
        if !self.trial.record().trusts_warm {
            return Ok(Screening::Unsure);
        }
        Ok(match self.worker.screen(input, self.hash_seed)? {
            // A checker that cannot judge this output may judge a fresh one.
            Screened::Printed(output) => match self.trial.problem.accepts(input, expected, &output)
            {
                Ok(true) => Screening::Passed,
                _ => Screening::Failed(Fault::WrongAnswer),
            },
            Screened::Crashed => Screening::Failed(Fault::Crash),
            Screened::Unsure => Screening::Unsure,
            Screened::Unusable => {
                self.trial.record().trusts_warm = false;
                Screening::Unsure
            }
        })
    }

    fn fresh(&mut self, case: &Case, expected: &str) -> Result<Verdict<Failure>> {
        let attempt = self.trial.attempt(self.worker, (&case.input, expected), self.hash_seed);
        let attempt = attempt.with_context(|| case.origin.to_string())?;
        let mut record = self.trial.record();
        match attempt {
            Ok(Run { time, memory, .. }) => {
                record.peak_memory = record.peak_memory.max(memory);
                if record.slowest.as_ref().is_none_or(|slowest| time > slowest.0) {
                    record.slowest = Some((time, Arc::clone(&case.origin)));
                }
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
    type Fault = Failure;

    fn test(&mut self, case: &Case) -> Result<Verdict<Failure>> {
        let Some(expected) = &case.answer else { return Ok(Verdict::Unknown) };
        let is_fresh = self.cases.is_multiple_of(FRESH_EVERY) || !self.trial.may_screen();
        if is_fresh || self.cases.is_multiple_of(CASES_A_SEED) {
            self.hash_seed = self.trial.record().new_seed();
        }
        self.cases += 1;
        let screening =
            if is_fresh { Screening::Unsure } else { self.screen(&case.input, expected)? };
        if let Screening::Passed = screening {
            return Ok(Verdict::Right);
        }
        let verdict = self.fresh(case, expected)?;
        if let (Screening::Failed(fault), Verdict::Right) = (screening, &verdict) {
            // A failure that warmth causes comes again in the same process.
            let is_flaky = matches!(self.screen(&case.input, expected)?, Screening::Passed);
            let mut record = self.trial.record();
            record.trusts_warm = false;
            if is_flaky {
                record.forgiven.get_or_insert((Arc::clone(&case.origin), fault));
            }
        }
        Ok(verdict)
    }

    /// With the hash seed that failed, since another may pass.
    fn retest(&mut self, Case { input, .. }: &Case) -> Result<Verdict<Failure>> {
        self.hash_seed = self.trial.record().failing_seed.unwrap_or_default();
        let mut retest = || {
            let expected = self.trial.problem.solve(input)?;
            if let Screening::Passed = self.screen(input, &expected)? {
                return Ok(Verdict::Right);
            }
            let attempt = self.trial.attempt(self.worker, (input, &expected), self.hash_seed)?;
            Ok(attempt.map_or_else(|failure| Verdict::Wrong(*failure), |_| Verdict::Right))
        };
        Ok(unless_blamed(retest())?.unwrap_or(Verdict::Unknown))
    }

    fn effort(&self, failure: &Failure) -> Effort {
        let is_slow = failure.fault == Fault::Time && failure.input.len() > SLOW_BYTES;
        if is_slow { Effort::Nothing } else { Effort::Time(self.trial.shrinking) }
    }

    /// A second try, alone, in case our own other jobs were the cause.
    fn confirm(
        &mut self,
        case: &Case,
        failure: Failure,
        had_company: bool,
    ) -> Result<Confirmation<Failure>> {
        let (fault, collides) = (failure.fault, had_company && (self.trial.may_collide)());
        self.hash_seed = failure.run.hash_seed;
        let again = if fault == Fault::Time || collides {
            self.fresh(case, &failure.expected)?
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
                record.forgiven.get_or_insert((Arc::clone(&case.origin), fault));
                Confirmation::Dismissed
            }
        })
    }
}
