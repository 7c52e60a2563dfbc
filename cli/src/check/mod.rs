//! `gridjudge check`

mod json;
mod report;

use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use gridjudge_harness::{Observer, Problem, Schedule, check};

use crate::arguments::{CaseOptions, Check};
use crate::progress::Progress;
use crate::{Status, output, table};
use report::Report;

pub(crate) fn run(
    problem: Option<&'static Problem>,
    Check { cases, seconds, .. }: &Check,
) -> Result<Status> {
    ensure!(problem.is_some() || cases.tests.is_none(), "--tests needs a <PROBLEM>");
    let problems = problem.as_ref().map_or(table::problems(), std::slice::from_ref);
    let mut reports = Vec::new();
    for problem in problems {
        // Each problem gets an equal share of the time.
        let deadline = seconds.map(|seconds| Instant::now() + seconds / problems.len() as u32);
        let report = check_one(problem, cases, deadline)?;
        if !cases.json {
            output::print_styled(&report.to_string())?;
        }
        reports.push(report);
    }
    if cases.json {
        output::print_json(&json::of(cases.seed, &reports))?;
    }
    Ok(if reports.iter().any(Report::is_finding) { Status::Finding } else { Status::Fine })
}

fn check_one(
    problem: &'static Problem,
    options: &CaseOptions,
    deadline: Option<Instant>,
) -> Result<Report> {
    let mut tests = options.read_tests()?;
    for test in &mut tests {
        test.input = problem.tidied(&test.input).into_owned();
        let solved = problem.solve(&test.input);
        solved.map_err(|failure| anyhow!("{}: {}", test.origin, problem.describe(&failure)))?;
    }
    let count = options.cases.unwrap_or(if deadline.is_some() {
        u64::MAX
    } else {
        Schedule::DEFAULT_CASES
    });
    let schedule = Schedule::new(problem, options.seed)
        .with_random_cases(count)
        .with_tests(tests.clone())
        .past_contest();
    let checked = check(&schedule, &Watch { problem, deadline, progress: Progress::new() });
    Ok(Report::new(problem, checked, &tests))
}

struct Watch {
    problem: &'static Problem,
    deadline: Option<Instant>,
    progress: Progress,
}

impl Observer for Watch {
    fn progress(&self, activity: &str) {
        self.progress.count(format_args!("{}: {activity}", self.problem.name));
    }

    fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
