//! `gridjudge check`

mod json;
#[cfg(unix)]
mod package;
mod report;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use gridjudge_differential::{Observer, Problem, Schedule, StageKind, check};

use crate::arguments::{CaseOptions, Check};
use crate::problem::Parts;
use crate::progress::Progress;
use crate::{Status, output, table};
use report::Report;

pub(crate) fn run(Check { problem, lookup, cases, seconds }: &Check) -> Result<Status> {
    let Some(name) = problem else {
        ensure!(cases.tests.is_none(), "--tests needs a <PROBLEM>");
        return compare(table::problems(), cases, *seconds);
    };
    lookup.find(name)?.with(|opened| match opened.parts {
        Parts::Functions(problem) => compare(&[problem], cases, *seconds),
        #[cfg(unix)]
        Parts::Programs(programs, options) => {
            package::verify(programs, options, &opened.wording.name, cases, *seconds)
        }
    })
}

/// Compares the solvers of each problem with its references.
fn compare(
    problems: &[&Problem],
    cases: &CaseOptions,
    seconds: Option<Duration>,
) -> Result<Status> {
    let mut reports = Vec::new();
    for &problem in problems {
        let tests = cases.read_tests()?;
        let schedule = Schedule::new(problem, cases.seed)
            .with_length(cases.cases, seconds.is_some())
            .with_tests(tests.clone())
            .past_contest();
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
