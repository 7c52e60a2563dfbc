//! Comparing the solvers of declared problems with their references.

use std::time::Instant;

use anyhow::Result;
use gridjudge_differential::{Case, Observer, Origin, Problem, Schedule, StageKind, check};
use gridjudge_formats::{Test, read_text};

use super::json;
use super::report::Report;
use crate::arguments::Check;
use crate::output;
use crate::progress::Progress;
use crate::status::Status;

pub(super) fn compare(
    problems: &[&Problem],
    Check { cases, seconds, .. }: &Check,
) -> Result<Status> {
    let tests = cases.find_tests()?;
    let mut reports = Vec::new();
    for &problem in problems {
        let added: Vec<Case> = tests.iter().map(read).collect::<Result<_>>()?;
        let mut schedule = Schedule::new(problem, cases.seed).with_tests(added).past_contest();
        if let Some(count) = cases.cases.or(seconds.map(|_| u64::MAX)) {
            schedule = schedule.with_random_cases(count);
        }
        // Each problem gets an equal share of the time.
        let deadline = seconds.map(|seconds| Instant::now() + seconds / problems.len() as u32);
        let checked = check(
            problem,
            &schedule,
            &Watch { name: problem.name, deadline, progress: Progress::new() },
        )?;
        let report = Report::new(problem, checked, &tests);
        if !cases.json {
            output::print_styled(&report.to_string())?;
        }
        reports.push(report);
    }
    if cases.json {
        output::print_json(&json::of(cases.seed, &reports))?;
    }
    Ok(Status::finding_if(reports.iter().any(|report| report.checked.finding.is_some())))
}

fn read(test: &Test) -> Result<Case> {
    let answer = test.answer.as_deref().map(read_text).transpose()?;
    Ok(Case { origin: Origin::Test(test.input.clone()), input: read_text(&test.input)?, answer })
}

struct Watch {
    name: &'static str,
    deadline: Option<Instant>,
    progress: Progress,
}

impl Observer for Watch {
    fn progress(&self, activity: &str) {
        self.progress.count(format_args!("{}: {activity}", self.name));
    }

    fn is_over(&self, kind: StageKind) -> bool {
        kind.is_random() && self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
