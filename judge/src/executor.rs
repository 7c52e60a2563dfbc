//! The seam between deciding what to run and running it.

use std::time::Duration;

use anyhow::Result;

use crate::build::Program;
use crate::runner::{Job, Runner};
use crate::{Run, warm};

/// Runs one program, on one input at a time.
pub(crate) trait Executor: Send {
    /// In a fresh process, with room for an answer of about so many bytes.
    fn run(&mut self, input: &str, answer_bytes: usize) -> Result<Run>;

    fn can_screen(&self) -> bool;

    /// In a warm process, for about `budget` at most. The result covers the first input or more.
    fn screen(&mut self, inputs: &[&str], budget: Duration) -> Result<Vec<Screened>>;
}

/// How a warm run went. It is evidence, and never a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Screened {
    /// It ended well, and far within the limits.
    Printed(String),
    Crashed,
    /// It came near a limit, or did something that a warm process cannot vouch for.
    Unsure,
}

pub(crate) struct Worker<'a> {
    pub(crate) program: &'a Program,
    pub(crate) runner: &'a mut Runner,
}

impl Worker<'_> {
    /// Runs a variation on the program's job.
    pub(crate) fn run_job(&mut self, job: &Job, input: &str) -> Result<Run> {
        let mut run = self.runner.run(job, input)?;
        for text in [&mut run.stderr.start, &mut run.stderr.end] {
            *text = self.program.names.restored(text);
        }
        Ok(run)
    }
}

impl Executor for Worker<'_> {
    fn run(&mut self, input: &str, answer_bytes: usize) -> Result<Run> {
        self.run_job(&self.program.job.for_answer(answer_bytes), input)
    }

    fn can_screen(&self) -> bool {
        self.program.warm.is_some()
    }

    fn screen(&mut self, inputs: &[&str], budget: Duration) -> Result<Vec<Screened>> {
        warm::screen(self.runner, self.program, inputs, budget)
    }
}
