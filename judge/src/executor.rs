//! The seam between deciding what to run and running it.

use anyhow::Result;

use crate::build::Program;
use crate::runner::{Job, Run};
use crate::warm::{Warm, WarmRun};

/// Where no answer is known, an output may be as long as if it had this length.
const UNKNOWN_ANSWER_BYTES: usize = 16 << 20;

/// Runs one program, on one input at a time.
pub(crate) trait Executor: Send {
    /// In a fresh process, with room for an output like the answer.
    fn run(&mut self, input: &str, answer: Option<&str>, hash_seed: u32) -> Result<Run>;

    /// In a warm process.
    fn run_warm(&mut self, input: &str, hash_seed: u32) -> Result<WarmRun>;
}

/// The other side of an interactive problem.
pub(crate) trait Interactor: Sync {
    /// Runs a program in dialogue. Only the interactor gets the input and the answer.
    fn converse(&self, program: &Program, job: &Job, input: &str, answer: &str) -> Result<Run>;
}

pub(crate) struct Worker<'a> {
    pub(crate) program: &'a Program,
    interactor: Option<&'a dyn Interactor>,
    warm: Warm,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(program: &'a Program, interactor: Option<&'a dyn Interactor>) -> Self {
        Self { program, interactor, warm: Warm::default() }
    }
}

impl Executor for Worker<'_> {
    fn run(&mut self, input: &str, answer: Option<&str>, hash_seed: u32) -> Result<Run> {
        let job = self.program.job.for_answer(answer.map_or(UNKNOWN_ANSWER_BYTES, str::len));
        let job = job.with_hash_seed(hash_seed);
        let run = match self.interactor {
            Some(interactor) => {
                interactor.converse(self.program, &job, input, answer.unwrap_or_default())?
            }
            None => self.program.run(&job, input)?,
        };
        Ok(Run { hash_seed, ..run })
    }

    fn run_warm(&mut self, input: &str, hash_seed: u32) -> Result<WarmRun> {
        if self.interactor.is_some() {
            return Ok(WarmRun::Unusable);
        }
        self.program.run_warm(&mut self.warm, input, hash_seed, self.program.job.limits.time / 4)
    }
}
