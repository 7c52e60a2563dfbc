//! Asking the validator, about an input that was generated or one that someone saved.

use anyhow::{Context, Result};

use super::Programs;
use super::tool::{Purpose, words_of};
use crate::Run;
use crate::blame::blame;
use crate::released::decode;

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
        Ok(reason(&validator.run(&validator.job(purpose)?, input, purpose)?))
    }

    pub(super) fn ensure_legal(&self, input: &str) -> Result<()> {
        self.refusal(input, Purpose::Case)?
            .map_or(Ok(()), |reason| Err(self.refused(&reason, input)))
    }

    /// The same, with no trust in a warm run.
    pub(super) fn ensure_legal_afresh(&self, input: &str) -> Result<()> {
        let Some(validator) = &self.validator else { return Ok(()) };
        let run = validator.run_afresh(&validator.job(Purpose::Case)?, input)?;
        reason(&run).map_or(Ok(()), |reason| Err(self.refused(&reason, input)))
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

fn reason(run: &Run) -> Option<String> {
    let (status, words) = (run.exit.failure()?, words_of(run));
    Some(if words.is_empty() { format!("it ended with {status}") } else { words })
}
