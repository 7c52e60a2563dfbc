//! Running an interactor against a program, and reading its verdict.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use fs_err as fs;
use gridjudge_formats::{Proof, Scores, Style};
use gridjudge_languages::{Program, errors};
use gridjudge_runner::{Ending, Job, Run, Runner, converse};

use super::checker::{FEEDBACK, KATTIS_ACCEPTS, KATTIS_REJECTS, kattis_reason, testlib_rejects};
use super::credit;
use super::tool::{MOST_OUTPUT_BYTES, Tool};
use crate::data::Data;
use crate::error::ProblemError;
use crate::problem::Purpose;
use crate::rule::{Credit, DialogueRuling, Interactor};

/// What no interactor should accept from every program.
const NONSENSE: [&str; 3] = ["", "garbled\n", "-999999937\n"];

#[derive(Clone)]
pub(crate) struct InteractorProgram {
    pub(crate) tool: Arc<Tool>,
    pub(super) style: Style,
    pub(crate) proof: Proof,
    pub(super) scores: Scores,
    pub(super) arguments: Vec<String>,
}

impl Interactor for InteractorProgram {
    fn converse(
        &self,
        program: &Program,
        job: &Job,
        input: &Data,
        answer: &Data,
    ) -> Result<(Run, DialogueRuling)> {
        let own_job = self.job()?;
        self.tool.program()?.pool.with_runner(&own_job, |runner| {
            write_files(runner, input, answer)?;
            let Ending { program: run, interactor } = program.pool.with_runner(job, |other| {
                converse((other, job), (runner, &own_job), |own_run| self.accepts(own_run))
            })?;
            let ruling = match interactor {
                Some(own_run) => self.ruling(
                    runner,
                    &own_job,
                    input,
                    &self.tool.program()?.with_own_names(own_run),
                    &run.stdout,
                )?,
                None => {
                    // The program's own failure is the verdict.
                    ensure!(run.has_failed(job.limits), "{} was stopped too soon", self.tool);
                    Ok((Credit::Full, Vec::new()))
                }
            };
            Ok((program.with_own_names(run), ruling))
        })
    }
}

impl InteractorProgram {
    /// Whether it fails to accept a program that says nothing, or nonsense.
    pub(crate) fn rejects_nonsense(&self, input: &Data, answer: &Data) -> Result<bool> {
        let job = self.job()?;
        for words in NONSENSE {
            let run = self.tool.program()?.pool.with_runner(&job, |runner| {
                write_files(runner, input, answer)?;
                runner.run(&job, words)
            })?;
            if !self.accepts(&run) || self.tool.has_crashed(&run, &[]) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What it writes for a checker when the reference is its program.
    pub(crate) fn answer_from(&self, reference: &Tool, input: &Data) -> Result<Vec<u8>> {
        let job = reference.job(Purpose::Case)?;
        let (run, ruling) = self.converse(reference.program()?, &job, input, &Data::default())?;
        let (_, written) = ruling.map_err(|reason| {
            ProblemError::on(input, format!("{} rejects {reference} itself. {reason}", self.tool))
        })?;
        reference.printed(&job, input, run)?;
        Ok(written)
    }

    fn job(&self) -> Result<Job> {
        let files = if self.style == Style::Kattis {
            ["input", "answer", FEEDBACK]
        } else {
            ["input", "output", "answer"]
        };
        Ok(self.tool.job(Purpose::Case)?.with_arguments(files).with_arguments(&self.arguments))
    }

    fn accepts(&self, run: &Run) -> bool {
        match self.style {
            Style::Kattis => run.exit.code() == Some(KATTIS_ACCEPTS),
            _ => {
                run.succeeded() && !testlib_rejects(run)
                    || credit::of_testlib(run, self.scores).is_some()
            }
        }
    }

    /// Any ending but the two of its convention is its own failure. `heard` is what the program said.
    fn ruling(
        &self,
        runner: &Runner,
        job: &Job,
        input: &Data,
        run: &Run,
        heard: &[u8],
    ) -> Result<DialogueRuling> {
        self.tool.ensure_ended(job, input, run, heard)?;
        Ok(match self.style {
            _ if self.accepts(run) => {
                let credit = match self.style {
                    Style::Kattis => credit::of_kattis(runner, self.scores)?,
                    _ => credit::of_testlib(run, self.scores).unwrap_or(Ok(Credit::Full)),
                };
                let credit = credit.map_err(|deed| self.tool.misreport(input, &deed))?;
                Ok((credit, runner.read("output", MOST_OUTPUT_BYTES)?.unwrap_or_default()))
            }
            Style::Kattis if run.exit.code() == Some(KATTIS_REJECTS) => {
                Err(kattis_reason(runner, run)?)
            }
            Style::Testlib if testlib_rejects(run) && !self.tool.has_crashed(run, heard) => {
                Err(errors::summary(&run.stderr))
            }
            _ => bail!(self.tool.error(job, input, run)),
        })
    }
}

fn write_files(runner: &Runner, input: &Data, answer: &Data) -> Result<()> {
    fs::create_dir(runner.file(FEEDBACK))?;
    runner.write("input", input)?;
    runner.write("answer", answer)
}
