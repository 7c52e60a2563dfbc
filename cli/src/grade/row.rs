//! What the table says of one file.

use std::path::Path;

use anyhow::Result;
use gridjudge_judge::{Language, Note, Outcome, Tally, megabytes};
use serde_json::{Value, json};

use crate::judge::notes_json;

/// The verdict of a file that could not be judged.
pub(super) const ERROR: &str = "error";

pub(super) struct Row {
    pub(super) file: String,
    pub(super) language: &'static str,
    pub(super) verdict: &'static str,
    pub(super) tally: Tally,
    notes: Vec<Note>,
    /// Why it did not compile, or could not be judged.
    error: Option<String>,
}

impl Row {
    pub(super) fn new(
        file: &Path,
        language: Option<Language>,
        report: Result<gridjudge_judge::Report>,
    ) -> Self {
        let (verdict, tally, notes, error) = match report {
            Err(error) => (ERROR, Tally::default(), Vec::new(), Some(format!("{error:#}"))),
            Ok(report) => {
                let error = if let Outcome::CompileError(words) = &report.outcome {
                    let line = words.lines().find(|line| {
                        !line.starts_with(' ') && line.to_lowercase().contains("error")
                    });
                    line.or(words.lines().next()).map(String::from)
                } else {
                    None
                };
                (report.outcome.code(), report.tally, report.notes, error)
            }
        };
        Self {
            file: file.display().to_string(),
            language: language.map_or("", Language::name),
            verdict,
            tally,
            notes,
            error,
        }
    }

    pub(super) fn first_note(&self) -> &str {
        self.notes.first().map(|note| &note.text).or(self.error.as_ref()).map_or("", String::as_str)
    }

    /// The seconds and the MB, at their greatest among the cases that passed.
    pub(super) fn cost(&self) -> Option<(f64, f64)> {
        Some((self.tally.slowest.as_ref()?.0.as_secs_f64(), megabytes(self.tally.peak_memory)))
    }

    pub(super) fn json(&self) -> Value {
        let [small, full_size] = [self.tally.small, self.tally.large].map(
            |count| json!({ "passed": count.passed, "run": count.run, "total": count.planned }),
        );
        json!({
            "file": self.file,
            "language": self.language,
            "verdict": self.verdict,
            "small": small,
            "full_size": full_size,
            "slowest_seconds": self.cost().map(|cost| cost.0),
            "peak_memory_mb": self.cost().map(|cost| cost.1),
            "notes": notes_json(&self.notes),
            "error": self.error,
        })
    }
}
