//! What one run of a program amounts to.

use anyhow::Result;

use crate::problem::Problem;
use crate::{Limits, Run};

/// What runtimes say when an allocation is refused, which can happen before any limit is seen.
const OUT_OF_MEMORY: [&str; 6] = [
    "std::bad_alloc",
    "java.lang.OutOfMemoryError",
    "\nMemoryError",
    "memory allocation of ",
    "JavaScript heap out of memory",
    "runtime: out of memory",
];

/// A way to fail a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The output differs.
    WrongAnswer,
    /// Over the time limit.
    Time,
    /// Over the memory limit, or an allocation was refused.
    Memory,
    /// A signal, or a status other than 0.
    Crash,
    /// Too much output.
    Output,
}

impl Fault {
    /// The verdict's usual letters.
    pub fn code(self) -> &'static str {
        match self {
            Self::WrongAnswer => "WA",
            Self::Time => "TLE",
            Self::Memory => "MLE",
            Self::Crash => "RE",
            Self::Output => "OLE",
        }
    }

    /// Limits come first, since a program that breaks one is killed and so also looks crashed.
    /// It does not look at the output.
    pub(crate) fn of(run: &Run, limits: Limits) -> Option<Self> {
        let crashed = run.exit.failure().is_some();
        let refused = || OUT_OF_MEMORY.iter().any(|words| run.stderr.contains(words));
        Some(if run.overflowed {
            Self::Output
        } else if run.memory > limits.memory || crashed && refused() {
            Self::Memory
        } else if run.time > limits.time {
            Self::Time
        } else {
            crashed.then_some(Self::Crash)?
        })
    }
}

/// A program's failure on one input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// How it failed.
    pub fault: Fault,
    /// The input.
    pub input: String,
    /// The right answer.
    pub expected: String,
    /// What the program did.
    pub run: Run,
}

impl Failure {
    /// Gives the run back if it passed.
    pub(crate) fn of(
        run: Run,
        problem: &dyn Problem,
        input: &str,
        expected: &str,
        limits: Limits,
    ) -> Result<Result<Run, Box<Self>>> {
        let fault = match Fault::of(&run, limits) {
            None if problem.accepts(input, expected, &run.stdout)? => return Ok(Ok(run)),
            fault => fault.unwrap_or(Fault::WrongAnswer),
        };
        Ok(Err(Box::new(Self { fault, input: input.into(), expected: expected.into(), run })))
    }
}
