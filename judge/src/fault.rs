//! What one run of a program amounts to.

use anyhow::Result;

use crate::runner::Run;
use gridjudge_differential::{Limits, Oracle};
use strum::{Display, IntoStaticStr};

/// What runtimes say when an allocation is refused, which can happen before any limit is seen.
const OUT_OF_MEMORY: [&str; 6] = [
    "std::bad_alloc",
    "java.lang.OutOfMemoryError",
    "\nMemoryError",
    "memory allocation of ",
    "JavaScript heap out of memory",
    "runtime: out of memory",
];

/// A way to fail a case. It displays as the verdict's usual letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr)]
pub enum Fault {
    /// The output differs.
    #[strum(to_string = "WA")]
    WrongAnswer,
    /// Over the time limit.
    #[strum(to_string = "TLE")]
    Time,
    /// Over the memory limit, or an allocation was refused.
    #[strum(to_string = "MLE")]
    Memory,
    /// A signal, or a status other than 0.
    #[strum(to_string = "RE")]
    Crash,
    /// Too much output.
    #[strum(to_string = "OLE")]
    Output,
}

impl Fault {
    /// Limits come first, since a program that breaks one is killed and so also looks crashed.
    /// It does not look at the output.
    pub(crate) fn of(run: &Run, limits: Limits) -> Option<Self> {
        let crashed = run.exit.failure().is_some();
        let refused = || OUT_OF_MEMORY.iter().any(|words| run.stderr.contains(words));
        if run.overflowed {
            Some(Self::Output)
        } else if run.memory > limits.memory || crashed && refused() {
            Some(Self::Memory)
        } else if run.time > limits.time {
            Some(Self::Time)
        } else {
            crashed.then_some(Self::Crash)
        }
    }
}

/// A program's failure on one input.
#[derive(Clone, Debug)]
pub struct FailedRun {
    /// How it failed.
    pub fault: Fault,
    /// The input.
    pub input: String,
    /// The right answer.
    pub expected: String,
    /// What the program did.
    pub run: Run,
    /// Why a checker rejects the output, if it says.
    pub reason: String,
}

impl FailedRun {
    /// Gives the run back if it passed.
    pub(crate) fn of(
        run: Run,
        oracle: Oracle<'_>,
        input: &str,
        expected: &str,
        limits: Limits,
    ) -> Result<Result<Run, Box<Self>>> {
        let (fault, reason) = match Fault::of(&run, limits) {
            Some(fault) => (fault, String::new()),
            None => match oracle.objection(input, expected, &run.stdout)? {
                Some(reason) => (Fault::WrongAnswer, reason),
                None => return Ok(Ok(run)),
            },
        };
        Ok(Err(Box::new(Self {
            fault,
            input: input.into(),
            expected: expected.into(),
            run,
            reason,
        })))
    }
}
