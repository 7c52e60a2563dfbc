//! The seam between deciding what to run and running it.

use anyhow::Result;

use crate::build::Program;
use crate::runner::Run;
use crate::warm::{Warm, WarmRun};

/// Runs one program, on one input at a time.
pub(crate) trait Executor: Send {
    /// In a fresh process, with room for an answer of about so many bytes.
    fn run(&mut self, input: &str, answer_bytes: usize, hash_seed: u32) -> Result<Run>;

    /// In a warm process.
    fn run_warm(&mut self, input: &str, hash_seed: u32) -> Result<WarmRun>;
}

pub(crate) struct Worker<'a> {
    pub(crate) program: &'a Program,
    warm: Warm,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(program: &'a Program) -> Self {
        Self { program, warm: Warm::default() }
    }
}

impl Executor for Worker<'_> {
    fn run(&mut self, input: &str, answer_bytes: usize, hash_seed: u32) -> Result<Run> {
        let job = self.program.job.for_answer(answer_bytes).with_hash_seed(hash_seed);
        Ok(Run { hash_seed, ..self.program.run(&job, input)? })
    }

    fn run_warm(&mut self, input: &str, hash_seed: u32) -> Result<WarmRun> {
        self.program.run_warm(&mut self.warm, input, hash_seed, self.program.job.limits.time / 4)
    }
}
