//! What the table says of one file. Its fields are also the JSON.

use std::path::Path;

use anyhow::Result;
use gridjudge_judge::{Language, Outcome, Report, Tally, megabytes};
use serde::Serialize;

use crate::judge::Note;

/// The verdict of a file that could not be judged.
pub(super) const ERROR: &str = "error";

#[derive(Serialize)]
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

#[derive(Clone, Copy, Serialize)]
pub(super) struct Count {
    pub(super) passed: u64,
    pub(super) run: u64,
    pub(super) total: u64,
}

impl Row {
    pub(super) fn new(file: &Path, language: Option<Language>, report: &Result<Report>) -> Self {
        let (verdict, tally, notes, error) = match report {
            Err(error) => (ERROR, &Tally::default(), &Vec::new(), Some(format!("{error:#}"))),
            Ok(Report { outcome, tally, notes, .. }) => {
                (outcome.code(), tally, notes, first_error(outcome))
            }
        };
        let [small, full_size] = [tally.small, tally.large].map(|count| Count {
            passed: count.passed,
            run: count.run,
            total: count.planned,
        });
        let slowest = tally.slowest.as_ref().map(|slowest| slowest.0);
        Self {
            file: super::files::name(file),
            language: language.map_or("", Language::name),
            verdict,
            small,
            full_size,
            slowest_seconds: slowest.max(tally.over_time).map(|time| time.as_secs_f64()),
            peak_memory_mb: slowest
                .and(Some(tally.peak_memory))
                .max(tally.over_memory)
                .map(megabytes),
            notes: notes.iter().map(Note::from).collect(),
            error,
            tests: tally.tests,
        }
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
