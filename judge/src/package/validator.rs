//! Asking a validator, about an input that was generated or one that someone saved.

use anyhow::{Result, bail};
use gridjudge_differential::{Legality, ProblemError, Purpose, decode};

use super::by_test::ByTest;
use super::checker::{KATTIS_ACCEPTS, KATTIS_REJECTS, style_advice};
use super::tool::{Tool, words_of};
use crate::runner::{NamedFiles, Run};
use crate::style::Style;

pub(super) struct Validator {
    pub(super) tool: Tool,
    pub(super) style: Style,
    pub(super) arguments: ByTest<Vec<String>>,
}

/// An input is legal if every one of them accepts it.
#[derive(Default)]
pub(super) struct Validators(pub(super) Vec<Validator>);

/// A validator that refuses an input, and its reason.
type Refusal<'a> = (&'a Validator, String);

impl Validators {
    pub(super) fn refusal(&self, input: &str, purpose: Purpose) -> Result<Option<Refusal<'_>>> {
        for validator in &self.0 {
            if let Some(reason) = validator.refusal(input, purpose)? {
                return Ok(Some((validator, reason)));
            }
        }
        Ok(None)
    }

    pub(super) fn ensure_legal(&self, input: &str) -> Result<()> {
        match self.refusal(input, Purpose::Case)? {
            Some((validator, reason)) => bail!(validator.refused(input, &reason)),
            None => Ok(()),
        }
    }

    pub(super) fn legality(&self, bytes: &[u8]) -> Result<Legality> {
        let Some((_, reason)) = self.refusal(&String::from_utf8_lossy(bytes), Purpose::Case)?
        else {
            return Ok(Legality::Legal);
        };
        Ok(match self.first_legal(&decode(bytes))? {
            Ok(_) => Legality::Untidy(reason),
            Err((_, reason)) => Legality::Illegal(reason),
        })
    }

    /// The text of a saved file, as a program should get it.
    pub(super) fn legal_form(&self, text: &str) -> Result<String> {
        Ok(self
            .first_legal(text)?
            .map_err(|(validator, reason)| validator.refused(text, &reason))?)
    }

    /// Blanks may matter to a problem, so they are taken out only as far as the validators demand.
    /// The inner error is the refusal of the tidiest form.
    fn first_legal(&self, text: &str) -> Result<Result<String, Refusal<'_>>> {
        let mut form = with_plain_line_ends(text);
        for tidy in [without_last_blanks, with_single_spaces] {
            if self.refusal(&form, Purpose::Case)?.is_none() {
                return Ok(Ok(form));
            }
            form = tidy(&form);
        }
        Ok(self.refusal(&form, Purpose::Case)?.map_or(Ok(form), Err))
    }
}

impl Validator {
    pub(super) fn new(tool: Tool, style: Style) -> Self {
        Self { tool, style, arguments: ByTest::default() }
    }

    /// Its reason, if it refuses. What is legal in any group of tests is legal for the problem.
    fn refusal(&self, input: &str, purpose: Purpose) -> Result<Option<String>> {
        let mut reason = None;
        for arguments in self.arguments.of(input) {
            reason = self.refusal_with(arguments, input, purpose)?;
            if reason.is_none() {
                break;
            }
        }
        Ok(reason)
    }

    fn refusal_with(
        &self,
        arguments: &[String],
        input: &str,
        purpose: Purpose,
    ) -> Result<Option<String>> {
        let mut job = self.tool.job(purpose)?;
        job.command.extend(arguments.iter().map(Into::into));
        if self.style == Style::Cms {
            // Some of CMS's validators take the input as a file.
            job.files = Some(NamedFiles { input: "input".into(), output: "output".into() });
            job.command.push("input".into());
        }
        let run = match self.style {
            // A warm process takes no argument, and does not tell one status from another.
            Style::Cms | Style::Kattis => self.tool.run_fresh(&job, input)?,
            Style::Testlib | Style::Sinol => self.tool.run(&job, input, purpose)?,
        };
        self.tool.ensure_ended(&job, input, &run)?;
        if self.accepts(input, &run)? {
            return Ok(None);
        }
        let words = words_of(&run);
        Ok(Some(match run.exit.failure() {
            _ if !words.is_empty() => words,
            Some(status) => format!("it ended with {status}"),
            None => format!("it printed {}", first_line(&run)),
        }))
    }

    fn accepts(&self, input: &str, run: &Run) -> Result<bool> {
        let line = first_line(run);
        let status = run.exit.code().unwrap_or_default();
        Ok(match (self.style, status) {
            (Style::Kattis, KATTIS_ACCEPTS) => true,
            (Style::Kattis, KATTIS_REJECTS) => false,
            (Style::Kattis, 0) if self.tool.uses_testlib() => true,
            (Style::Kattis, 0) | (_, KATTIS_ACCEPTS | KATTIS_REJECTS) => {
                let message = format!(
                    "{} ended with status {status}. {}",
                    self.tool,
                    style_advice(self.style)
                );
                bail!(ProblemError::on(input, message));
            }
            (Style::Sinol, 0) => line.is_empty() || line.starts_with("OK"),
            (Style::Cms, 0) => line.parse::<f64>() != Ok(0.0),
            (Style::Testlib, 0) => !line.starts_with("WRONG"),
            _ => false,
        })
    }

    fn refused(&self, input: &str, reason: &str) -> ProblemError {
        ProblemError::on(input, format!("{} refused the input: {reason}", self.tool))
    }
}

fn first_line(run: &Run) -> &str {
    run.stdout.lines().next().unwrap_or_default().trim()
}

/// Each line ends with one LF.
pub(super) fn with_plain_line_ends(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

fn without_last_blanks(text: &str) -> String {
    text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn with_single_spaces(text: &str) -> String {
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).map(|line| line + "\n").collect()
}
