//! Verifying a problem folder for its author.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridjudge_differential::{Stage, fits_screen};

use super::Programs;
use super::generator::Dependence;
use super::notes::{NO_CASE, counted};
use super::tool::{Tool, Unbuilt, build_all, first_lines};
use crate::blame::{Blame, keeping_input, unless_blamed};
use crate::grader::kept;
use crate::problem::Problem;
use crate::session::{Session, VERIFYING};
use crate::{Counterexample, Fault, Options, Outcome, Progress, Submission};

/// One line of a folder's verification.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verified {
    /// A file's name, or `cases`.
    pub subject: String,
    /// How it did.
    pub standing: Standing,
    /// What was seen.
    pub text: String,
}

/// How one part of a folder did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// As it should.
    Fine,
    /// It could not be verified here, or not in full.
    Skipped,
    /// It needs mending.
    Wrong,
}

use Standing::{Fine, Skipped, Wrong};

fn line(subject: impl Into<String>, (standing, text): (Standing, String)) -> Verified {
    Verified { subject: subject.into(), standing, text }
}

impl Programs {
    /// Verifies that the inputs are legal, that the references agree with each other and with the
    /// answer files, and that every rejected solution fails.
    ///
    /// # Errors
    ///
    /// This is no folder, it has no reference, or this machine cannot build what it needs.
    pub fn verify(&self, options: &Options, progress: Progress<'_>) -> Result<Vec<Verified>> {
        let folder = self.folder.as_ref().context("only a folder can be verified")?;
        self.first_reference()?;
        progress("compiling");
        let tools = self.references.iter().chain(self.generator_tools());
        let tools: Vec<&Tool> = tools.chain(&self.validator).chain(self.checker_tool()).collect();
        build_all(tools.iter().copied());
        let unbuilt = |tool: &&Tool| match tool.program().err()?.downcast().ok()? {
            Unbuilt::Refused(words) => Some(line(tool.name(), (Wrong, words))),
            Unbuilt::Missing(words) => Some(line(tool.name(), (Skipped, words))),
        };
        let mut lines: Vec<Verified> = tools.iter().filter_map(unbuilt).collect();
        lines.extend(
            folder
                .unsupported
                .iter()
                .map(|name| line(name, (Skipped, "C# is not supported".into()))),
        );
        if self.validator.is_none() && !folder.is_output_only {
            lines.push(line(
                "validator.cpp",
                (Skipped, "it is missing, so no input was validated".into()),
            ));
        }
        match self.prepare(options) {
            Err(error) if error.is::<Blame>() => {
                lines.push(line("cases", (Wrong, keeping_input(error).to_string())));
                return Ok(lines);
            }
            Err(error) if matches!(error.downcast_ref(), Some(Unbuilt::Refused(_))) => {
                return Ok(lines);
            }
            prepared => prepared?,
        }

        let time = options.seconds.or(options.cases.is_none().then_some(Self::DEFAULT_TIME));
        let stages = match kept(self.stages(options), options.job_count(), time, progress) {
            Err(error) if error.is::<Blame>() => {
                lines.push(line("cases", (Wrong, keeping_input(error).to_string())));
                return Ok(lines);
            }
            stages => stages?,
        };
        lines.push(line("cases", self.summary(&stages, options)?));
        for generator in self.generators.iter().filter(|one| one.tool.program().is_ok()) {
            let tool = &generator.tool;
            let repeats = generator
                .afresh(options.seed)
                .and_then(|input| generator.dependence(options.seed, &input));
            if unless_blamed(repeats)? == Some(Dependence::Chance) {
                lines.push(line(
                    tool.name(),
                    (Wrong, format!("it gave two inputs for seed {}", options.seed)),
                ));
            }
        }

        // The cases are made, so none is left out now.
        let mut options = Options { cases: Some(0), seconds: None, ..options.clone() };
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let rejected: Result<Vec<_>> = folder
            .rejected
            .iter()
            .map(|path| {
                Ok(line(name(path), self.try_out(path, &stages, &options, progress, of_rejected)?))
            })
            .collect();
        let first = self.reference()?;
        (options.time_limit, options.memory_limit) =
            (Some(first.limits().time), Some(first.limits().memory >> 20));
        for other in self
            .references
            .iter()
            .filter(|tool| tool.path() != first.path() && tool.program().is_ok())
        {
            lines.push(line(
                other.name(),
                self.try_out(other.path(), &stages, &options, progress, of_reference)?,
            ));
        }
        lines.extend(rejected?);
        Ok(lines)
    }

    fn summary(&self, stages: &[Stage<'_>], options: &Options) -> Result<(Standing, String)> {
        let cases = stages.iter().flat_map(|stage| (0..stage.len).map(|place| stage.case(place)));
        let cases = cases.collect::<Result<Vec<_>>>()?;
        ensure!(!cases.is_empty(), NO_CASE);
        let skipped = cases.iter().filter(|case| case.answer.is_none()).count();
        let planned = self
            .stages(options)
            .iter()
            .filter(|stage| stage.len < u64::MAX / 2)
            .map(|stage| stage.len)
            .sum::<u64>();
        let left_out = planned.saturating_sub(cases.len() as u64);
        let mut text = format!(
            "{} answered {}",
            self.reference()?.name(),
            counted((cases.len() - skipped) as u64, "case")
        );
        text += match self.validator {
            Some(_) => "; every input is legal, and no answer file differs",
            None => "; no answer file differs",
        };
        if skipped > 0 {
            text += &format!("; {skipped} more were skipped, for lack of an input or an answer");
        }
        if left_out > 0 {
            text += &format!("; {left_out} seeds were left out for lack of time or memory");
        }
        Ok((if skipped > 0 { Skipped } else { Fine }, text))
    }

    fn try_out(
        &self,
        source: &Path,
        stages: &[Stage<'_>],
        options: &Options,
        progress: Progress<'_>,
        rate: fn(&Outcome, u64) -> (Standing, String),
    ) -> Result<(Standing, String)> {
        let session = Session { problem: self, options, stages, pace: VERIFYING, progress };
        match session.run(&Submission::Source(source.into())) {
            Ok(report) => Ok(rate(&report.outcome, report.tally.cases - report.tally.skipped)),
            Err(error) => {
                crate::interrupt::check()?;
                Ok((if error.is::<Blame>() { Wrong } else { Skipped }, format!("{error:#}")))
            }
        }
    }
}

fn of_rejected(outcome: &Outcome, cases: u64) -> (Standing, String) {
    match outcome {
        Outcome::Accepted => (Wrong, format!("it passes all {cases} cases, and should fail one")),
        Outcome::CompileError(words) => {
            (Wrong, format!("it does not compile:\n{}", first_lines(words)))
        }
        Outcome::Failed(found) => (Fine, failed(found)),
    }
}

fn of_reference(outcome: &Outcome, cases: u64) -> (Standing, String) {
    match outcome {
        Outcome::Failed(found) if found.smallest.fault == Fault::Time => {
            (Skipped, format!("{}, and was compared on no later case", failed(found)))
        }
        Outcome::Failed(found) if fits_screen(&found.smallest.input) => (
            Wrong,
            format!("{}, which shrinks to:\n{}", failed(found), found.smallest.input.trim_end()),
        ),
        Outcome::Failed(found) => (Wrong, failed(found)),
        _ => (Fine, format!("it agrees on {cases} cases")),
    }
}

fn failed(found: &Counterexample) -> String {
    format!("it gets {} on {}", found.original.fault.code(), found.origin)
}
