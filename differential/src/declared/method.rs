//! A function that answers a problem.

use std::borrow::Cow;

use crate::error::Failure;
use crate::guard::caught;
use crate::solver::{Answer, Solver};

/// One way to answer a problem.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// As `--with` spells it.
    pub name: &'static str,
    run: Run,
    confirm: Option<fn(&str, &str) -> bool>,
}

#[derive(Clone, Copy, Debug)]
enum Run {
    Plain(fn(&str) -> Result<String, Failure>),
    Consuming(fn(Cow<'_, str>) -> Result<String, Failure>),
    Budgeted(fn(&str, u64) -> Result<String, Failure>),
}

impl Method {
    /// A function from an input to the judge's output.
    pub const fn new(name: &'static str, run: fn(&str) -> Result<String, Failure>) -> Self {
        Self { name, run: Run::Plain(run), confirm: None }
    }

    /// The same for one that may free a long input once it has read it.
    pub const fn consuming(
        name: &'static str,
        run: fn(Cow<'_, str>) -> Result<String, Failure>,
    ) -> Self {
        Self { name, run: Run::Consuming(run), confirm: None }
    }

    /// A reference that cannot afford every input. It is given the number of cells that it may look
    /// at, and answers [`Failure::OverBudget`] if it needs more.
    pub const fn budgeted(
        name: &'static str,
        run: fn(&str, u64) -> Result<String, Failure>,
    ) -> Self {
        Self { name, run: Run::Budgeted(run), confirm: None }
    }

    /// Gives a reference a quick test of whether an output is right for an input. The reference
    /// then runs in full only when that test says no.
    #[must_use]
    pub const fn with_confirmation(self, confirm: fn(&str, &str) -> bool) -> Self {
        Self { confirm: Some(confirm), ..self }
    }

    /// The judge's output. A budgeted method looks at no more than `budget` cells.
    /// A panic is not caught here.
    pub fn run(&self, input: &str, budget: u64) -> Result<String, Failure> {
        self.consume(input.into(), budget)
    }

    /// The same for an input that nothing else needs.
    pub fn consume(&self, input: Cow<'_, str>, budget: u64) -> Result<String, Failure> {
        match self.run {
            Run::Plain(run) => run(&input),
            Run::Consuming(run) => run(input),
            Run::Budgeted(run) => run(&input, budget),
        }
    }

    /// The same, with a panic as [`Failure::Panicked`].
    pub fn answer(&self, input: &str, budget: u64) -> Answer {
        Answer::of(self, input, budget)
    }

    pub(crate) fn is_budgeted(&self) -> bool {
        matches!(self.run, Run::Budgeted(_))
    }

    /// A quick test that an output is right. A reference runs in full only when this says no.
    pub(crate) fn confirms(&self, input: &str, output: &str) -> bool {
        self.confirm.is_some_and(|confirm| caught(self.name, || confirm(input, output)) == Ok(true))
    }
}

impl Solver for Method {
    fn name(&self) -> &str {
        self.name
    }

    fn solve(&self, input: &str, budget: u64) -> Result<String, Failure> {
        self.run(input, budget)
    }
}
