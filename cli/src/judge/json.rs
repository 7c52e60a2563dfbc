//! A verdict as JSON.

use gridjudge_differential::{Bound, Note, Way};
use gridjudge_judge::{Outcome, Report, Turn, megabytes};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Verdict<'a> {
    problem: &'a str,
    language: Option<&'a str>,
    verdict: &'a str,
    cases: u64,
    tests: u64,
    skipped: u64,
    seed: u64,
    sandboxed: bool,
    time_limit_seconds: f64,
    memory_limit_mb: f64,
    slowest_seconds: Option<f64>,
    slowest_case: Option<String>,
    peak_memory_mb: f64,
    compiler_output: Option<&'a str>,
    bounds: &'a [Bound],
    small_cases_only: bool,
    notes: &'a [Note],
    counterexample: Option<Counterexample<'a>>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    input: &'a str,
    expected: Option<&'a str>,
    actual: &'a str,
    stderr: &'a str,
    exit: Option<String>,
    dialogue: Option<Vec<Turn>>,
    dialogue_cut_short: bool,
    origin: String,
    confirmed: bool,
    confirmed_by: Option<&'a str>,
    shrinking_cut_short: bool,
    shrunk_by: &'a [Way],
    saved: Option<String>,
    replay: Option<&'a str>,
}

impl super::Verdict {
    pub(super) fn json(&self) -> Verdict<'_> {
        let Report { outcome, language, limits, tally, usage, notes, .. } = &self.report;
        let (compiler_output, found) = match outcome {
            Outcome::Accepted => (None, None),
            Outcome::CompileError(words) => (Some(words.as_str()), None),
            Outcome::Failed(found) => (None, Some(found)),
        };
        Verdict {
            problem: &self.wording.name,
            language: language.map(Into::into),
            verdict: outcome.code(),
            cases: tally.cases,
            tests: tally.tests,
            skipped: tally.skipped,
            seed: self.seed,
            sandboxed: self.report.is_sandboxed,
            time_limit_seconds: limits.time.as_secs_f64(),
            memory_limit_mb: megabytes(limits.memory),
            slowest_seconds: usage.slowest.as_ref().map(|slowest| slowest.0.as_secs_f64()),
            slowest_case: usage.slowest.as_ref().map(|slowest| slowest.1.to_string()),
            peak_memory_mb: megabytes(usage.peak_memory),
            compiler_output,
            bounds: &self.report.bounds,
            small_cases_only: self.report.rests_on_small_cases(),
            notes,
            counterexample: found.map(|found| Counterexample {
                input: &found.finding.smallest.input,
                expected: found.finding.smallest.answer(),
                actual: &found.finding.smallest.run.stdout,
                stderr: found.finding.smallest.run.stderr.useful_part(),
                exit: found.finding.smallest.run.exit.failure(),
                dialogue: found
                    .finding
                    .smallest
                    .run
                    .dialogue
                    .as_ref()
                    .map(|dialogue| dialogue.turns()),
                dialogue_cut_short: found
                    .finding
                    .smallest
                    .run
                    .dialogue
                    .as_ref()
                    .is_some_and(|dialogue| dialogue.is_cut),
                origin: found.finding.origin.to_string(),
                confirmed: found.confirmed_by.is_some(),
                confirmed_by: found.confirmed_by.as_deref(),
                shrinking_cut_short: found.finding.cut_short,
                shrunk_by: self.ways(found),
                replay: self.replay.as_deref(),
                saved: self.saved.as_ref().map(|saved| saved.path.display().to_string()),
            }),
        }
    }
}
