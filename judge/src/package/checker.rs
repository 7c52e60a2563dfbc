//! Asking a checker whether an output is right, in the convention that it was written for.

use anyhow::{Error, Result};
use fs_err as fs;
use gridjudge_differential::{Checker, ProblemError, Purpose, trimmed};
use strum::VariantNames;

use super::by_test::ByTest;
use super::tool::{Tool, words_of};
use crate::runner::{Job, Run, Runner};
use crate::style::Style;

/// The folder in which a Kattis checker may leave its reason.
pub(super) const FEEDBACK: &str = "feedback/";
pub(super) const KATTIS_ACCEPTS: i32 = 42;
pub(super) const KATTIS_REJECTS: i32 = 43;

pub(super) struct CheckerProgram {
    pub(super) tool: Tool,
    pub(super) style: Style,
    /// Whether it gets the output and the answer without their last blanks, as on testcase-ac.
    pub(super) wants_trimmed: bool,
    /// They follow the names of its files.
    pub(super) arguments: ByTest<Vec<String>>,
}

/// One run of a checker.
struct Report {
    job: Job,
    run: Run,
    /// A Kattis checker's reason.
    feedback: String,
}

impl Checker for CheckerProgram {
    fn objection(&self, input: &str, expected: &str, actual: &str) -> Result<Option<String>> {
        for arguments in self.arguments.of(input) {
            if let Some(reason) = self.objection_with(arguments, input, expected, actual)? {
                return Ok(Some(reason));
            }
        }
        Ok(None)
    }
}

impl CheckerProgram {
    /// It has no arguments, and gets outputs as they are.
    pub(super) fn new(tool: Tool, style: Style) -> Self {
        Self { tool, style, wants_trimmed: false, arguments: ByTest::default() }
    }

    fn objection_with(
        &self,
        arguments: &[String],
        input: &str,
        expected: &str,
        actual: &str,
    ) -> Result<Option<String>> {
        let Report { job, run, feedback } = self.run(arguments, input, expected, actual)?;
        let failure = || self.tool.error(&job, input, &run);
        // No crash ends with one of Kattis's statuses.
        if run.stderr.has_uncaught_error() && self.style != Style::Kattis {
            return Err(failure());
        }
        let lines: Vec<&str> = run.stdout.lines().map(str::trim).collect();
        let first_line = lines.first().copied().unwrap_or_default();
        match (self.style, run.exit.code()) {
            (Style::Testlib, Some(0)) => {
                // Some print a score beside a status that is always 0.
                if reads_as_rejection(first_line)
                    && self.run(arguments, input, expected, expected)?.run.stdout != run.stdout
                {
                    return Err(self.misreported(
                        input,
                        &format!("printed '{first_line}' and still ended with status 0"),
                    ));
                }
                Ok(None)
            }
            (Style::Testlib, Some(1 | 2)) => Ok(Some(words_of(&run))),
            (Style::Kattis, Some(KATTIS_ACCEPTS)) => Ok(None),
            (Style::Kattis, Some(KATTIS_REJECTS)) => Ok(Some(feedback)),
            (Style::Cms, Some(0)) => match first_line.parse::<f64>() {
                Ok(1.0) => Ok(None),
                Ok(0.0) => Ok(Some(words_of(&run))),
                Ok(score @ 0.0..1.0) => {
                    Ok(Some(format!("It gives a score of only {score}. {}", words_of(&run))))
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

    fn run(
        &self,
        arguments: &[String],
        input: &str,
        expected: &str,
        actual: &str,
    ) -> Result<Report> {
        let spelled = |text: &str| if self.wants_trimmed { trimmed(text) } else { text.to_owned() };
        let output = spelled(actual);
        let answer = spelled(expected);
        let (files, stdin) = match self.style {
            Style::Testlib | Style::Sinol => (["input", "output", "answer"], ""),
            Style::Cms => (["input", "answer", "output"], ""),
            Style::Kattis => (["input", "answer", FEEDBACK], output.as_str()),
        };
        let mut job = self.tool.job(Purpose::Case)?;
        job.command.extend(files.map(Into::into));
        job.command.extend(arguments.iter().map(Into::into));

        let mut feedback = String::new();
        let run = self.tool.program()?.pool.with_runner(&job, |runner| {
            for (name, text) in [("input", input), ("output", &output), ("answer", &answer)] {
                runner.write(name, text)?;
            }
            if self.style != Style::Kattis {
                return runner.run(&job, stdin);
            }
            fs::create_dir(runner.file(FEEDBACK))?;
            let run = runner.run(&job, stdin)?;
            feedback = kattis_reason(runner, &run)?;
            Ok(run)
        })?;
        self.tool.ensure_ended(&job, input, &run)?;
        Ok(Report { job, run, feedback })
    }

    fn misreported(&self, input: &str, deed: &str) -> Error {
        ProblemError::on(input, format!("{} {deed}. {}", self.tool, self.advice())).into()
    }

    /// What to try when it does not keep to its convention.
    pub(super) fn advice(&self) -> String {
        if self.wants_trimmed {
            return "A folder's checker is run as `checker INPUT OUTPUT ANSWER`, and must end with status 1 or 2 to reject.".into();
        }
        style_advice(self.style)
    }
}

/// The message that it left for the judges, or else its standard error.
pub(super) fn kattis_reason(runner: &Runner, run: &Run) -> Result<String> {
    let message = runner.read(&format!("{FEEDBACK}judgemessage.txt"), 1000)?;
    Ok(if message.trim().is_empty() { words_of(run) } else { message.trim().into() })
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
