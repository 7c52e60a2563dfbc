//! Running one program, on one case at a time.

use anyhow::Result;
use gridjudge_languages::{Program, Warm, WarmRun};
use gridjudge_runner::{Job, Run};

use crate::case::Case;
use crate::data::Data;
use crate::rule::DialogueRuling;

/// Where no answer is known, an output may be as long as if it had this length.
const UNKNOWN_ANSWER_BYTES: usize = 16 << 20;

/// The seam between deciding what to run and running it.
pub(crate) trait Executor: Send {
    /// In a fresh process.
    fn run(&mut self, case: &Case, hash_seed: u32) -> Result<Finished>;

    /// In a warm process.
    fn run_warm(&mut self, case: &Case, hash_seed: u32) -> Result<WarmRun>;
}

pub(crate) struct Finished {
    pub(crate) run: Run,
    /// The interactor's, if there was one.
    pub(crate) ruling: Option<DialogueRuling>,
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
    fn run(&mut self, case: &Case, hash_seed: u32) -> Result<Finished> {
        let job = self
            .program
            .job
            .for_answer(case.expected.answer().map_or(UNKNOWN_ANSWER_BYTES, Data::size));
        run_case(self.program, &with_hash_seed(job, hash_seed), case)
    }

    fn run_warm(&mut self, case: &Case, hash_seed: u32) -> Result<WarmRun> {
        if case.rule.interactor().is_some() || !self.program.can_run_warm() {
            return Ok(WarmRun::Unusable);
        }
        if case.input.size() > Warm::MOST_INPUT_BYTES {
            return Ok(WarmRun::Unsure);
        }
        self.program.run_warm(
            &mut self.warm,
            &case.input.bytes()?,
            hash_seed,
            self.program.job.limits.time / 4,
        )
    }
}

/// In dialogue, if the case's rule says so.
pub(crate) fn run_case(program: &Program, job: &Job, case: &Case) -> Result<Finished> {
    let Some(interactor) = case.rule.interactor() else {
        return Ok(Finished { run: program.run(job, &case.input)?, ruling: None });
    };
    let answer = case.expected.answer().cloned().unwrap_or_default();
    let (run, ruling) = interactor.converse(program, job, &case.input, &answer)?;
    Ok(Finished { run, ruling: Some(ruling) })
}

/// The seed decides the order of a set of strings in Python.
pub(crate) fn with_hash_seed(job: Job, seed: u32) -> Job {
    job.with("PYTHONHASHSEED", seed)
}
