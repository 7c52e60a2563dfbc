//! What the table says of one file. Its fields are also the JSON.

use std::path::Path;

use anyhow::Result;
use gridjudge_differential::{Count, Note};
use gridjudge_judge::{Language, Outcome, Report, megabytes};
use serde::Serialize;

/// The verdict of a file that could not be judged.
pub(super) const ERROR: &str = "error";

#[derive(Default, Serialize)]
pub(super) struct Row {
    pub(super) file: String,
    pub(super) language: &'static str,
    pub(super) verdict: &'static str,
    pub(super) small: Count,
    pub(super) full_size: Count,
    /// These two are the greatest among the cases that passed or broke that limit.
    pub(super) slowest_seconds: Option<f64>,
    pub(super) peak_memory_mb: Option<f64>,
    notes: Vec<Note>,
    /// Why it did not compile, or could not be judged.
    error: Option<String>,
    #[serde(skip)]
    pub(super) tests: u64,
}

impl Row {
    pub(super) fn new(file: &Path, language: Option<Language>, report: &Result<Report>) -> Self {
        let mut row = Self {
            file: super::files::name(file),
            language: language.map_or("", Into::into),
            ..Self::default()
        };
        let Report { outcome, tally, usage, notes, .. } = match report {
            Ok(report) => report,
            Err(error) => return Self { verdict: ERROR, error: Some(format!("{error:#}")), ..row },
        };
        let slowest = usage.slowest.as_ref().map(|(time, _)| *time);
        let peak_memory = slowest.is_some().then_some(usage.peak_memory);
        row.verdict = outcome.code();
        row.small = tally.small;
        row.full_size = tally.large;
        row.slowest_seconds = slowest.max(usage.over_time).map(|time| time.as_secs_f64());
        row.peak_memory_mb = peak_memory.max(usage.over_memory).map(megabytes);
        row.notes = notes.clone();
        row.error = first_error(outcome);
        row.tests = tally.tests;
        row
    }

    pub(super) fn first_note(&self) -> &str {
        self.notes.first().map(|note| &note.text).or(self.error.as_ref()).map_or("", String::as_str)
    }
}

fn first_error(outcome: &Outcome) -> Option<String> {
    let Outcome::CompileError(words) = outcome else { return None };
    let is_error = |line: &&str| !line.starts_with(' ') && line.to_lowercase().contains("error");
    words.lines().find(is_error).or(words.lines().next()).map(String::from)
}
