//! Whatever answers a text input.

use std::fmt;

use crate::error::Failure;
use crate::guard::caught;

/// One way to answer a problem.
pub(crate) trait Solver {
    /// What reports call it.
    fn name(&self) -> &str;

    /// The output. One that counts its work does no more than `budget`.
    fn solve(&self, input: &str, budget: u64) -> Result<String, Failure>;
}

/// A caller's closure as a solver.
pub(crate) struct OwnSolver<F>(pub(crate) F);

impl<F: Fn(&str) -> String> Solver for OwnSolver<F> {
    fn name(&self) -> &str {
        "your solver"
    }

    fn solve(&self, input: &str, _: u64) -> Result<String, Failure> {
        Ok((self.0)(input))
    }
}

/// Who gave an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Author {
    /// The solver with this name.
    Solver(String),
    /// It came with the case.
    Stored,
}

impl fmt::Display for Author {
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
    pub source: Author,
    /// The output.
    pub output: Result<String, Failure>,
}

impl Answer {
    /// Runs a solver, and catches its panic.
    pub(crate) fn of(solver: &dyn Solver, input: &str, budget: u64) -> Self {
        let output = caught(solver.name(), || solver.solve(input, budget));
        Self::by(solver.name(), output.unwrap_or_else(|message| Err(Failure::Panicked(message))))
    }

    /// The answer of the solver with this name.
    pub fn by(name: &str, output: Result<String, Failure>) -> Self {
        Self { source: Author::Solver(name.to_owned()), output }
    }

    /// The output, or a line that says why there is none.
    pub fn text(&self) -> String {
        self.output.clone().unwrap_or_else(|failure| format!("{failure}\n"))
    }
}
