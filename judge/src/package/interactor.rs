//! Running an interactor against a program, and reading its verdict.

use anyhow::{Result, bail};
use fs_err as fs;
use gridjudge_differential::{ProblemError, Purpose};

use super::by_test::ByTest;
use super::checker::{FEEDBACK, KATTIS_ACCEPTS, KATTIS_REJECTS, kattis_reason};
use super::tool::{MOST_BYTES, Tool, words_of};
use crate::build::Program;
use crate::executor::Interactor;
use crate::fault::Fault;
use crate::runner::{Ending, Job, Run, Runner, converse};

/// What no interactor should accept from every program.
const NONSENSE: [&str; 3] = ["", "garbled\n", "-999999937\n"];

pub(super) struct InteractorProgram {
    pub(super) tool: Tool,
    /// Whether it is a Kattis output validator. If not, it follows testlib's convention.
    pub(super) is_kattis: bool,
    pub(super) arguments: ByTest<Vec<String>>,
}

impl Interactor for InteractorProgram {
    fn converse(&self, program: &Program, job: &Job, input: &str, answer: &str) -> Result<Run> {
        let mut run = Run::default();
        // Two tests with one input may give it different arguments.
        for arguments in self.arguments.of(input) {
            run = self.converse_with(program, job, input, answer, arguments)?;
            let is_rejected =
                run.dialogue.as_ref().is_some_and(|dialogue| dialogue.objection.is_some());
            if is_rejected || Fault::of(&run, job.limits).is_some() {
                break;
            }
        }
        Ok(program.with_own_names(run))
    }
}

impl InteractorProgram {
    /// Whether it fails to accept a program that says nothing, or nonsense.
    pub(super) fn rejects_nonsense(&self, input: &str, answer: &str) -> Result<bool> {
        let job = self.job(&[])?;
        for words in NONSENSE {
            let run = self.tool.program()?.pool.with_runner(&job, |runner| {
                write_files(runner, input, answer)?;
                runner.run(&job, words)
            })?;
            if !self.accepts(&job, &run) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn converse_with(
        &self,
        program: &Program,
        job: &Job,
        input: &str,
        answer: &str,
        arguments: &[String],
    ) -> Result<Run> {
        let own_job = self.job(arguments)?;
        self.tool.program()?.pool.with_runner(&own_job, |runner| {
            write_files(runner, input, answer)?;
            let Ending { program: mut run, interactor } =
                program.pool.with_runner(job, |other| {
                    converse((other, job), (runner, &own_job), |run| self.accepts(&own_job, run))
                })?;
            if let (Some(own_run), Some(dialogue)) = (interactor, &mut run.dialogue) {
                dialogue.objection = self.objection(runner, &own_job, input, &own_run)?;
                dialogue.result = runner.read("output", MOST_BYTES)?;
            }
            Ok(run)
        })
    }

    fn job(&self, arguments: &[String]) -> Result<Job> {
        let mut job = self.tool.job(Purpose::Case)?;
        let files = if self.is_kattis {
            ["input", "answer", FEEDBACK]
        } else {
            ["input", "output", "answer"]
        };
        job.command.extend(files.map(Into::into));
        job.command.extend(arguments.iter().map(Into::into));
        Ok(job)
    }

    fn accepts(&self, job: &Job, run: &Run) -> bool {
        if self.is_kattis {
            return run.exit.code() == Some(KATTIS_ACCEPTS) && run.time <= job.limits.time;
        }
        Fault::of(run, job.limits).is_none() && !run.stderr.has_uncaught_error()
    }

    /// Any ending but the two of its convention is its own failure.
    fn objection(
        &self,
        runner: &Runner,
        job: &Job,
        input: &str,
        run: &Run,
    ) -> Result<Option<String>> {
        if self.accepts(job, run) {
            return Ok(None);
        }
        self.tool.ensure_ended(job, input, run)?;
        match run.exit.code() {
            Some(KATTIS_REJECTS) if self.is_kattis => Ok(Some(kattis_reason(runner, run)?)),
            Some(1 | 2) if !self.is_kattis && !run.stderr.has_uncaught_error() => {
                Ok(Some(words_of(run)))
            }
            _ => Err(self.tool.error(job, input, run)),
        }
    }

    /// What it writes for a checker when the reference is its program.
    pub(super) fn answer_from(&self, reference: &Tool, input: &str) -> Result<String> {
        let job = reference.job(Purpose::Case)?;
        let mut run = self.converse(reference.program()?, &job, input, "")?;
        let dialogue = run.dialogue.take().unwrap_or_default();
        if let Some(reason) = dialogue.objection {
            bail!(ProblemError::on(
                input,
                format!("{} rejects {reference} itself. {reason}", self.tool)
            ));
        }
        reference.printed(&job, input, run)?;
        Ok(dialogue.result)
    }
}

fn write_files(runner: &Runner, input: &str, answer: &str) -> Result<()> {
    fs::create_dir(runner.file(FEEDBACK))?;
    runner.write("input", input)?;
    runner.write("answer", answer)
}
