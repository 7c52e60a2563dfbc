//! Asking the validators, about an input that was generated or one that someone saved.

use std::sync::Arc;

use anyhow::{Result, bail};
use gridjudge_differential::output::trimmed_lines;
use gridjudge_formats::{Flags, Style};
use gridjudge_languages::errors;
use gridjudge_runner::{NamedFiles, Run};

use super::checker::{KATTIS_ACCEPTS, KATTIS_REJECTS, style_advice};
use super::tool::Tool;
use crate::data::Data;
use crate::error::ProblemError;
use crate::problem::{Legality, Purpose};

pub(crate) struct Validator {
    pub(crate) tool: Arc<Tool>,
    pub(crate) style: Style,
}

/// An input is legal if every one of them accepts it, with the flags of any one group of tests.
pub(crate) struct Validators {
    pub(crate) all: Vec<Validator>,
    /// Each has other arguments for them. There is at least one.
    pub(super) groups: Vec<Arc<Flags>>,
}

/// A validator that refuses an input, and its reason.
pub(crate) type Refusal<'a> = (&'a Validator, String);

impl Validators {
    pub(crate) fn refusal(&self, input: &Data, purpose: Purpose) -> Result<Option<Refusal<'_>>> {
        let mut refusal = None;
        for flags in &self.groups {
            refusal = self.refusal_with(flags, input, purpose)?;
            if refusal.is_none() {
                break;
            }
        }
        Ok(refusal)
    }

    pub(crate) fn refusal_with(
        &self,
        flags: &Flags,
        input: &Data,
        purpose: Purpose,
    ) -> Result<Option<Refusal<'_>>> {
        for (index, validator) in self.all.iter().enumerate() {
            let arguments = flags.validators.get(index).map_or(&[][..], Vec::as_slice);
            if let Some(reason) = validator.refusal(arguments, input, purpose)? {
                return Ok(Some((validator, reason)));
            }
        }
        Ok(None)
    }

    /// A test that has flags of its own must be legal with those.
    pub(crate) fn ensure_legal(&self, input: &Data, flags: Option<&Flags>) -> Result<()> {
        let refusal = match flags {
            Some(flags) => self.refusal_with(flags, input, Purpose::Case)?,
            None => self.refusal(input, Purpose::Case)?,
        };
        refusal.map_or(Ok(()), |refusal| Err(refused(input, refusal).into()))
    }

    pub(crate) fn legality(&self, saved: &Data) -> Result<Legality> {
        let Some((_, reason)) = self.refusal(saved, Purpose::Case)? else {
            return Ok(Legality::Legal);
        };
        Ok(match self.first_legal(saved)? {
            Ok(_) => Legality::Untidy(reason),
            Err((_, reason)) => Legality::Illegal(reason),
        })
    }

    /// A saved file, as a program should get it.
    pub(crate) fn legal_form(&self, saved: &Data) -> Result<Data> {
        Ok(self.first_legal(saved)?.map_err(|refusal| refused(saved, refusal))?)
    }

    /// Blanks may matter to a problem, so they are changed only as far as the validators demand. The
    /// inner error is the refusal of the tidiest form.
    fn first_legal(&self, saved: &Data) -> Result<Result<Data, Refusal<'_>>> {
        let mut form = saved.with_unix_line_ends()?.unwrap_or_else(|| saved.clone());
        let mut refusal = self.refusal(&form, Purpose::Case)?;
        for tidy in [with_last_line_end, without_last_blanks, with_single_spaces] {
            if refusal.is_none() {
                break;
            }
            let bytes = form.bytes()?;
            let tidier = tidy(&bytes);
            if tidier != *bytes {
                form = tidier.into();
                refusal = self.refusal(&form, Purpose::Case)?;
            }
        }
        Ok(refusal.map_or(Ok(form), Err))
    }
}

impl Validator {
    /// Its reason, if it refuses.
    fn refusal(
        &self,
        arguments: &[String],
        input: &Data,
        purpose: Purpose,
    ) -> Result<Option<String>> {
        let mut job = self.tool.job(purpose)?.with_arguments(arguments);
        if self.style == Style::Cms {
            // Some of CMS's validators take the input as a file.
            job.files = Some(NamedFiles { input: "input".into(), output: "output".into() });
            job.command.push("input".into());
        }
        let run = match self.style {
            // A warm process takes no argument, and does not tell one status from another.
            Style::Cms | Style::Kattis => self.tool.run_fresh(&job, input)?,
            _ if !arguments.is_empty() => self.tool.run_fresh(&job, input)?,
            Style::Testlib | Style::Sinol => self.tool.run(&job, input, purpose)?,
        };
        self.tool.ensure_ended(&job, input, &run, &[])?;
        if self.accepts(input, &run)? {
            return Ok(None);
        }
        let words = errors::summary(&run.stderr);
        Ok(Some(match run.exit.failure() {
            _ if !words.is_empty() => words,
            Some(status) => format!("it ended with {status}"),
            None => format!("it printed {}", first_line(&run)),
        }))
    }

    fn accepts(&self, input: &Data, run: &Run) -> Result<bool> {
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
}

fn refused(input: &Data, (validator, reason): Refusal<'_>) -> ProblemError {
    ProblemError::on(input, format!("{} refused the input: {reason}", validator.tool))
}

fn first_line(run: &Run) -> String {
    run.text().lines().next().unwrap_or_default().trim().into()
}

fn with_last_line_end(text: &[u8]) -> Vec<u8> {
    [text.strip_suffix(b"\n").unwrap_or(text), b"\n"].concat()
}

fn without_last_blanks(text: &[u8]) -> Vec<u8> {
    trimmed_lines(text).flat_map(|line| [line, b"\n"]).flatten().copied().collect()
}

fn with_single_spaces(text: &[u8]) -> Vec<u8> {
    let words = |line| {
        <[u8]>::split(line, u8::is_ascii_whitespace)
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
    };
    let lines = trimmed_lines(text).map(|line| words(line).join(&b' '));
    lines.filter(|line| !line.is_empty()).flat_map(|line| [line, vec![b'\n']]).flatten().collect()
}
