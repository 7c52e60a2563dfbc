//! What one run of a program amounts to.

use anyhow::Result;

use crate::runner::Run;
use gridjudge_differential::{Comparison, Limits, Oracle};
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
    pub(crate) const ALL: [Self; 5] =
        [Self::WrongAnswer, Self::Time, Self::Memory, Self::Crash, Self::Output];

    /// Limits come first, since a program that breaks one is killed and so also looks crashed.
    /// It does not look at the output.
    pub(crate) fn of(run: &Run, limits: Limits) -> Option<Self> {
        let crashed = run.exit.failure().is_some();
        let refused = || OUT_OF_MEMORY.iter().any(|words| run.stderr.contains(words));
        if run.breach.is_some() {
            Some(Self::Crash)
        } else if run.overflowed {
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
    /// The right answer. It is empty if there is none to be had.
    pub expected: String,
    /// Whether there is one.
    pub has_answer: bool,
    /// What the program did.
    pub run: Run,
    /// Why a checker rejects the output, if it says.
    pub reason: String,
}

impl FailedRun {
    /// The right answer, if there is one to be had.
    pub fn answer(&self) -> Option<&str> {
        self.has_answer.then_some(&self.expected)
    }

    /// The rule for comparing outputs that it breaks, if that is how it failed.
    pub(crate) fn broken_rule(&self, oracle: Oracle<'_>) -> Option<Comparison> {
        let was_compared = self.fault == Fault::WrongAnswer && self.run.dialogue.is_none();
        was_compared
            .then(|| oracle.broken_rule(&self.input, &self.expected, &self.run.stdout))
            .flatten()
    }

    /// Gives the run back if it passed. With no right answer, any output passes.
    pub(crate) fn of(
        run: Run,
        oracle: Oracle<'_>,
        input: &str,
        expected: Option<&str>,
        limits: Limits,
    ) -> Result<Result<Run, Box<Self>>> {
        let (fault, reason) = match (Fault::of(&run, limits), expected) {
            (Some(fault), _) => (fault, String::new()),
            (None, None) => return Ok(Ok(run)),
            (None, Some(expected)) => match objection(oracle, input, expected, &run)? {
                Some(reason) => (Fault::WrongAnswer, reason),
                None => return Ok(Ok(run)),
            },
        };
        Ok(Err(Box::new(Self {
            fault,
            input: input.into(),
            expected: expected.unwrap_or_default().into(),
            has_answer: expected.is_some(),
            run,
            reason,
        })))
    }
}

/// An interactor has the first word. A checker then reads what the interactor wrote.
fn objection(oracle: Oracle<'_>, input: &str, expected: &str, run: &Run) -> Result<Option<String>> {
    let Some(dialogue) = &run.dialogue else {
        return oracle.objection(input, expected, &run.stdout);
    };
    match oracle.problem().checker() {
        Some(checker) if dialogue.objection.is_none() => {
            checker.objection(input, expected, &dialogue.result)
        }
        _ => Ok(dialogue.objection.clone()),
    }
}
