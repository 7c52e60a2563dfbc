//! A verdict as JSON.

use std::borrow::Cow;

use gridjudge_engine::{self as engine, Bound, Mark, Note, Outcome, Report, Scorecard, TestResult};
use gridjudge_languages::{Language, errors};
use gridjudge_runner::{Turn, megabytes};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Verdict<'a> {
    problem: &'a str,
    language: Option<&'a str>,
    verdict: &'a str,
    #[serde(flatten)]
    scorecard: Scorecard,
    /// With `--all`.
    test_results: Option<Vec<Test<'a>>>,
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
struct Test<'a> {
    name: &'a str,
    verdict: Mark,
    seconds: Option<f64>,
    memory_mb: Option<f64>,
}

impl<'a> Test<'a> {
    fn of(TestResult { name, mark, cost, .. }: &'a TestResult) -> Self {
        let (time, memory) = cost.unzip();
        Self {
            name,
            verdict: *mark,
            seconds: time.map(|time| time.as_secs_f64()),
            memory_mb: memory.map(megabytes),
        }
    }
}

#[derive(Serialize)]
struct Counterexample<'a> {
    input: Cow<'a, str>,
    expected: Option<Cow<'a, str>>,
    actual: Cow<'a, str>,
    stderr: &'a str,
    exit: Option<String>,
    dialogue: Option<Vec<Turn>>,
    dialogue_cut_short: bool,
    origin: String,
    confirmed: bool,
    confirmed_by: Option<&'a str>,
    shrinking_cut_short: bool,
    shrunk_by: Vec<&'static str>,
    saved: Option<String>,
    replay: Option<&'a str>,
}

impl super::verdict::Verdict {
    pub(super) fn json(&self) -> Verdict<'_> {
        let Report { outcome, language, limits, tally, usage, notes, .. } = &self.report;
        let (compiler_output, found) = match outcome {
            Outcome::Accepted | Outcome::Partial => (None, None),
            Outcome::CompileError(words) => (Some(words.as_str()), None),
            Outcome::Failed(found) => (None, Some(found)),
        };
        Verdict {
            problem: &self.wording.name,
            language: language.map(Language::name),
            verdict: outcome.code(),
            scorecard: self.report.scorecard(),
            test_results: self
                .lists_tests
                .then(|| self.report.result.tests.iter().map(Test::of).collect()),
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
            counterexample: found.map(|found| self.counterexample(found)),
        }
    }

    fn counterexample<'a>(&'a self, found: &'a engine::Counterexample) -> Counterexample<'a> {
        let failure = &found.finding.smallest;
        let run = &failure.run;
        Counterexample {
            input: failure.input_text(),
            expected: failure.answer().map(String::from_utf8_lossy),
            actual: run.text(),
            stderr: errors::useful_part(&run.stderr),
            exit: run.exit.failure(),
            dialogue: run.dialogue.as_ref().map(|dialogue| dialogue.turns()),
            dialogue_cut_short: run.dialogue.as_ref().is_some_and(|dialogue| dialogue.is_cut),
            origin: found.finding.origin.to_string(),
            confirmed: found.confirmed_by.is_some(),
            confirmed_by: found.confirmed_by.as_deref(),
            shrinking_cut_short: found.finding.cut_short,
            shrunk_by: self.ways(found),
            replay: self.replay.as_deref(),
            saved: self.saved.as_ref().map(|saved| saved.path.display().to_string()),
        }
    }
}
