//! Whatever answers an input: a function, or a program.

use std::fmt;

use crate::error::Failure;
use crate::guard::caught;

/// What an input is for. A program is run differently for each, and a function is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It is one of a run's cases.
    Case,
    /// It was made for shrinking or explaining, and is dropped at the first doubt.
    Candidate,
    /// The user will see the result, so no shortcut may be taken.
    Report,
}

/// One way to answer a problem.
pub trait Solver {
    /// What reports call it.
    fn name(&self) -> &str;

    /// The output. One that [is budgeted](Self::is_budgeted) does no more work than `budget`.
    ///
    /// # Errors
    ///
    /// Why there is none.
    fn solve(&self, input: &str, budget: u64, purpose: Purpose) -> Result<String, Failure>;

    /// Whether it counts its work, and gives up on a costly input.
    fn is_budgeted(&self) -> bool {
        false
    }

    /// A quick test that an output is right. A reference runs in full only when this says no.
    fn confirms(&self, _input: &str, _output: &str) -> bool {
        false
    }
}

/// A caller's closure as a solver.
pub(crate) struct OwnSolver<F>(pub(crate) F);

impl<F: Fn(&str) -> String> Solver for OwnSolver<F> {
    fn name(&self) -> &str {
        "your solver"
    }

    fn solve(&self, input: &str, _: u64, _: Purpose) -> Result<String, Failure> {
        Ok((self.0)(input))
    }
}

/// Who gave an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The solver with this name.
    Solver(String),
    /// It came with the case.
    Stored,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solver(name) => f.write_str(name),
            Self::Stored => f.write_str("stored"),
        }
    }
}

/// What one source made of an input.
#[derive(Clone, Debug)]
pub struct Answer {
    /// Who gave it.
    pub source: Source,
    /// The output.
    pub output: Result<String, Failure>,
}

impl Answer {
    /// Runs a solver, and catches its panic.
    pub(crate) fn of(solver: &dyn Solver, input: &str, budget: u64, purpose: Purpose) -> Self {
        let output = caught(solver.name(), || solver.solve(input, budget, purpose));
        Self::by(solver, output.unwrap_or_else(|message| Err(Failure::Panicked(message))))
    }

    pub(crate) fn by(solver: &dyn Solver, output: Result<String, Failure>) -> Self {
        Self { source: Source::Solver(solver.name().to_owned()), output }
    }

    /// The output, or a line that says why there is none.
    pub fn text(&self) -> String {
        self.output.clone().unwrap_or_else(|failure| format!("{failure}\n"))
    }
}
