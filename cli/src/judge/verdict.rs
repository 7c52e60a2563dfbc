//! What one run of a program amounts to.

use anyhow::Result;
use gridjudge_harness::{Problem, first_difference};

use super::runner::{Job, Run, Runner};

/// What runtimes say when an allocation is refused, which can happen before any limit is seen.
const OUT_OF_MEMORY: [&str; 4] =
    ["std::bad_alloc", "java.lang.OutOfMemoryError", "\nMemoryError", "memory allocation of "];

/// A way to fail a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    WrongAnswer,
    Time,
    Memory,
    Crash,
    Output,
}

impl Fault {
    pub(super) fn code(self) -> &'static str {
        match self {
            Self::WrongAnswer => "WA",
            Self::Time => "TLE",
            Self::Memory => "MLE",
            Self::Crash => "RE",
            Self::Output => "OLE",
        }
    }
}

/// A program's try at one input.
#[derive(Clone)]
pub(super) struct Attempt {
    pub(super) input: String,
    pub(super) expected: String,
    pub(super) run: Run,
}

#[derive(Clone)]
pub(super) struct Failure {
    pub(super) fault: Fault,
    pub(super) attempt: Attempt,
}

impl Attempt {
    pub(super) fn make(
        problem: &Problem,
        job: &Job,
        runner: &mut Runner,
        input: String,
    ) -> Result<Self> {
        Ok(Self { expected: problem.solve(&input)?, run: runner.run(job, &input)?, input })
    }

    /// Limits come first, since a program that breaks one is killed and so also looks crashed.
    pub(super) fn into_failure(self, job: &Job) -> Option<Failure> {
        let Self { expected, run, .. } = &self;
        let crashed = run.exit.failure().is_some();
        let refused = || OUT_OF_MEMORY.iter().any(|words| run.stderr.end.contains(words));
        let fault = if run.overflowed {
            Fault::Output
        } else if run.memory > job.limits.memory || crashed && refused() {
            Fault::Memory
        } else if run.time > job.limits.time {
            Fault::Time
        } else if crashed {
            Fault::Crash
        } else {
            first_difference(expected, &run.stdout).map(|_| Fault::WrongAnswer)?
        };
        Some(Failure { fault, attempt: self })
    }
}
