//! What `check` found, as JSON.

use gridjudge_differential::Checked;
use serde::Serialize;

use super::report::Report;

#[derive(Serialize)]
pub(super) struct Check<'a> {
    seed: u64,
    problems: Vec<Problem<'a>>,
}

#[derive(Serialize)]
struct Problem<'a> {
    problem: &'a str,
    agreed: u64,
    skipped: u64,
    left_out: u64,
    tests: u64,
    disagreement: Option<Disagreement<'a>>,
}

#[derive(Serialize)]
struct Disagreement<'a> {
    origin: String,
    input: &'a str,
    expected: Answer,
    actual: Answer,
    replay: String,
    saved: Option<String>,
    place: Option<String>,
}

#[derive(Serialize)]
struct Answer {
    method: String,
    output: String,
}

pub(super) fn of<'a>(seed: u64, reports: &'a [Report<'_>]) -> Check<'a> {
    Check { seed, problems: reports.iter().map(problem).collect() }
}

fn problem<'a>(report: &'a Report<'_>) -> Problem<'a> {
    let Checked { agreed, skipped, tests, left_out, ref finding, .. } = report.checked;
    let answer = |answer: &gridjudge_differential::Answer| Answer {
        method: answer.source.to_string(),
        output: answer.text(),
    };
    let disagreement = finding.as_ref().map(|finding| Disagreement {
        origin: finding.origin.to_string(),
        input: &finding.smallest.input,
        expected: answer(&finding.smallest.expected),
        actual: answer(&finding.smallest.actual),
        replay: report.replay(finding),
        saved: report.kept.as_ref().map(|path| path.display().to_string()),
        place: report.place(),
    });
    Problem { problem: report.problem.name, agreed, skipped, left_out, tests, disagreement }
}
