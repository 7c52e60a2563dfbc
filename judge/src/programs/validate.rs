//! Asking the validator, about an input that was generated or one that someone saved.

use anyhow::{Context, Result};

use super::Programs;
use super::checker::{KATTIS_ACCEPTS, KATTIS_REJECTS, Style, style_advice};
use super::tool::{Purpose, Tool, words_of};
use crate::blame::blame;
use crate::released::decode;
use crate::{NamedFiles, Run};

/// What a validator makes of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Legality {
    /// It takes these very bytes.
    Legal,
    /// It takes them once their line ends and blanks are tidied. Before that it said this.
    Untidy(String),
    /// It refuses them, in these words.
    Illegal(String),
}

impl Programs {
    /// What the validator makes of a file's bytes.
    ///
    /// # Errors
    ///
    /// There is no validator, or it fails.
    pub fn validate(&self, bytes: &[u8]) -> Result<Legality> {
        self.validator.as_ref().context("this problem has no validator")?;
        let Some(reason) = self.refusal(&String::from_utf8_lossy(bytes), Purpose::Case)? else {
            return Ok(Legality::Legal);
        };
        Ok(match self.first_legal(&decode(bytes))? {
            Ok(_) => Legality::Untidy(reason),
            Err(reason) => Legality::Illegal(reason),
        })
    }

    /// The validator's reason, if it refuses.
    pub(super) fn refusal(&self, input: &str, purpose: Purpose) -> Result<Option<String>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let run = match self.style {
            // A warm run does not tell one status from another.
            Style::Cms | Style::Kattis => self.run_validator_afresh(validator, input)?,
            _ => validator.run(&validator.job(purpose)?, input, purpose)?,
        };
        self.reason(validator, input, &run)
    }

    /// CMS's validators may take the input as a file, which a warm process cannot be given.
    fn run_validator_afresh(&self, validator: &Tool, input: &str) -> Result<Run> {
        let mut job = validator.job(Purpose::Case)?;
        if self.style == Style::Cms {
            job.files = Some(NamedFiles { input: "input".into(), output: "output".into() });
            job.command.push("input".into());
        }
        validator.run_afresh(&job, input)
    }

    /// Why the validator refused, if it did.
    fn reason(&self, validator: &Tool, input: &str, run: &Run) -> Result<Option<String>> {
        let first_line = run.stdout.lines().next().unwrap_or_default().trim();
        let misreported = |deed: String| {
            Err(blame(format!("{validator} {deed}. {}", style_advice(self.style)), input))
        };
        let is_legal = match (self.style, run.exit.code().unwrap_or(1)) {
            (Style::Kattis, 0) if !validator.uses_testlib() => {
                return misreported("ended with status 0".into());
            }
            (Style::Kattis, status) => status == 0 || status == KATTIS_ACCEPTS,
            (_, status @ (KATTIS_ACCEPTS | KATTIS_REJECTS)) => {
                return misreported(format!("ended with status {status}"));
            }
            (Style::Sinol, 0) => first_line.is_empty() || first_line.starts_with("OK"),
            (Style::Cms, 0) => first_line.parse::<f64>() != Ok(0.0),
            (Style::Testlib, 0) => !first_line.starts_with("WRONG"),
            _ => false,
        };
        if is_legal {
            return Ok(None);
        }
        let words = words_of(run);
        Ok(Some(match run.exit.failure() {
            _ if !words.is_empty() => words,
            Some(status) => format!("it ended with {status}"),
            None => format!("it printed {first_line}"),
        }))
    }

    pub(super) fn ensure_legal(&self, input: &str) -> Result<()> {
        self.refusal(input, Purpose::Case)?
            .map_or(Ok(()), |reason| Err(self.refused(&reason, input)))
    }

    /// The same, with no trust in a warm run.
    pub(super) fn ensure_legal_afresh(&self, input: &str) -> Result<()> {
        let Some(validator) = &self.validator else { return Ok(()) };
        let run = self.run_validator_afresh(validator, input)?;
        self.reason(validator, input, &run)?
            .map_or(Ok(()), |reason| Err(self.refused(&reason, input)))
    }

    /// The text of a saved file, as a program should get it.
    pub(super) fn legal_form(&self, text: &str) -> Result<String> {
        self.first_legal(text)?.map_err(|reason| self.refused(&reason, text))
    }

    fn refused(&self, reason: &str, input: &str) -> anyhow::Error {
        let validator = self.validator.as_ref().map_or(String::new(), ToString::to_string);
        blame(format!("{validator} refused the input: {reason}"), input)
    }

    /// Blanks may matter to a problem, so they are taken out only as far as the validator demands.
    fn first_legal(&self, text: &str) -> Result<Result<String, String>> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let ended = |lines: &mut dyn Iterator<Item = String>| {
            lines.map(|line| line + "\n").collect::<String>()
        };
        let spaced = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        let forms: [&dyn Fn() -> String; 3] = [
            &|| ended(&mut text.lines().map(String::from)),
            &|| ended(&mut text.trim_end().lines().map(|line| line.trim_end().into())),
            &|| ended(&mut text.lines().map(spaced).filter(|line| !line.is_empty())),
        ];
        let mut last = String::new();
        for form in forms {
            let form = form();
            match self.refusal(&form, Purpose::Case)? {
                None => return Ok(Ok(form)),
                Some(reason) => last = reason,
            }
        }
        Ok(Err(last))
    }
}
