//! A program as the core's subject: warm batches where they are trusted, and fresh processes for
//! everything else.

use std::sync::Arc;

use anyhow::{Context, Result};
use gridjudge_differential::{Case, Confirmation, Effort, StageKind, Subject, Verdict};

use super::{SMALL_BYTES, Trial};
use crate::executor::{Executor, Screened};
use crate::{Exit, Failure, Fault, Run};

/// The most cases for one warm process.
const BATCH: u64 = 1000;
/// A time-out on a longer input is not shrunk. Each step would take the whole limit, and end at a
/// case that only just breaks it.
const SLOW_BYTES: usize = 64 << 10;

pub(super) struct Contestant<'a, E> {
    pub(super) trial: &'a Trial<'a>,
    pub(super) worker: &'a mut E,
}

impl<E: Executor> Contestant<'_, E> {
    fn judge(&self, case: &Case, run: Run) -> Result<Result<Run, Box<Failure>>> {
        let expected = case.answer.as_deref().context("a case has no answer")?;
        Ok(Failure::of(run, self.trial.problem, &case.input, expected, self.trial.limits))
    }

    fn fresh(&mut self, case: &Case) -> Result<Verdict<Failure>> {
        let run = self.worker.run(&case.input, case.answer.as_ref().map_or(0, String::len))?;
        let (judged, mut record) = (self.judge(case, run)?, self.trial.record());
        match judged {
            Ok(Run { time, memory, .. }) => {
                record.peak_memory = record.peak_memory.max(memory);
                if record.slowest.as_ref().is_none_or(|slowest| time > slowest.0) {
                    record.slowest = Some((time, Arc::clone(&case.origin)));
                }
                Ok(Verdict::Right)
            }
            Err(failure) => {
                if record.is_settled {
                    record.note_fault(failure.fault);
                }
                Ok(Verdict::Wrong(*failure))
            }
        }
    }

    /// A warm failure is a verdict only if a fresh process repeats it.
    fn after_screening(&mut self, case: &Case, screened: Screened) -> Result<Verdict<Failure>> {
        let run = match screened {
            Screened::Printed(stdout) => Run { stdout, ..Run::default() },
            Screened::Crashed => Run { exit: Exit::FAILURE, ..Run::default() },
            Screened::Unsure => return self.fresh(case),
        };
        let Err(failure) = self.judge(case, run)? else { return Ok(Verdict::Right) };
        if self.trial.record().is_settled {
            return Ok(Verdict::Wrong(*failure));
        }
        let verdict = self.fresh(case)?;
        self.trial.record().trusts_warm &= !matches!(verdict, Verdict::Right);
        Ok(verdict)
    }
}

impl<E: Executor> Subject for Contestant<'_, E> {
    type Fault = Failure;

    fn test(&mut self, case: &Case) -> Result<Verdict<Failure>> {
        Ok(self.trial.attempt(self.worker, &case.input)?.map_or(Verdict::Right, Verdict::Wrong))
    }

    fn effort(&self, failure: &Failure) -> Effort {
        let is_slow = failure.fault == Fault::Time && failure.input.len() > SLOW_BYTES;
        if is_slow { Effort::Nothing } else { Effort::Time(self.trial.shrinking) }
    }

    fn batch(&self, kind: StageKind) -> u64 {
        if self.trial.record().trusts_warm && !kind.is_large() { BATCH } else { 1 }
    }

    fn test_some(&mut self, cases: &[Arc<Case>], is_start: bool) -> Result<Vec<Verdict<Failure>>> {
        let inputs = cases.iter().map(|case| case.input.as_str());
        let small = inputs.take_while(|input| input.len() <= SMALL_BYTES);
        // The first of a batch runs fresh, in case a warm process hides something.
        let is_warm =
            !is_start && cases[0].input.len() <= SMALL_BYTES && self.trial.record().trusts_warm;
        if !is_warm {
            return Ok(vec![self.fresh(&cases[0])?]);
        }
        let screened = self.worker.screen(&Vec::from_iter(small), self.trial.time_left())?;
        let mut verdicts = Vec::new();
        for (case, screened) in cases.iter().zip(screened) {
            verdicts.push(self.after_screening(case, screened)?);
            let record = self.trial.record();
            if !record.trusts_warm
                || !record.is_settled && matches!(verdicts.last(), Some(Verdict::Wrong(_)))
            {
                break;
            }
        }
        Ok(verdicts)
    }

    /// A second try, alone, in case our own other jobs were the cause.
    fn confirm(
        &mut self,
        case: &Case,
        failure: Failure,
        had_company: bool,
    ) -> Result<Confirmation<Failure>> {
        let (fault, collides) = (failure.fault, had_company && (self.trial.may_collide)());
        let again = if fault == Fault::Time || collides {
            self.fresh(case)?
        } else {
            Verdict::Wrong(failure)
        };
        let mut record = self.trial.record();
        Ok(match again {
            Verdict::Wrong(failure) => {
                record.is_settled = true;
                record.note_fault(failure.fault);
                Confirmation::Stands(failure)
            }
            _ if fault != Fault::Time => Confirmation::Interference,
            _ => {
                record.forgiven.push((Arc::clone(&case.origin), fault));
                Confirmation::Dismissed
            }
        })
    }
}
