//! Asking a checker whether an output is right, in the convention that it was written for.

use std::sync::Arc;

use anyhow::{Error, Result};
use fs_err as fs;
use gridjudge_differential::output::trimmed_lines;
use gridjudge_formats::{Proof, Scores, Style};
use gridjudge_languages::errors;
use gridjudge_runner::{Input, Job, Run, Runner};
use strum::VariantNames;

use super::credit::{self, Reading, TESTLIB_POINTS, last_words};
use super::tool::Tool;
use crate::data::Data;
use crate::error::ProblemError;
use crate::problem::Purpose;
use crate::rule::{Checker, Credit, Ruling};

/// The folder in which a Kattis checker may leave its reason.
pub(super) const FEEDBACK: &str = "feedback/";
pub(crate) const KATTIS_ACCEPTS: i32 = 42;
pub(super) const KATTIS_REJECTS: i32 = 43;

#[derive(Clone)]
pub(crate) struct CheckerProgram {
    pub(crate) tool: Arc<Tool>,
    pub(crate) style: Style,
    /// Whether it gets the output and the answer without their last blanks, as on testcase-ac.
    pub(super) wants_trimmed: bool,
    pub(crate) proof: Proof,
    pub(super) scores: Scores,
    /// They follow the names of its files.
    pub(super) arguments: Vec<String>,
}

/// One run of a checker.
struct Checked {
    job: Job,
    run: Run,
    /// A Kattis checker's reason.
    feedback: String,
    /// And its score.
    credit: Reading,
}

impl Checker for CheckerProgram {
    fn ruling(&self, input: &Data, answer: &Data, output: &[u8]) -> Result<Ruling> {
        let Checked { job, run, feedback, credit } = self.run(input, answer, output)?;
        let failure = || self.tool.error(&job, input, &run);
        // No crash ends with one of Kattis's statuses.
        if self.style != Style::Kattis && self.tool.has_crashed(&run, output) {
            return Err(failure());
        }
        let words = || errors::summary(&run.stderr);
        let text = run.text();
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let first_line = lines.first().copied().unwrap_or_default();
        let given =
            |credit: Reading| credit.map(Ok).map_err(|deed| self.tool.misreport(input, &deed));
        match (self.style, run.exit.code()) {
            (Style::Testlib, _) if let Some(credit) = credit::of_testlib(&run, self.scores) => {
                given(credit)
            }
            (Style::Testlib, _) if testlib_rejects(&run) => Ok(Err(words())),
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
                Ok(Ok(Credit::Full))
            }
            (Style::Kattis, Some(KATTIS_ACCEPTS)) => given(credit),
            (Style::Kattis, Some(KATTIS_REJECTS)) => Ok(Err(feedback)),
            (Style::Cms, Some(0)) => match first_line.parse::<f64>() {
                Ok(1.0) => Ok(Ok(Credit::Full)),
                Ok(0.0) => Ok(Err(words())),
                Ok(score @ 0.0..1.0) => {
                    Ok(Err(format!("It gives a score of only {score}. {}", words())))
                }
                _ => Err(self.misreported(input, "printed no score from 0 to 1")),
            },
            (Style::Sinol, Some(0)) if first_line == "OK" => match lines
                .get(2)
                .filter(|line| !line.is_empty())
            {
                None => Ok(Ok(Credit::Full)),
                Some(percent) => match percent.parse::<f64>() {
                    Ok(100.0) => Ok(Ok(Credit::Full)),
                    Ok(0.0..100.0) => Ok(Err(format!("It gives only {percent}%. {}", lines[1]))),
                    _ => Err(self.misreported(input, "printed no percentage on its third line")),
                },
            },
            (Style::Sinol, Some(status)) if status == 0 || first_line == "WRONG" => {
                Ok(Err(lines.get(1).copied().unwrap_or_default().to_owned()))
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
        let mut credit = Ok(Credit::Full);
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
            credit = credit::of_kattis(runner, self.scores)?;
            Ok(run)
        })?;
        let run = self.tool.program()?.with_own_names(run);
        self.tool.ensure_ended(&job, input, &run, output)?;
        Ok(Checked { job, run, feedback, credit })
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
    match run.exit.code() {
        Some(1 | 2 | TESTLIB_POINTS) => true,
        status => status.is_some() && last_words(run, "partially correct").is_some(),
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
