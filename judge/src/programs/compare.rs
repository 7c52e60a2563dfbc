//! Deciding whether an output is right, given one that is.

use std::fs;

use anyhow::{Context, Result};
use gridjudge_differential::first_difference;

use super::tool::{Purpose, Tool, words_of};

/// What runtimes say of an uncaught error, with a status that testlib uses for a wrong answer.
const UNCAUGHT: [&str; 5] = [
    "Traceback (most recent call last)",
    "Exception in thread",
    "\ngoroutine ",
    "\nNode.js v",
    "\n    at ",
];

pub(super) enum Comparison {
    Words,
    Tolerance(f64),
    Checker(Box<Tool>),
}

impl Comparison {
    pub(super) fn checker(&self) -> Option<&Tool> {
        if let Self::Checker(checker) = self { Some(checker) } else { None }
    }

    /// `None` if the output is right. Otherwise a checker's reason, which may be empty.
    pub(super) fn objection(
        &self,
        input: &str,
        expected: &str,
        actual: &str,
    ) -> Result<Option<String>> {
        let is_right = match self {
            Self::Words => first_difference(expected, actual).is_none(),
            Self::Tolerance(tolerance) => is_within(*tolerance, expected, actual),
            Self::Checker(checker) => return check(checker, [input, actual, expected]),
        };
        Ok((!is_right).then(String::new))
    }
}

fn check(checker: &Tool, texts: [&str; 3]) -> Result<Option<String>> {
    let (mut job, input) = (checker.job(Purpose::Case)?, texts[0]);
    let run = checker.program()?.pool.with_runner(|runner| {
        for (name, text) in ["input", "output", "answer"].into_iter().zip(texts) {
            // Cutting a file to nothing makes some file systems write it out when it is closed.
            let _ = fs::remove_file(runner.file(name));
            fs::write(runner.file(name), text).context("cannot write to the temporary folder")?;
            job.command.push(name.into());
        }
        runner.run(&job, "")
    })?;
    let run = checker.ended(&job, input, run)?;
    match run.exit.code() {
        Some(0) => Ok(None),
        Some(1 | 2) if !UNCAUGHT.iter().any(|words| run.stderr.contains(words)) => {
            Ok(Some(words_of(&run)))
        }
        _ => Err(checker.blamed(&job, input, &run)),
    }
}

fn is_within(tolerance: f64, expected: &str, actual: &str) -> bool {
    let (expected, actual) = (expected.split_ascii_whitespace(), actual.split_ascii_whitespace());
    expected.clone().count() == actual.clone().count()
        && expected.zip(actual).all(|(expected, actual)| is_close(tolerance, expected, actual))
}

fn is_close(tolerance: f64, expected: &str, actual: &str) -> bool {
    let (Ok(right), Ok(given)) = (expected.parse::<f64>(), actual.parse::<f64>()) else {
        return expected == actual;
    };
    match [expected, actual].map(whole) {
        // Two decimals may differ by rounding, even if both happen to end in zeros.
        [Some(right), Some(given)] if !(expected.contains('.') && actual.contains('.')) => {
            right == given
        }
        // The last term allows for the rounding of the numbers themselves.
        _ if right.is_finite() => {
            (given - right).abs() <= (tolerance + 4.0 * f64::EPSILON) * right.abs().max(1.0)
        }
        _ => expected == actual && !given.is_nan(),
    }
}

/// The sign and the digits of an integer, however long it is.
fn whole(word: &str) -> Option<(bool, &str)> {
    let (digits, fraction) = word.split_once('.').unwrap_or((word, ""));
    let digits = digits.trim_start_matches(['+', '-']).trim_start_matches('0');
    let is_whole = digits.bytes().all(|byte| byte.is_ascii_digit())
        && fraction.bytes().all(|byte| byte == b'0');
    is_whole.then_some((word.starts_with('-') && !digits.is_empty(), digits))
}

#[cfg(test)]
mod tests {
    use super::is_within;

    #[test]
    fn tolerance_is_absolute_or_relative_and_spares_integers_and_nan() {
        let huge = "9".repeat(400);
        for (expected, actual, is_right) in [
            ("0.5 YES 3", "0.500001\nYES 3.0000001", true),
            ("0.5", "0.500002", false),
            ("1000000.0", "1000001.0", true),
            ("1234567.3", "1.234567e+06", true),
            ("0", "-0.000", true),
            ("1000000000000000000", "1000000000000000001", false),
            ("1000000000000", "1000000000001.00", false),
            (&huge, &huge, true),
            (&huge, &huge[1..], false),
            ("0.5", "nan", false),
            ("-nan", "-nan", false),
            ("1e308", "inf", false),
            ("inf", "5", false),
            ("0.5", "0.5 0.5", false),
            ("YES", "yes", false),
        ] {
            assert_eq!(is_within(1e-6, expected, actual), is_right, "{expected} and {actual}");
        }
    }
}
