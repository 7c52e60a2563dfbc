//! Asking a checker whether an output is right, in the convention that it was written for.

use std::sync::Arc;

use anyhow::{Error, Result};
use fs_err as fs;
use gridjudge_differential::output::trimmed_lines;
use gridjudge_formats::{Proof, Style};
use gridjudge_languages::errors;
use gridjudge_runner::{Input, Job, Run, Runner};
use strum::VariantNames;

use super::tool::Tool;
use crate::data::Data;
use crate::error::ProblemError;
use crate::problem::Purpose;
use crate::rule::Checker;

/// The folder in which a Kattis checker may leave its reason.
pub(super) const FEEDBACK: &str = "feedback/";
pub(crate) const KATTIS_ACCEPTS: i32 = 42;
pub(super) const KATTIS_REJECTS: i32 = 43;
/// The status of testlib's `quitp`.
const TESTLIB_POINTS: i32 = 7;

#[derive(Clone)]
pub(crate) struct CheckerProgram {
    pub(crate) tool: Arc<Tool>,
    pub(crate) style: Style,
    /// Whether it gets the output and the answer without their last blanks, as on testcase-ac.
    pub(super) wants_trimmed: bool,
    pub(crate) proof: Proof,
    /// They follow the names of its files.
    pub(super) arguments: Vec<String>,
}

/// One run of a checker.
struct Checked {
    job: Job,
    run: Run,
    /// A Kattis checker's reason.
    feedback: String,
}

impl Checker for CheckerProgram {
    fn objection(&self, input: &Data, answer: &Data, output: &[u8]) -> Result<Option<String>> {
        let Checked { job, run, feedback } = self.run(input, answer, output)?;
        let failure = || self.tool.error(&job, input, &run);
        // No crash ends with one of Kattis's statuses.
        if self.style != Style::Kattis && self.tool.has_crashed(&run, output) {
            return Err(failure());
        }
        let words = || errors::summary(&run.stderr);
        let text = run.text();
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let first_line = lines.first().copied().unwrap_or_default();
        match (self.style, run.exit.code()) {
            (Style::Testlib, _) if testlib_rejects(&run) => Ok(Some(words())),
            (Style::Testlib, Some(0)) => {
                // Some print a score beside a status that is always 0.
                if reads_as_rejection(first_line)
                    && self.run(input, answer, &answer.bytes()?)?.run.stdout != run.stdout
                {
                    return Err(self.misreported(
                        input,
                        &format!("printed '{first_line}' and still ended with status 0"),
                    ));
                }
                Ok(None)
            }
            (Style::Kattis, Some(KATTIS_ACCEPTS)) => Ok(None),
            (Style::Kattis, Some(KATTIS_REJECTS)) => Ok(Some(feedback)),
            (Style::Cms, Some(0)) => match first_line.parse::<f64>() {
                Ok(1.0) => Ok(None),
                Ok(0.0) => Ok(Some(words())),
                Ok(score @ 0.0..1.0) => {
                    Ok(Some(format!("It gives a score of only {score}. {}", words())))
                }
                _ => Err(self.misreported(input, "printed no score from 0 to 1")),
            },
            (Style::Sinol, Some(0)) if first_line == "OK" => match lines
                .get(2)
                .filter(|line| !line.is_empty())
            {
                None => Ok(None),
                Some(percent) => match percent.parse::<f64>() {
                    Ok(100.0) => Ok(None),
                    Ok(0.0..100.0) => Ok(Some(format!("It gives only {percent}%. {}", lines[1]))),
                    _ => Err(self.misreported(input, "printed no percentage on its third line")),
                },
            },
            (Style::Sinol, Some(status)) if status == 0 || first_line == "WRONG" => {
                Ok(Some(lines.get(1).copied().unwrap_or_default().to_owned()))
            }
            _ => Err(failure()),
        }
    }
}

impl CheckerProgram {
    fn run(&self, input: &Data, answer: &Data, output: &[u8]) -> Result<Checked> {
        let files = match self.style {
            Style::Testlib | Style::Sinol => ["input", "output", "answer"],
            Style::Cms => ["input", "answer", "output"],
            Style::Kattis => ["input", "answer", FEEDBACK],
        };
        let job =
            self.tool.job(Purpose::Case)?.with_arguments(files).with_arguments(&self.arguments);
        let mut feedback = String::new();
        let run = self.tool.program()?.pool.with_runner(&job, |runner| {
            runner.write("input", input)?;
            if self.wants_trimmed {
                let trimmed = |text: &[u8]| trimmed_lines(text).collect::<Vec<_>>().join(&b'\n');
                runner.write("answer", Input::Bytes(&trimmed(&answer.bytes()?)))?;
                runner.write("output", Input::Bytes(&trimmed(output)))?;
                return runner.run(&job, "");
            }
            runner.write("answer", answer)?;
            if self.style != Style::Kattis {
                runner.write("output", Input::Bytes(output))?;
                return runner.run(&job, "");
            }
            fs::create_dir(runner.file(FEEDBACK))?;
            let run = runner.run(&job, Input::Bytes(output))?;
            feedback = kattis_reason(runner, &run)?;
            Ok(run)
        })?;
        let run = self.tool.program()?.with_own_names(run);
        self.tool.ensure_ended(&job, input, &run, output)?;
        Ok(Checked { job, run, feedback })
    }

    fn misreported(&self, input: &Data, deed: &str) -> Error {
        ProblemError::on(input, format!("{} {deed}. {}", self.tool, self.advice())).into()
    }

    /// What to try when it does not keep to its convention.
    pub(crate) fn advice(&self) -> String {
        if self.wants_trimmed {
            return "A folder's checker is run as `checker INPUT OUTPUT ANSWER`, and must end with status 1 or 2 to reject.".into();
        }
        style_advice(self.style)
    }
}

/// Partial credit is no acceptance. testlib's `_pc` ends with any status, even 0, so only its words show it.
pub(super) fn testlib_rejects(run: &Run) -> bool {
    let has_line = |start| {
        [&run.stderr.start, &run.stderr.end]
            .iter()
            .any(|part| part.lines().any(|line| line.starts_with(start)))
    };
    match run.exit.code() {
        Some(1 | 2 | TESTLIB_POINTS) => true,
        status => status.is_some() && has_line("partially correct"),
    }
}

/// The message that it left for the judges, or else its standard error.
pub(super) fn kattis_reason(runner: &Runner, run: &Run) -> Result<String> {
    let message = runner.read(&format!("{FEEDBACK}judgemessage.txt"), 1000)?.unwrap_or_default();
    let message = String::from_utf8_lossy(&message);
    Ok(if message.trim().is_empty() { errors::summary(&run.stderr) } else { message.trim().into() })
}

pub(super) fn style_advice(style: Style) -> String {
    let own = style.to_string();
    let others: Vec<&str> = Style::VARIANTS.iter().copied().filter(|&other| other != own).collect();
    format!(
        "It was run in the convention of {own}. If it follows another, add --checker-style with one of: {}.",
        others.join(", ")
    )
}

/// Whether a line is what CMS's or sinol's checkers print for a wrong output.
fn reads_as_rejection(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    word.parse::<f64>() == Ok(0.0)
        || ["WRONG", "WA"].iter().any(|known| word.eq_ignore_ascii_case(known))
}
