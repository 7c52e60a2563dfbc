//! A verdict as JSON.

use gridjudge_judge::{Failure, Language, Note, Outcome, Report, megabytes};
use serde_json::{Value, json};

use super::Verdict;

pub(crate) fn notes(notes: &[Note]) -> Value {
    notes.iter().map(|note| json!({ "kind": note.kind.name(), "text": note.text })).collect()
}

impl Verdict {
    pub(super) fn json(&self) -> Value {
        let Report { outcome, language, limits, tally, .. } = &self.report;
        let (compiler, found) = match outcome {
            Outcome::Accepted => (None, None),
            Outcome::CompileError(words) => (Some(words), None),
            Outcome::Failed(found) => (None, Some(found)),
        };
        json!({
            "problem": self.problem.name,
            "language": language.map(Language::name),
            "verdict": outcome.code(),
            "cases": tally.cases,
            "tests": tally.tests,
            "seed": self.seed,
            "time_limit_seconds": limits.time.as_secs_f64(),
            "memory_limit_mb": megabytes(limits.memory),
            "slowest_seconds": tally.slowest.as_ref().map(|slowest| slowest.0.as_secs_f64()),
            "slowest_case": tally.slowest.as_ref().map(|slowest| slowest.1.to_string()),
            "peak_memory_mb": megabytes(tally.peak_memory),
            "compiler_output": compiler,
            "notes": notes(&self.report.notes),
            "counterexample": found.map(|found| {
                let Failure { input, expected, run, .. } = &found.smallest;
                json!({
                    "input": input,
                    "expected": expected,
                    "actual": run.stdout,
                    "stderr": run.stderr.useful_part(),
                    "exit": run.exit.failure(),
                    "origin": found.origin.to_string(),
                    "confirmed": found.confirmed_by.is_some(),
                    "confirmed_by": found.confirmed_by,
                    "shrinking_cut_short": found.cut_short,
                    "saved": self.saved.as_ref().map(|saved| saved.path.to_string_lossy()),
                })
            }),
        })
    }
}
