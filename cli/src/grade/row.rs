//! What the table says of one student. Its fields are also the JSON.

use std::path::Path;

use gridjudge_engine::{Note, Outcome, Report, Scorecard};
use gridjudge_formats::class::{Student, spelled};
use gridjudge_languages::Language;
use gridjudge_runner::megabytes;
use serde::Serialize;

/// The verdict of a submission that could not be judged.
pub(super) const ERROR: &str = "error";

#[derive(Default, Serialize)]
pub(super) struct Row {
    pub(super) student: String,
    /// The one that starts the program, or else what was handed in.
    pub(super) file: String,
    pub(super) language: &'static str,
    pub(super) verdict: &'static str,
    #[serde(flatten)]
    pub(super) scorecard: Scorecard,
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

/// The cases of one size.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Count {
    pub(super) passed: u64,
    pub(super) run: u64,
    pub(super) total: u64,
}

impl Row {
    pub(super) fn new(student: &Student, file: &Path, language: Option<Language>) -> Self {
        let language = language.map_or("", Language::name);
        Self { student: student.name.clone(), file: spelled(file), language, ..Self::default() }
    }

    pub(super) fn unjudged(self, error: &anyhow::Error) -> Self {
        Self { verdict: ERROR, error: Some(format!("{error:#}")), ..self }
    }

    pub(super) fn judged(self, report: &Report) -> Self {
        let Report { outcome, tally, usage, notes, .. } = report;
        let slowest = usage.slowest.as_ref().map(|slowest| slowest.0);
        let peak_memory = slowest.is_some().then_some(usage.peak_memory);
        let [small, full_size] = [tally.small, tally.large].map(|count| Count {
            passed: count.passed,
            run: count.run,
            total: count.planned,
        });
        Self {
            verdict: outcome.code(),
            scorecard: report.scorecard(),
            small,
            full_size,
            slowest_seconds: slowest.max(usage.over_time).map(|time| time.as_secs_f64()),
            peak_memory_mb: peak_memory.max(usage.over_memory).map(megabytes),
            notes: notes.clone(),
            error: first_error(outcome),
            tests: tally.tests,
            ..self
        }
    }

    /// Its score, and then that of each of so many groups. It has none if it could not be judged.
    pub(super) fn scores(&self, groups: usize) -> impl Iterator<Item = Option<f64>> {
        let of_group = |place: usize| self.scorecard.groups.get(place)?.score;
        [self.scorecard.score].into_iter().chain((0..groups).map(of_group))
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
